#include "src/plan/live/cache.h"

#include <string.h>

#include "src/plan/io_testkit.h"
#include "src/proto/live_index.h"
#include "src/proto/mcp.h"

#define SKILLS "{\"$schema\":\"" LIVE_INDEX_SCHEMA "\",\"skills\":[]}"
#define AUTOMATIONS(at) "{\"fetchedAt\":" #at ",\"total\":0,\"omitted\":0,\"automations\":[]}"

static struct fake *fake;
static struct live_cache *cache;
static json_t *connections;
static struct buf heard; /* every answer, a line each */
static size_t complaints;

static void complain(size_t connection, const char *uri, const char *error)
{
    assert_true(connection < 2 && *uri && *error);
    complaints++;
}

static int set_up(void **state __attribute__((unused)))
{
    connections = testkit_json("[{'url':'http://a.test'},{'url':'http://b.test'}]");
    fake = fake_new();
    cache = live_cache_new(fake_io(fake), connections, complain);
    complaints = 0;
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    live_cache_free(cache);
    fake_free(fake);
    json_decref(connections);
    buf_release(&heard);
    return 0;
}

static void on_done(void *arg __attribute__((unused)), struct span text, const char *error)
{
    buf_printf(&heard, "%.*s%s\n", SPAN_ARGS(text), error ? error : "");
}

static struct live_read *ask(const char *uri, const char *headers)
{
    json_t *fields = testkit_json(headers);
    fake_feed(fake, (struct plan_input){.kind = PLAN_INPUT_START});
    struct live_read *read =
        live_cache_read(cache, &(struct plan_call){.url = uri, .headers = fields}, on_done, NULL);
    json_decref(fields);
    return read;
}

static void assert_heard(const char *part)
{
    fake_advance(fake, 0);
    assert_contains(buf_text(&heard), part);
    buf_truncate(&heard, 0);
}

/* Answers a whole exchange, the last reply in a stream that is never closed. */
static void serve_from(struct fake_call *call, const char *text)
{
    assert_int_equal(call->sent.timeout_ms, LIVE_FETCH_CALL_MS);
    assert_int_equal(call->sent.max_reply_bytes, MCP_MAX_REPLY_BYTES);
    fake_head(fake, call, 200, "{'mcp-session-id':'s1'}");
    fake_bytes(fake, call, "{\"id\":1,\"result\":{\"protocolVersion\":\"2025-06-18\"}}");
    fake_end(fake, call, PLAN_CALL_COMPLETE);
    fake_reply(fake, fake_next_call(fake), 202, "");

    call = fake_next_call(fake);
    json_t *item = json_pack("{ss ss}", "uri", jsonx_text(call->json, "params.uri"), "text", text);
    struct buf event = {0};
    buf_add_text(&event, "data: {\"id\":2,\"result\":{\"contents\":[");
    jsonx_write(&event, item);
    buf_add_text(&event, "]}}\n\n");
    fake_head(fake, call, 200, "{'content-type':'text/event-stream'}");
    fake_bytes(fake, call, buf_text(&event));
    buf_release(&event);
    json_decref(item);

    const struct fake_call *last = fake_next_call(fake);
    assert_true(call->cancelled && last->sent.detached);
    assert_string_equal(last->sent.method, "DELETE");
    assert_string_equal(jsonx_text(last->sent.headers, "Mcp-Session-Id"), "s1");
}

static void serve(const char *url, const char *text)
{
    struct fake_call *call = fake_next_call(fake);
    assert_string_equal(call->sent.url, url);
    serve_from(call, text);
}

static void assert_kept_for(const char *uri, uint64_t ms, const char *part)
{
    assert_heard(part);
    fake_advance(fake, ms - 1);
    ask(uri, "{}");
    assert_int_equal(fake_new_calls(fake), 0);
    assert_heard(part);
    fake_advance(fake, 1);
    ask(uri, "{}");
    fake_advance(fake, 0);
    assert_int_equal(fake_new_calls(fake), 1);
    assert_int_equal(heard.size, 0);
}

#define CACHE_TEST(name) TEST_WITH(name, set_up, tear_down)

CACHE_TEST(skills_are_kept_for_30_seconds_from_their_arrival)
{
    ask(LIVE_INDEX_SKILLS, "{}");
    fake_advance(fake, 4000);
    serve("http://a.test", SKILLS);
    assert_kept_for(LIVE_INDEX_SKILLS, 30000, "\"skills\":[],\"connection\":0");
}

CACHE_TEST(automations_are_kept_for_15_seconds)
{
    ask(LIVE_INDEX_AUTOMATIONS, "{}");
    serve("http://a.test", AUTOMATIONS(1));
    assert_kept_for(LIVE_INDEX_AUTOMATIONS, 15000, "\"fetchedAt\":1,");
}

