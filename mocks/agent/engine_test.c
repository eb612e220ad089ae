/* The engine through its socket. dialects/a2a_1_0_test.c has more on 1.0's JSON-RPC. */
#include "mocks/agent/engine.h"

#include <string.h>

#include "mocks/mock_testkit.h"
#include "src/base/crypto.h"

#define SAY(text, more)                                                                            \
    "{'message':{'messageId':'m','role':'ROLE_USER','parts':[{'text':'" text "'}]" more "}}"

static void start(struct bench *bench, const char *dialect, const char *more)
{
    char *spec = buf_format("{'kind':'echo','work_ms':600000,'dialect':'%s'%s}", dialect, more);
    bench_agent(bench, spec);
    free(spec);
    headers_add(&bench->request_headers, "A2A-Version", dialect);
}

/* The id of the agent's first task stands for each "$". */
static char *with_first_id(const char *text)
{
    struct buf out = {0};
    for (; *text; text++) {
        if (*text == '$')
            buf_add_text(&out, crypto_uuid_from(span_of("shop"), 1).text);
        else
            buf_add_char(&out, (char)(*text == '\'' ? '"' : *text));
    }
    return buf_take(&out);
}

static void begin(struct bench *bench, const char *path, const char *body)
{
    char *rest = with_first_id(path), *text = body ? with_first_id(body) : NULL;
    char *url = buf_format("%s/rest/%s", mock_agent_url(bench->agent), rest);
    bench_start(bench, url, span_of(text));
    free(url);
    free(rest);
    free(text);
}

static int rest(struct bench *bench, const char *path, const char *body)
{
    begin(bench, path, body);
    bench_finish(bench);
    return bench->status;
}

static void replace_header(struct bench *bench, const char *name, const char *value)
{
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "A2A-Version", "1.0");
    headers_add(&bench->request_headers, name, value);
}

BENCH_TEST(only_a_whole_text_is_a_special_prompt)
{
    static const char *const cases[][2] = {
        {SAY("assay:fail", ), "'TASK_STATE_FAILED'"},
        {SAY("assay:auth", ), "'TASK_STATE_AUTH_REQUIRED'"},
        {SAY("fail", ), "'TASK_STATE_COMPLETED'"},
        {SAY("assay:fail now", ), "'TASK_STATE_COMPLETED'"},
    };
    start(bench, "1.0", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rest(bench, "message:send", cases[i][0]);
        assert_reply(bench, "task.status.state", cases[i][1]);
    }
    rest(bench, "message:send", SAY("assay:message", ));
    assert_reply(bench, "message.role", "'ROLE_AGENT'");
}

BENCH_TEST(an_interrupted_task_goes_on_and_keeps_its_history)
{
    start(bench, "1.0", "");
    rest(bench, "message:send", SAY("assay:input", ));
    assert_reply(bench, "task.status.state", "'TASK_STATE_INPUT_REQUIRED'");
    rest(bench, "message:send", SAY("this", ",'taskId':'$'"));
    assert_reply(bench, "task.artifacts.0.parts", "[{'text':'echo: this'}]");
    rest(bench, "tasks/$?historyLength=2", NULL);
    assert_reply(bench, "history.0.role", "'ROLE_AGENT'");
    assert_int_equal(rest(bench, "tasks/$:cancel", "{}"), 400);
    assert_reply(bench, "error.details.0.reason", "'TASK_NOT_CANCELABLE'");
}

struct subscriber {
    struct loop *loop;
    bool has_begun;
    int status;
    struct buf body;
};

static void keep_reply(void *arg, const struct http_reply *reply)
{
    struct subscriber *other = arg;
    buf_add(&other->body, buf_span(&reply->body));
    other->status = reply->status;
    loop_stop(other->loop);
}

static void note_head(void *arg, const struct http_reply *reply)
{
    assert_int_equal(reply->status, 200);
    struct subscriber *other = arg;
    other->has_begun = true;
    loop_stop(other->loop);
}

BENCH_TEST(a_task_outlives_a_stream_and_tells_those_that_remain)
{
    start(bench, "1.0", "");
    begin(bench, "message:stream", SAY("assay:long", ));
    while (!strstr(buf_text(&bench->body), "artifactUpdate"))
        bench_wait(bench);
    bench_hang_up(bench);

    struct subscriber others[2] = {{.loop = bench->loop}, {.loop = bench->loop}};
    char *path = with_first_id("/rest/tasks/$:subscribe");
    char *url = buf_format("%s%s", mock_agent_url(bench->agent), path);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        http_call_start(bench->client,
                        &(struct http_call_options){
                            "GET", url, &bench->request_headers, .max_reply_bytes = 1 << 20,
                            .on_head = note_head, .on_end = keep_reply, .arg = &others[i]});
        while (!others[i].has_begun)
            bench_wait(bench);
    }
    assert_int_equal(rest(bench, "tasks/$:cancel", "{}"), 200);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        while (!others[i].status)
            bench_wait(bench);
        assert_contains(buf_text(&others[i].body), "TASK_STATE_WORKING");
        assert_contains(buf_text(&others[i].body), "TASK_STATE_CANCELED");
        buf_release(&others[i].body);
    }
    free(url);
    free(path);
}

