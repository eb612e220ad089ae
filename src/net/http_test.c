/* The server and the client, against each other on one loop. */
#include "src/base/testkit.h"
#include "src/net/http_client.h"
#include "src/net/http_server.h"

#include <string.h>
#include <sys/resource.h>

enum {
    MAX_BODY_BYTES = 100,
    MAX_REPLY_BYTES = 1 << 20
};

static struct world {
    struct loop *loop;
    struct http_server *server;
    struct http_client *client;
    struct http_call *call;
    struct http_exchange *held;
    int requests;
    bool gone;
    struct buf seen; /* what the client was told, pieces between bars */
    int status;
    enum http_outcome outcome;
    struct error error;
} world;

static void on_gone(void *arg)
{
    (void)arg;
    world.gone = true;
    http_stream_end(world.held);
    world.held = NULL;
    loop_stop(world.loop);
}

static void serve_stream(struct http_exchange *exchange, const char *path)
{
    http_stream_begin(exchange, 200, "text/plain");
    http_stream_write_chunk(exchange, span_of("one"));
    if (!strcmp(path, "/hold")) {
        world.held = exchange;
        http_on_client_gone(exchange, on_gone, NULL);
    } else if (!strcmp(path, "/cut")) {
        http_abort(exchange, HTTP_ABORT_CLOSE);
    } else if (!strcmp(path, "/reset")) {
        http_abort(exchange, HTTP_ABORT_RESET);
    } else {
        http_stream_write_chunk(exchange, span_of("two"));
        http_stream_write(exchange, span_of("th"));
        http_stream_write(exchange, span_of("ree"));
        http_stream_end(exchange);
    }
}

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    (void)arg;
    world.requests++;
    if (request->body_too_large) {
        http_respond(exchange, 413, NULL, span_of(""));
    } else if (!strcmp(request->path, "/echo")) {
        char *text =
            buf_format("%s %s %s", request->method, request->target, buf_text(&request->body));
        http_respond(exchange, 201, "text/plain", span_of(text));
        free(text);
    } else if (!strcmp(request->path, "/drop")) {
        http_abort(exchange, HTTP_ABORT_CLOSE);
    } else if (!strcmp(request->path, "/quit")) {
        http_respond(exchange, 200, NULL, span_of("bye"));
        http_server_free(world.server);
        world.server = NULL;
    } else if (!strcmp(request->path, "/later")) {
        world.held = exchange;
        loop_stop(world.loop);
    } else {
        serve_stream(exchange, request->path);
    }
}

static void on_data(void *arg, struct span bytes)
{
    (void)arg;
    buf_printf(&world.seen, "%.*s|", SPAN_ARGS(bytes));
    if (world.held)
        loop_stop(world.loop);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    (void)arg;
    buf_add(&world.seen, buf_span(&reply->body));
    world.status = reply->status;
    world.outcome = reply->outcome;
    world.error = reply->error;
    loop_stop(world.loop);
}

/* Starts a call to a path of the server, or to a whole URL, and runs until something stops it. */
static void call(const char *where, struct http_call_options options)
{
    char *url = where[0] == '/'
                    ? buf_format("http://127.0.0.1:%d%s", http_server_port(world.server), where)
                    : mem_strdup(where);
    options.url = url;
    options.method = options.body.data ? "POST" : "GET";
    options.on_end = on_end;
    if (!options.max_reply_bytes)
        options.max_reply_bytes = MAX_REPLY_BYTES;
    buf_truncate(&world.seen, 0);
    world.call = http_call_start(world.client, &options);
    free(url);
    loop_run(world.loop);
}

static int set_up(void **state)
{
    struct http_server_options options = {.max_body_bytes = MAX_BODY_BYTES, .handler = serve};
    (void)state;
    world = (struct world){.loop = loop_new()};
    world.server = http_server_new(world.loop, &options, &world.error);
    world.client = http_client_new(world.loop);
    return !world.server;
}

static int tear_down(void **state)
{
    (void)state;
    http_client_free(world.client);
    http_server_free(world.server);
    if (world.held)
        http_abort(world.held, HTTP_ABORT_NOW);
    loop_free(world.loop);
    buf_release(&world.seen);
    return 0;
}

#define WORLD_TEST(name) TEST_WITH(name, set_up, tear_down)

WORLD_TEST(a_request_arrives_as_it_was_sent)
{
    call("/echo?a=%2F", (struct http_call_options){.body = span_of("hi")});
    assert_int_equal(world.outcome, HTTP_COMPLETE);
    assert_int_equal(world.status, 201);
    assert_span(buf_span(&world.seen), "POST /echo?a=%2F hi");
}

WORLD_TEST(a_body_is_refused_one_byte_past_the_limit)
{
    char body[MAX_BODY_BYTES + 1];
    memset(body, 'x', sizeof body);
    call("/echo", (struct http_call_options){.body = {body, MAX_BODY_BYTES}});
    assert_int_equal(world.status, 201);
    call("/echo", (struct http_call_options){.body = {body, MAX_BODY_BYTES + 1}});
    assert_int_equal(world.status, 413);
}

WORLD_TEST(a_reply_is_refused_one_byte_past_the_limit)
{
    call("/stream", (struct http_call_options){.max_reply_bytes = strlen("onetwothree")});
    assert_int_equal(world.outcome, HTTP_COMPLETE);
    call("/stream", (struct http_call_options){.max_reply_bytes = strlen("onetwothree") - 1});
    assert_int_equal(world.outcome, HTTP_TOO_LARGE);
}