CACHE_TEST(failures_are_kept_as_long_and_reported_once)
{
    ask(LIVE_INDEX_SKILLS, "{}");
    fake_end(fake, fake_next_call(fake), PLAN_CALL_TIMED_OUT);
    fake_reply(fake, fake_next_call(fake), 503, "");
    assert_kept_for(LIVE_INDEX_SKILLS, 30000, "initialize: HTTP 503");
    assert_int_equal(complaints, 2);
}

CACHE_TEST(an_unusable_index_passes_the_turn_to_the_next_connection)
{
    ask(LIVE_INDEX_SKILLS, "{}");
    fake_reply(fake, fake_next_call(fake), 200, "<html>");
    serve("http://b.test", SKILLS);
    assert_heard("\"connection\":1");
}

CACHE_TEST(readers_share_one_fetch)
{
    ask(LIVE_INDEX_SKILLS, "{}");
    ask(LIVE_INDEX_SKILLS, "{}");
    assert_int_equal(fake_new_calls(fake), 1);
    serve("http://a.test", SKILLS);
    assert_heard("}\n{");
}

CACHE_TEST(a_fetch_outlives_its_reader)
{
    live_cache_cancel(ask(LIVE_INDEX_SKILLS, "{}"));
    serve("http://a.test", SKILLS);
    ask(LIVE_INDEX_SKILLS, "{}");
    assert_int_equal(fake_new_calls(fake), 0);
    assert_heard("\"connection\":0");
}

CACHE_TEST(a_fresh_read_skips_the_cache_and_renews_it)
{
    ask(LIVE_INDEX_AUTOMATIONS, "{}");
    serve("http://a.test", AUTOMATIONS(1));
    ask(LIVE_INDEX_AUTOMATIONS, "{'fresh':'yes'}");
    serve("http://a.test", AUTOMATIONS(2));
    assert_heard("\"fetchedAt\":2,");
    ask(LIVE_INDEX_AUTOMATIONS, "{}");
    assert_heard("\"fetchedAt\":2,");
}

CACHE_TEST(a_fresh_read_overtakes_an_older_fetch)
{
    ask(LIVE_INDEX_AUTOMATIONS, "{}");
    const struct fake_call *older = fake_next_call(fake);
    ask(LIVE_INDEX_AUTOMATIONS, "{'fresh':'yes'}");
    serve("http://a.test", AUTOMATIONS(2));
    assert_true(older->cancelled);
    assert_heard("}\n{\"fetchedAt\":2,");
}

CACHE_TEST(a_body_comes_only_from_the_connection_named_and_within_its_limit)
{
    char *body = mem_alloc(LIVE_CACHE_MAX_BODY_BYTES + 2);
    memset(body, 'x', LIVE_CACHE_MAX_BODY_BYTES + 1);
    ask("skill://x", "{'connection':'1'}");
    serve("http://b.test", body + 1);
    assert_heard("xxx\n");
    ask("skill://x", "{'connection':'0'}");
    serve("http://a.test", body);
    assert_heard("larger than 256 KiB");
    assert_int_equal(fake_new_calls(fake), 0);
    free(body);
}

CACHE_TEST(freeing_the_cache_fails_the_open_reads)
{
    ask(LIVE_INDEX_SKILLS, "{}");
    live_cache_free(cache);
    cache = NULL;
    assert_heard("has stopped");
}

CACHE_TEST(a_connection_that_failed_is_tried_again_without_hiding_the_next)
{
    live_cache_cancel(ask(LIVE_INDEX_SKILLS, "{}"));
    fake_end(fake, fake_next_call(fake), PLAN_CALL_TIMED_OUT);
    fake_advance(fake, LIVE_CACHE_SKILLS_MS);

    ask(LIVE_INDEX_SKILLS, "{}");
    struct fake_call *retry = fake_next_call(fake);
    assert_string_equal(retry->sent.url, "http://a.test");
    serve("http://b.test", SKILLS);
    assert_heard("\"connection\":1");
    fake_end(fake, retry, PLAN_CALL_TIMED_OUT);
    fake_advance(fake, LIVE_CACHE_SKILLS_MS);

    /* Once it answers, it comes first again. */
    ask(LIVE_INDEX_SKILLS, "{}");
    retry = fake_next_call(fake);
    serve("http://b.test", SKILLS);
    assert_heard("\"connection\":1");
    serve_from(retry, SKILLS);
    ask(LIVE_INDEX_SKILLS, "{}");
    assert_heard("\"connection\":0");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