BENCH_TEST(a_blocking_send_waits_for_long_work)
{
    start(bench, "1.0", ",'work_ms':1");
    rest(bench, "message:send", SAY("assay:long", ));
    assert_reply(bench, "task.artifacts.0.parts", "[{'text':'echo: '},{'text':'done'}]");
}

BENCH_TEST(the_journal_tells_rest_operations_apart)
{
    start(bench, "1.0", "");
    rest(bench, "message:send", SAY("assay:input", ));
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_MESSAGE);
    assert_string_equal(jsonx_text(bench_entry(bench)->message, "text"), "assay:input");
    rest(bench, "tasks/$", NULL);
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_POLL);
    rest(bench, "tasks/$:cancel", "{}");
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_CANCEL);
}

BENCH_TEST(rest_in_0_3_follows_its_proto)
{
    start(bench, "0.3", "");
    rest(bench, "v1/message:send",
         "{'message':{'messageId':'m','role':'ROLE_USER','content':[{'text':'assay:input'},{'data':"
         "{'data':{'a':1}}},{'file':{'fileWithBytes':'aGk='}}]}}");
    assert_reply(
        bench, "task.history.0.content",
        "[{'text':'assay:input'},{'data':{'data':{'a':1}}},{'file':{'fileWithBytes':'aGk='}}]");
    rest(bench, "v1/tasks/$:cancel", "{}");
    assert_reply(bench, "status.state", "'TASK_STATE_CANCELLED'");
    assert_int_equal(rest(bench, "v1/tasks/none", NULL), 404);
    assert_reply(bench, "code", "-32001");
    rest(bench, "v1/message:send",
         "{'message':{'messageId':'m','role':'ROLE_USER','content':[{'text':'assay:long'}]},"
         "'configuration':{}}");
    assert_reply(bench, "task.status.state", "'TASK_STATE_WORKING'");
}

BENCH_TEST(a_list_is_filtered_and_paged_from_the_newest)
{
    start(bench, "1.0", "");
    rest(bench, "message:send", SAY("a", ",'contextId':'c'"));
    rest(bench, "message:send", SAY("assay:fail", ",'contextId':'c'"));
    rest(bench, "message:send", SAY("b", ));
    rest(bench, "tasks?contextId=c&pageSize=1", NULL);
    assert_reply(bench, "totalSize", "2");
    assert_reply(bench, "tasks.0.status.state", "'TASK_STATE_FAILED'");
    char *next = buf_format("tasks?contextId=c&includeArtifacts=true&pageToken=%s",
                            jsonx_text(bench->json, "nextPageToken"));
    rest(bench, next, NULL);
    free(next);
    assert_reply(bench, "tasks.0.artifacts.0.parts.0.text", "'echo: a'");
    assert_reply(bench, "nextPageToken", "''");
    rest(bench, "tasks?status=TASK_STATE_COMPLETED&statusTimestampAfter=2001-01-01T00:00:00.5Z",
         NULL);
    assert_reply(bench, "totalSize", "2");
    rest(bench, "tasks?statusTimestampAfter=2999-01-01T00:00:00Z", NULL);
    assert_reply(bench, "tasks", "[]");
    assert_int_equal(rest(bench, "tasks?pageSize=100", NULL), 200);
    assert_int_equal(rest(bench, "tasks?pageSize=101", NULL), 400);
    assert_int_equal(rest(bench, "tasks?pageToken=x", NULL), 400);
}

BENCH_TEST(callers_are_kept_apart)
{
    start(bench, "1.0", ",'demands_token':'ann','other_token':'bob'");
    assert_int_equal(rest(bench, "extendedAgentCard", NULL), 401);
    replace_header(bench, "Authorization", "Bearer ann");
    assert_int_equal(rest(bench, "extendedAgentCard", NULL), 200);
    rest(bench, "message:send", SAY("a", ));
    assert_int_equal(rest(bench, "tasks/$", NULL), 200);
    replace_header(bench, "Authorization", "Bearer bob");
    assert_int_equal(rest(bench, "tasks/$", NULL), 404);
    rest(bench, "tasks", NULL);
    assert_reply(bench, "totalSize", "0");
}

BENCH_TEST(options_add_demands_and_take_capabilities_away)
{
    start(bench, "1.0",
          ",'tenant':'t','requires_extension':'urn:x','streaming':false,'push':false,'strict_modes'"
          ":true");
    rest(bench, "t/tasks", NULL);
    assert_reply(bench, "error.details.0.reason", "'EXTENSION_SUPPORT_REQUIRED'");
    replace_header(bench, "A2A-Extensions", "urn:y, urn:x");
    assert_int_equal(rest(bench, "tasks", NULL), 400);
    assert_int_equal(rest(bench, "t/tasks", NULL), 200);
    assert_string_equal(headers_get(&bench->headers, "A2A-Extensions"), "urn:x");
    rest(bench, "t/message:stream", SAY("a", ));
    assert_reply(bench, "error.details.0.reason", "'UNSUPPORTED_OPERATION'");
    rest(bench, "t/tasks/$/pushNotificationConfigs", NULL);
    assert_reply(bench, "error.details.0.reason", "'PUSH_NOTIFICATION_NOT_SUPPORTED'");
    rest(bench, "t/message:send", SAY("a','mediaType':'a/b", ));
    assert_reply(bench, "error.details.0.reason", "'CONTENT_TYPE_NOT_SUPPORTED'");
}

