/* A stream on a real server, whose client is a socket that the test reads, or does not. */
#include "src/gateway/stream.h"

#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

#include "src/base/testkit.h"

#define NEVER_MS UINT32_MAX

struct bench {
    struct config config;
    struct loop *loop;
    struct http_server *server;
    struct http_exchange *exchange;
    struct stream *stream;
    int client;
    int gone_count;
};

static void on_gone(void *arg)
{
    struct bench *bench = arg;
    bench->gone_count++;
    loop_stop(bench->loop);
}

static void on_request(void *arg, struct http_exchange *exchange,
                       const struct http_request *request)
{
    struct bench *bench = arg;
    (void)request;
    bench->exchange = exchange;
    bench->stream = stream_begin(bench->loop, &bench->config, exchange, on_gone, bench);
    loop_stop(bench->loop);
}

/* Returns once the stream has begun. */
static void bench_init(struct bench *bench, uint64_t keep_alive_ms, size_t max_unread_bytes)
{
    *bench = (struct bench){
        .config = {.keep_alive_ms = keep_alive_ms, .max_unread_bytes = max_unread_bytes},
        .loop = loop_new(),
        .client = socket(AF_INET, SOCK_STREAM, 0),
    };
    struct error error;
    struct http_server_options options = {.handler = on_request, .arg = bench};
    bench->server = http_server_new(bench->loop, &options, &error);
    assert_non_null(bench->server);

    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)http_server_port(bench->server)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(bench->client, (struct sockaddr *)&address, sizeof address), 0);
    const char *request = "GET / HTTP/1.1\r\nHost: test\r\n\r\n";
    assert_int_equal(write(bench->client, request, strlen(request)), strlen(request));
    loop_run(bench->loop);
}

static void bench_release(struct bench *bench)
{
    close(bench->client);
    stream_end(bench->stream);
    http_server_free(bench->server);
    loop_free(bench->loop);
}

static void stop_loop(void *arg)
{
    loop_stop(arg);
}

static void read_until(struct bench *bench, const char *text)
{
    struct buf got = {0};
    struct timer *turn = timer_new(bench->loop, stop_loop, bench->loop);
    while (!span_contains(buf_span(&got), text)) {
        timer_start(turn, 1);
        loop_run(bench->loop);
        char block[4096];
        ssize_t size = recv(bench->client, block, sizeof block, MSG_DONTWAIT);
        assert_int_not_equal(size, 0);
        if (size > 0)
            buf_add(&got, (struct span){block, (size_t)size});
    }
    timer_free(turn);
    buf_release(&got);
}

TEST(a_silent_stream_gets_comments_again_and_again)
{
    struct bench bench;
    bench_init(&bench, 1, CONFIG_DEFAULT_UNREAD_BYTES);
    read_until(&bench, ": keep-alive\n\n");
    read_until(&bench, ": keep-alive\n\n");
    assert_int_equal(bench.gone_count, 0);
    bench_release(&bench);
}

TEST(one_frame_may_pass_the_limit_for_a_client_that_keeps_up)
{
    struct bench bench;
    bench_init(&bench, NEVER_MS, 4);
    for (int i = 0; i < 2; i++) {
        stream_event(bench.stream, "done", json_object());
        read_until(&bench, "event: done\ndata: {}\n\n");
    }
    assert_int_equal(bench.gone_count, 0);
    bench_release(&bench);
}

TEST(a_client_that_falls_past_the_limit_is_dropped_after_the_write_returns)
{
    struct bench bench;
    bench_init(&bench, NEVER_MS, 4);
    stream_write(bench.stream, span_of("1234"));
    stream_write(bench.stream, span_of("5"));
    assert_int_equal(http_stream_backlog(bench.exchange), 5);
    stream_write(bench.stream, span_of("6"));
    stream_write(bench.stream, span_of("7"));
    assert_int_equal(bench.gone_count, 0);
    loop_run(bench.loop);
    assert_int_equal(bench.gone_count, 1);
    bench_release(&bench);
}

TEST(a_client_that_leaves_is_noticed_with_no_write)
{
    struct bench bench;
    bench_init(&bench, NEVER_MS, CONFIG_DEFAULT_UNREAD_BYTES);
    read_until(&bench, "text/event-stream");
    shutdown(bench.client, SHUT_RDWR);
    loop_run(bench.loop);
    assert_int_equal(bench.gone_count, 1);
    bench_release(&bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