WORLD_TEST(chunks_keep_their_boundaries_and_plain_writes_merge)
{
    call("/stream", (struct http_call_options){.on_data = on_data});
    assert_span(buf_span(&world.seen), "one|two|three|");
}

WORLD_TEST(a_reply_can_come_after_the_handler_has_returned)
{
    call("/later", (struct http_call_options){0});
    http_respond(world.held, 202, NULL, span_of("at last"));
    world.held = NULL;
    loop_run(world.loop);
    assert_span(buf_span(&world.seen), "at last");
}

WORLD_TEST(a_long_stream_arrives_whole)
{
    struct buf text = {0};
    for (int i = 0; text.size < MAX_REPLY_BYTES / 2; i++)
        buf_printf(&text, "%d,", i);
    call("/later", (struct http_call_options){0});
    http_stream_begin(world.held, 200, NULL);
    for (size_t at = 0; at < text.size; at += 5000)
        http_stream_write_chunk(world.held, span_slice(buf_span(&text), at, at + 5000));
    assert_int_equal(http_stream_backlog(world.held), text.size);
    http_stream_end(world.held);
    world.held = NULL;
    loop_run(world.loop);
    assert_true(span_equal(buf_span(&world.seen), buf_span(&text)));
    buf_release(&text);
}

WORLD_TEST(an_idle_stream_notices_that_its_client_has_left)
{
    call("/hold", (struct http_call_options){.on_data = on_data});
    assert_span(buf_span(&world.seen), "one|");
    http_call_cancel(world.call);
    loop_run(world.loop);
    assert_true(world.gone);
}

WORLD_TEST(freeing_the_server_breaks_open_streams_and_calls_nobody)
{
    call("/hold", (struct http_call_options){.on_data = on_data});
    http_server_free(world.server);
    world.server = NULL;
    loop_run(world.loop);
    assert_int_equal(world.outcome, HTTP_BROKEN);
    assert_false(world.gone);
}

WORLD_TEST(a_handler_may_free_its_own_server)
{
    call("/quit", (struct http_call_options){0});
    assert_span(buf_span(&world.seen), "bye");
}

static void free_client(void *arg, struct span bytes)
{
    on_data(arg, bytes);
    http_client_free(world.client);
    world.client = NULL;
    loop_stop(world.loop);
}

WORLD_TEST(a_callback_may_free_its_own_client)
{
    call("/stream", (struct http_call_options){.on_data = free_client});
    assert_span(buf_span(&world.seen), "one|");
    assert_int_equal(world.status, 0);
}

WORLD_TEST(a_cut_or_reset_body_is_broken_after_what_was_queued)
{
    call("/cut", (struct http_call_options){0});
    assert_int_equal(world.outcome, HTTP_BROKEN);
    assert_span(buf_span(&world.seen), "one");
    call("/reset", (struct http_call_options){0});
    assert_int_equal(world.outcome, HTTP_BROKEN);
    assert_contains(world.error.message, "reset");
}

static int requests_for_one_dropped_call(bool at_most_once)
{
    call("/echo", (struct http_call_options){0});
    world.requests = 0;
    call("/drop", (struct http_call_options){.body = span_of("x"), .at_most_once = at_most_once});
    assert_int_equal(world.outcome, HTTP_BROKEN);
    return world.requests;
}

WORLD_TEST(at_most_once_stops_libcurl_from_repeating_a_post)
{
    assert_int_equal(requests_for_one_dropped_call(false), 2);
    assert_int_equal(requests_for_one_dropped_call(true), 1);
}

WORLD_TEST(a_silent_server_times_out)
{
    call("/hold", (struct http_call_options){.timeout_ms = 1});
    assert_contains(world.error.message, "timed out");
}

WORLD_TEST(other_schemes_are_not_spoken)
{
    call("file:///dev/null", (struct http_call_options){0});
    assert_int_equal(world.outcome, HTTP_UNREACHABLE);
}

WORLD_TEST(a_lack_of_descriptors_is_not_blamed_on_the_server)
{
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
    call("/echo", (struct http_call_options){0});
    setrlimit(RLIMIT_NOFILE, &usual);
    assert_int_equal(world.outcome, HTTP_UNREACHABLE);
    assert_contains(world.error.message, "too many open files");
}

WORLD_TEST(a_taken_port_is_named)
{
    struct http_server_options options = {.port = http_server_port(world.server)};
    assert_null(http_server_new(world.loop, &options, &world.error));
    assert_contains(world.error.message, "Address already in use");
}

TEST(no_text_can_start_a_header_of_its_own)
{
    struct headers headers = {0};
    assert_false(headers_add(&headers, "A", "x\r\nB: y"));
    assert_false(headers_add(&headers, "A: x\r\nB", "y"));
    assert_true(headers_add(&headers, "Content-Type", "Text/Plain; charset=utf-8"));
    assert_true(headers_add(&headers, "content-type", "again"));
    assert_true(headers_have_media_type(&headers, "text/plain"));
    json_t *object = headers_to_json(&headers);
    assert_json(object, "{'content-type': 'Text/Plain; charset=utf-8, again'}");
    json_decref(object);
    headers_release(&headers);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
