/* The client and the server, with each other and with HTTP/1.1. */
#include "src/base/testkit.h"
#include "src/net/http2/call.h"
#include "src/net/http2/server.h"

#define MAX_BYTES (3 * 1024 * 1024) /* more than a window */

static struct bench {
    struct loop *loop;
    struct http_client *client;
    struct http2_server *server;
    struct http2_call *call;
    struct http2_exchange *held;
    struct http_reply reply;
} bench;

static void on_gone(void *arg)
{
    http2_end(arg, NULL);
    bench.held = NULL;
    loop_stop(bench.loop);
}

static void serve(void *arg, struct http2_exchange *exchange, const struct http_request *request)
{
    (void)arg;
    if (request->body_too_large) {
        http2_respond_head(exchange, 413, NULL);
        return;
    }
    http2_begin(exchange, 200, NULL);
    http2_write(exchange, buf_span(&request->body));
    if (!strcmp(request->path, "/hold"))
        http2_on_client_gone(bench.held = exchange, on_gone, exchange);
    else if (!strcmp(request->path, "/reset"))
        http2_abort(exchange, true);
    else
        http2_end(exchange, &request->headers);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    (void)arg;
    headers_release(&bench.reply.trailers);
    buf_release(&bench.reply.body);
    bench.reply = (struct http_reply){reply->status, .outcome = reply->outcome, reply->error};
    headers_add_all(&bench.reply.trailers, &reply->trailers);
    buf_add(&bench.reply.body, buf_span(&reply->body));
    loop_stop(bench.loop);
}

static void call_port(int port, const char *path, size_t size, struct http_call_options options)
{
    struct buf body = {0};
    char *url = buf_format("http://127.0.0.1:%d%s", port, path);
    buf_add_repeated(&body, span_of("x"), size);
    options.method = "POST";
    options.url = url;
    options.body = buf_span(&body);
    options.max_reply_bytes = options.max_reply_bytes ? options.max_reply_bytes : MAX_BYTES;
    options.on_end = on_end;
    bench.call = http2_call_start(bench.client, &options);
    loop_run(bench.loop);
    buf_release(&body);
    free(url);
}

static void call(const char *path, size_t size, struct http_call_options options)
{
    call_port(http2_server_port(bench.server), path, size, options);
}

static void expect_outcome(enum http_outcome outcome, const char *cause)
{
    assert_int_equal(bench.reply.outcome, outcome);
    assert_contains(bench.reply.error.message, cause);
}

static int set_up(void **state)
{
    struct error error;
    (void)state;
    bench = (struct bench){loop_new()};
    bench.client = http_client_new(bench.loop);
    bench.server = http2_server_new(
        bench.loop, &(struct http2_server_options){.max_body_bytes = MAX_BYTES, .handler = serve},
        &error);
    return !bench.server;
}

static int tear_down(void **state)
{
    (void)state;
    headers_release(&bench.reply.trailers);
    buf_release(&bench.reply.body);
    http2_server_free(bench.server);
    http_client_free(bench.client);
    loop_free(bench.loop);
    return 0;
}

#define BENCH_TEST(name) TEST_WITH(name, set_up, tear_down)

BENCH_TEST(a_body_goes_both_ways_up_to_its_limit_and_trailers_follow)
{
    call("/", MAX_BYTES, (struct http_call_options){0});
    assert_int_equal(bench.reply.outcome, HTTP_COMPLETE);
    assert_int_equal(bench.reply.body.size, MAX_BYTES);
    assert_contains(headers_get(&bench.reply.trailers, "user-agent"), "assay/");
    call("/", MAX_BYTES + 1, (struct http_call_options){0});
    assert_int_equal(bench.reply.status, 413);
    call("/", 11, (struct http_call_options){.max_reply_bytes = 10});
    expect_outcome(HTTP_TOO_LARGE, "the limit of 10 bytes");
}

BENCH_TEST(what_came_before_a_reset_is_kept)
{
    call("/reset", 3, (struct http_call_options){0});
    expect_outcome(HTTP_BROKEN, "reset with INTERNAL_ERROR");
    assert_span(buf_span(&bench.reply.body), "xxx");
}

static void cancel(void *arg, const struct http_reply *reply)
{
    (void)arg;
    (void)reply;
    assert_non_null(bench.held);
    http2_call_cancel(bench.call);
}

BENCH_TEST(the_server_learns_of_a_cancel)
{
    call("/hold", 1, (struct http_call_options){.on_head = cancel});
    assert_null(bench.held);
}

static void free_server(void *arg, const struct http_reply *reply)
{
    (void)arg;
    (void)reply;
    http2_server_free(bench.server);
    bench.server = NULL;
}

BENCH_TEST(an_exchange_outlives_its_server_whose_port_is_then_unreachable)
{
    int port = http2_server_port(bench.server);
    call("/hold", 1, (struct http_call_options){.on_head = free_server});
    assert_int_equal(bench.reply.outcome, HTTP_BROKEN);
    http2_write(bench.held, span_of("late"));
    http2_end(bench.held, NULL);
    call_port(port, "/", 1, (struct http_call_options){0});
    expect_outcome(HTTP_UNREACHABLE, "onnect");
}

static void refuse(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    (void)arg;
    (void)request;
    http_respond(exchange, 400, NULL, span_of(""));
}

BENCH_TEST(a_server_of_http_1_1_is_named_as_such)
{
    struct error error;
    struct http_server *old =
        http_server_new(bench.loop, &(struct http_server_options){.handler = refuse}, &error);
    call_port(http_server_port(old), "/", 1, (struct http_call_options){0});
    expect_outcome(HTTP_UNREACHABLE, "HTTP/2");
    http_server_free(old);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
