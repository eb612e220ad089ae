#include "harness/record/proxy.h"

#include <string.h>

#include "mocks/fixture/testkit.h"
#include "src/net/http_client.h"
#include "src/net/http_server.h"

/* A client, the proxy and an agent on one loop. The agent's reply is left to each test. */
static struct rig {
    struct loop *loop;
    struct http_server *agent;
    struct http_exchange *asked;
    char *asked_target;
    char *agent_url;
    struct redactor *redactor;
    struct proxy *proxy;
    struct http_client *client;
    struct http_call *call;
    struct buf received;
    int status;
    enum http_outcome outcome;
    bool ended;
    size_t recorded;
    struct buf troubles;
    struct fixture fixture;
} rig;

static void on_asked(void *arg __attribute__((unused)), struct http_exchange *exchange,
                     const struct http_request *request)
{
    rig.asked = exchange;
    free(rig.asked_target);
    rig.asked_target = mem_strdup(request->target);
    assert_null(headers_get(&request->headers, "Accept-Encoding"));
    assert_string_equal(headers_get(&request->headers, "Authorization"), "Bearer t");
    loop_stop(rig.loop);
}

static void on_recorded(void *arg __attribute__((unused)),
                        const char *summary __attribute__((unused)))
{
    rig.recorded++;
    loop_stop(rig.loop);
}

static void on_trouble(void *arg __attribute__((unused)),
                       enum proxy_trouble trouble __attribute__((unused)), const char *message)
{
    buf_add_text(&rig.troubles, message);
}

static void on_data(void *arg __attribute__((unused)), struct span bytes)
{
    buf_add(&rig.received, bytes);
    loop_stop(rig.loop);
}

static void on_end(void *arg __attribute__((unused)), const struct http_reply *reply)
{
    rig.status = reply->status;
    rig.outcome = reply->outcome;
    rig.ended = true;
    loop_stop(rig.loop);
}

static int set_up(void **state __attribute__((unused)))
{
    struct error error;
    rig = (struct rig){.loop = loop_new(), .redactor = redactor_new()};
    rig.agent = http_server_new(
        rig.loop, &(struct http_server_options){.max_body_bytes = 99, .handler = on_asked}, &error);
    rig.agent_url = buf_format("http://127.0.0.1:%d/a2a", http_server_port(rig.agent));
    rig.proxy = proxy_new(rig.loop,
                          &(struct proxy_options){.url = rig.agent_url,
                                                  .party = FIXTURE_AGENT,
                                                  .max_exchanges = 2,
                                                  .max_total_bytes = 10,
                                                  .redactor = rig.redactor,
                                                  .on_recorded = on_recorded,
                                                  .on_trouble = on_trouble},
                          &error);
    rig.client = http_client_new(rig.loop);
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    http_client_free(rig.client);
    http_server_free(rig.agent);
    loop_free(rig.loop);
    redactor_free(rig.redactor);
    fixture_release(&rig.fixture);
    buf_release(&rig.received);
    buf_release(&rig.troubles);
    free(rig.asked_target);
    free(rig.agent_url);
    return 0;
}

/* Posts two bytes, and returns once the agent has them or the proxy has answered by itself. */
static void ask(const char *suffix)
{
    struct headers headers = {0};
    headers_add(&headers, "Authorization", "Bearer t");
    headers_add(&headers, "Accept-Encoding", "gzip");
    char *url = buf_format("%s%s", proxy_url(rig.proxy), suffix);
    rig.asked = NULL;
    rig.ended = false;
    rig.call = http_call_start(rig.client, &(struct http_call_options){.method = "POST",
                                                                       .url = url,
                                                                       .headers = &headers,
                                                                       .body = span_of("{}"),
                                                                       .max_reply_bytes = 999,
                                                                       .on_data = on_data,
                                                                       .on_end = on_end});
    free(url);
    headers_release(&headers);
    while (!rig.asked && !rig.ended)
        loop_run(rig.loop);
}