TEST(only_loopback_webhooks_are_allowed)
{
    assert_true(deliver_allows("http://127.0.0.1:8/a") && deliver_allows("https://[::1]/"));
    assert_true(deliver_allows("http://localhost/"));
    assert_false(deliver_allows("http://127.0.0.1.example/") ||
                 deliver_allows("http://192.0.2.1/"));
    assert_false(deliver_allows("http://127.0.0.1@hook.example/") ||
                 deliver_allows("ftp://127.0.0.1/"));
}

static const struct journal_entry *find_notice(const struct bench *bench)
{
    for (size_t i = 0; i < journal_count(bench->journal); i++) {
        const struct journal_entry *entry = journal_at(bench->journal, i);
        if (span_ends_with(span_of(entry->request.path), "/hook"))
            return entry;
    }
    return NULL;
}

/* The agent is its own webhook, since its journal keeps whatever arrives. */
BENCH_TEST(a_webhook_gets_events_with_its_credentials)
{
    start(bench, "1.0", "");
    rest(bench, "message:send", SAY("assay:input", ));
    char *config = buf_format(
        "{'id':'c','url':'%s/hook','authentication':{'scheme':'Bearer','credentials':'s'}}",
        mock_agent_url(bench->agent));
    assert_int_equal(rest(bench, "tasks/$/pushNotificationConfigs", config), 200);
    free(config);
    rest(bench, "tasks/$:cancel", "{}");
    while (!find_notice(bench))
        bench_wait(bench);
    assert_json(jsonx_get(find_notice(bench)->json, "statusUpdate.status.state"),
                "'TASK_STATE_CANCELED'");
    assert_string_equal(headers_get(&find_notice(bench)->request.headers, "Authorization"),
                        "Bearer s");
    assert_int_equal(rest(bench, "tasks/$/pushNotificationConfigs/c", NULL), 200);
    bench->method = "DELETE";
    assert_int_equal(rest(bench, "tasks/$/pushNotificationConfigs/c", NULL), 200);
    bench->method = NULL;
    rest(bench, "tasks/$/pushNotificationConfigs", NULL);
    assert_reply(bench, "configs", "[]");
}

static void add_base64url(struct buf *out, const char *text)
{
    struct buf encoded = {0};
    crypto_base64_encode(&encoded, span_of(text));
    for (const char *c = buf_text(&encoded); *c && *c != '='; c++)
        buf_add_char(out, (char)(*c == '+' ? '-' : *c == '/' ? '_' : *c));
    buf_release(&encoded);
}

BENCH_TEST(the_card_is_cacheable_and_its_signature_verifies)
{
    struct buf key = {0}, input = {0}, signature = {0};
    start(bench, "1.0", ",'signs_card':true");
    bench_get(bench, "/at" AGENT_KEYS_PATH);
    assert_true(crypto_base64_decode(&key, jsonx_span(jsonx_get(bench->json, "keys.0.x"))));
    bench_get(bench, "/.well-known/agent-card.json");
    crypto_base64_decode(&signature, jsonx_span(jsonx_get(bench->json, "signatures.0.signature")));
    buf_printf(&input, "%s.", jsonx_text(bench->json, "signatures.0.protected"));
    json_object_del(bench->json, "signatures");
    char *canonical = json_dumps(bench->json, JSON_SORT_KEYS | JSON_COMPACT);
    add_base64url(&input, canonical);
    assert_true(crypto_ed25519_verify(buf_span(&key), buf_span(&input), buf_span(&signature)));
    replace_header(bench, "If-None-Match", headers_get(&bench->headers, "ETag"));
    bench_get(bench, "/.well-known/agent-card.json");
    assert_int_equal(bench->status, 304);
    free(canonical);
    buf_release(&key);
    buf_release(&input);
    buf_release(&signature);
}

BENCH_TEST(a_push_configuration_that_could_not_be_sent_as_given_is_refused)
{
    start(bench, "1.0", "");
    rest(bench, "message:send", SAY("assay:input", ));
    rest(bench, "tasks/$/pushNotificationConfigs", "{'url':'http://127.0.0.1/','token':'a\\nb'}");
    assert_contains(buf_text(&bench->body), "token must be a string with no control character");
    rest(bench, "tasks/$/pushNotificationConfigs", "{'url':'http://127.0.0.1/\\u0000a'}");
    assert_contains(buf_text(&bench->body), "url must be a string with no control character");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