static void await_end(void)
{
    while (!rig.ended)
        loop_run(rig.loop);
}

static void reply_with(const char *body)
{
    http_respond(rig.asked, 201, "text/plain", span_of(body));
    await_end();
}

/* Returns only once the client has the piece, so the proxy cannot have held it back. */
static void stream(const char *piece)
{
    size_t size = rig.received.size + strlen(piece);
    http_stream_write_chunk(rig.asked, span_of(piece));
    while (rig.received.size < size)
        loop_run(rig.loop);
}

static const struct fixture_exchange *finish_with(size_t count)
{
    proxy_finish(rig.proxy, &rig.fixture);
    assert_int_equal(rig.fixture.count, count);
    return rig.fixture.exchanges;
}

#define RIG_TEST(name) TEST_WITH(name, set_up, tear_down)

RIG_TEST(an_exchange_passes_whole_and_is_recorded_below_the_endpoint)
{
    ask("?q=1");
    assert_string_equal(rig.asked_target, "/a2a?q=1");
    reply_with("hi");
    assert_int_equal(rig.status, 201);
    assert_span(buf_span(&rig.received), "hi");
    ask("x");
    reply_with("");

    const struct fixture_exchange *exchanges = finish_with(2);
    assert_string_equal(exchanges[0].request.target, "/?q=1");
    assert_span(buf_span(&exchanges[0].request.body), "{}");
    assert_false(exchanges[0].response.chunked);
    testkit_assert_reply(&exchanges[0].response, "hi");
    assert_string_equal(exchanges[1].request.target, "/a2ax");
}

RIG_TEST(a_stream_passes_as_it_comes_and_keeps_its_boundaries)
{
    ask("");
    http_stream_begin(rig.asked, 200, "text/event-stream");
    stream("ab");
    stream("c");
    http_stream_end(rig.asked);
    await_end();
    const struct fixture_response *response = &finish_with(1)->response;
    testkit_assert_reply(response, "ab|c");
    assert_false(response->cut);
}

RIG_TEST(a_stream_that_breaks_is_cut_for_the_client_and_in_the_recording)
{
    ask("");
    http_stream_begin(rig.asked, 200, NULL);
    stream("ab");
    http_abort(rig.asked, HTTP_ABORT_CLOSE);
    await_end();
    assert_int_equal(rig.outcome, HTTP_BROKEN);
    assert_true(finish_with(1)->response.cut);
}

RIG_TEST(a_stream_whose_client_leaves_is_kept_as_cut)
{
    ask("");
    http_stream_begin(rig.asked, 200, NULL);
    stream("ab");
    http_call_cancel(rig.call);
    while (!rig.recorded)
        loop_run(rig.loop);
    http_stream_end(rig.asked);
    assert_true(finish_with(1)->response.cut);
}

RIG_TEST(a_request_with_no_reply_is_left_out)
{
    ask("");
    http_abort(rig.asked, HTTP_ABORT_NOW);
    await_end();
    assert_int_equal(rig.status, 502);
    ask("");
    finish_with(0);
    http_abort(rig.asked, HTTP_ABORT_NOW);
    assert_contains(buf_text(&rig.troubles), "POST /a2a is not recorded: it had no reply yet");
}

RIG_TEST(a_compressed_reply_is_left_out)
{
    ask("");
    http_add_header(rig.asked, "Content-Encoding", "gzip");
    reply_with("zz");
    assert_int_equal(rig.status, 502);
    finish_with(0);
}

RIG_TEST(exchanges_are_limited)
{
    for (int i = 0; i < 2; i++) {
        ask("");
        reply_with("");
    }
    ask("");
    assert_int_equal(rig.status, 507);
    finish_with(2);
}

RIG_TEST(bytes_are_limited)
{
    ask("");
    reply_with("123456");
    ask("");
    assert_non_null(rig.asked);
    reply_with("1");
    assert_contains(buf_text(&rig.troubles), "the limit is 10 bytes");
    finish_with(1);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
