/* The server against a bare socket, for what libcurl would never send and cannot see. */
#include "src/base/testkit.h"
#include "src/net/http_server_internal.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define REQUEST "GET / HTTP/1.1\r\nHost: a\r\n\r\n"
#define OLD_REQUEST "GET / HTTP/1.0\r\n\r\n"
#define REQUEST_FOR_ECHO(path) "GET /echo" path " HTTP/1.1\r\nHost: a\r\n\r\n"
#define LAST_CHUNK "\r\n0\r\n\r\n"

enum {
    GIVE_UP_MS = 60000 /* only keeps a bug from hanging; less than the server's own timeout */
};

static struct world {
    struct loop *loop;
    struct timer *end_of_turn;
    uint64_t turn_ms, give_up_at_ms; /* with a turn of 0, the client looks after every run */
    struct http_server *server;
    struct http_exchange *held;
    bool gone;
    int client;
    struct buf received;
    int last_errno;
} world;

static void on_gone(void *arg)
{
    (void)arg;
    world.gone = true;
}

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    (void)arg;
    if (span_starts_with(span_of(request->path), "/echo")) {
        http_respond(exchange, request->body_too_large ? 413 : 200, NULL, span_of(request->path));
        return;
    }
    world.held = exchange;
    http_on_client_gone(exchange, on_gone, NULL);
}

static bool wants_body(void *arg, const struct http_request *request)
{
    (void)arg;
    return !span_ends_with(span_of(request->path), "/unread");
}

static void stop(void *arg)
{
    loop_stop(arg);
}

static void turn(void)
{
    assert_true(loop_now_ms(world.loop) < world.give_up_at_ms);
    timer_start(world.end_of_turn, world.turn_ms);
    loop_run(world.loop);
}

static void open_client(void)
{
    close(world.client);
    world.client = socket(AF_INET, SOCK_STREAM, 0);
    buf_truncate(&world.received, 0);
}

static void send_text(const char *text)
{
    assert_int_equal(write(world.client, text, strlen(text)), strlen(text));
}

static void connect_and_send(const char *text)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)http_server_port(world.server)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(connect(world.client, (struct sockaddr *)&address, sizeof address), 0);
    send_text(text);
}

/* False once the connection has ended. */
static bool receive(void)
{
    char bytes[64 * 1024];
    turn();
    ssize_t size = recv(world.client, bytes, sizeof bytes, MSG_DONTWAIT);
    world.last_errno = size < 0 ? errno : 0;
    if (size > 0)
        buf_add(&world.received, (struct span){bytes, (size_t)size});
    return size > 0 || world.last_errno == EAGAIN;
}

static void receive_until(const char *text)
{
    while (!span_contains(buf_span(&world.received), text))
        assert_true(receive());
}

/* Returns the server's socket. Nothing is sent before the next turn. */
static int begin_stream(void)
{
    while (!world.held)
        turn();
    http_stream_begin(world.held, 200, NULL);
    return world.held->connection->fd;
}

static struct http_exchange *take_held(void)
{
    struct http_exchange *exchange = world.held;
    world.held = NULL;
    return exchange;
}

/* The kernel lets corked bytes go after 200 ms, so that they arrive proves nothing. */
static bool is_corked(int fd)
{
    int value = 0;
    assert_int_equal(getsockopt(fd, IPPROTO_TCP, TCP_CORK, &value, &(socklen_t){sizeof value}), 0);
    return value;
}

static int set_up(void **state)
{
    struct http_server_options options = {
        .max_body_bytes = 100, .handler = serve, .wants_body = wants_body};
    struct error error;
    (void)state;
    world = (struct world){.loop = loop_new(), .client = socket(AF_INET, SOCK_STREAM, 0)};
    world.end_of_turn = timer_new(world.loop, stop, world.loop);
    world.give_up_at_ms = loop_now_ms(world.loop) + GIVE_UP_MS;
    world.server = http_server_new(world.loop, &options, &error);
    return !world.server;
}

static int tear_down(void **state)
{
    (void)state;
    close(world.client);
    http_server_free(world.server);
    if (world.held)
        http_abort(world.held, HTTP_ABORT_NOW);
    timer_free(world.end_of_turn);
    loop_free(world.loop);
    buf_release(&world.received);
    return 0;
}

#define WORLD_TEST(name) TEST_WITH(name, set_up, tear_down)

WORLD_TEST(nothing_is_corked_while_a_stream_waits)
{
    static const char *const requests[] = {REQUEST, OLD_REQUEST};
    static const char *const frames[] = {"with the head", "later"};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        open_client();
        connect_and_send(requests[i]);
        int fd = begin_stream();
        for (size_t k = 0; k < COUNT_OF(frames); k++) {
            http_stream_write(world.held, span_of(frames[k]));
            while (!world.held->suspended)
                turn();
            assert_false(is_corked(fd));
            receive_until(frames[k]);
        }
        http_stream_end(take_held());
    }
}

WORLD_TEST(nothing_is_corked_once_a_slow_reader_has_caught_up)
{
    struct buf frame = {0};
    buf_add_repeated(&frame, span_of("x"), 1024 * 1024);
    buf_add_text(&frame, "the end");
    connect_and_send(REQUEST);
    int fd = begin_stream();
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){128 * 1024}, sizeof(int));
    http_stream_write(world.held, buf_span(&frame));
    while (!world.held->suspended)
        assert_true(receive());
    assert_false(is_corked(fd));
    receive_until("end");
    buf_release(&frame);
}

WORLD_TEST(nothing_is_corked_between_requests)
{
    connect_and_send(REQUEST);
    int fd = begin_stream();
    http_stream_write(world.held, span_of("all"));
    http_stream_end(take_held());
    while (http_server_is_sending(world.server))
        turn();
    assert_false(is_corked(fd));
    receive_until("all" LAST_CHUNK);
}

WORLD_TEST(a_reset_comes_after_what_was_queued)
{
    connect_and_send(REQUEST);
    begin_stream();
    http_stream_write(world.held, span_of("last words"));
    http_abort(take_held(), HTTP_ABORT_RESET);
    while (receive())
        continue;
    assert_int_equal(world.last_errno, ECONNRESET);
    assert_contains(buf_text(&world.received), "last words");
}

static bool arrives_with_last_chunk(const char *text)
{
    receive_until(text);
    bool has_ended = span_ends_with(buf_span(&world.received), LAST_CHUNK);
    receive_until(LAST_CHUNK);
    return has_ended;
}

static bool arrives_at_once(int chunks)
{
    buf_truncate(&world.received, 0);
    send_text(REQUEST);
    begin_stream();
    for (int i = 0; i < chunks; i++)
        http_stream_write_chunk(world.held, span_of("x"));
    http_stream_end(take_held());
    return arrives_with_last_chunk("HTTP");
}

/* libmicrohttpd pushes out the first head on a connection, and a stall may outlast a cork. */
WORLD_TEST(a_stream_known_at_once_is_one_packet_unless_its_writer_cut_it)
{
    connect_and_send("");
    assert_true(arrives_at_once(1) || arrives_at_once(1) || arrives_at_once(1));
    assert_false(arrives_at_once(3));
}

static bool end_arrives_with_last_bytes(void)
{
    send_text(REQUEST);
    begin_stream();
    while (!world.held->suspended)
        turn();
    buf_truncate(&world.received, 0);
    http_stream_write(world.held, span_of("last"));
    http_stream_end(take_held());
    return arrives_with_last_chunk("last");
}

WORLD_TEST(a_stream_that_has_waited_sends_its_end_with_its_last_bytes)
{
    connect_and_send("");
    assert_true(end_arrives_with_last_bytes() || end_arrives_with_last_bytes());
}

WORLD_TEST(requests_sent_ahead_are_answered_in_order)
{
    connect_and_send(REQUEST REQUEST_FOR_ECHO("1") REQUEST_FOR_ECHO("2"));
    begin_stream();
    http_stream_write(world.held, span_of("first"));
    receive_until("first");
    http_stream_end(take_held());
    receive_until("/echo2");
    const char *last_chunk = strstr(buf_text(&world.received), LAST_CHUNK);
    assert_non_null(last_chunk);
    assert_contains(last_chunk, "/echo1HTTP/1.1 200");
}

/* The server has not run, so the bytes and the close reach it together. */
WORLD_TEST(a_client_that_leaves_in_mid_request_is_let_go)
{
    static const char *const starts[] = {"GET /ec", "GET /echo HTTP/1.1\r\nHo",
                                         "PUT /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\nx"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        connect_and_send(starts[i]);
        open_client();
    }
    while (!world.server->connection_count)
        turn();
    world.turn_ms = 10;
    while (world.server->connection_count)
        turn();
}

WORLD_TEST(a_client_that_has_stopped_sending_gets_a_ready_reply_but_is_not_waited_with)
{
    /* Several, so that the server knows of the close before it comes to the last. */
    connect_and_send(REQUEST_FOR_ECHO("3") REQUEST_FOR_ECHO("2") REQUEST_FOR_ECHO("1") REQUEST);
    shutdown(world.client, SHUT_WR);
    receive_until("/echo1");
    while (!world.gone)
        turn();
}

WORLD_TEST(a_query_may_have_any_number_of_arguments)
{
    struct buf request = {0};
    buf_add_text(&request, "GET /echo?");
    buf_add_repeated(&request, span_of("a=1&"), 4000);
    buf_add_text(&request, " HTTP/1.1\r\nHost: a\r\n\r\n");
    connect_and_send(buf_text(&request));
    receive_until("HTTP/1.1 200");
    buf_release(&request);
}

WORLD_TEST(a_body_that_will_not_be_used_is_not_waited_for)
{
    static const char *const cases[][3] = {
        {"", "Content-Length: 101", " 413"},
        {"", "Content-Length: 9223372036854775808", " 413"},
        {"", "Content-Length: 18446744073709551615", " 413"},
        {"", "Transfer-Encoding: gzip", " 501"},
        {"/unread", "Content-Length: 1", " 200"},
        {"/unread", "Transfer-Encoding: chunked", " 200"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *head = buf_format("PUT /echo%s HTTP/1.1\r\n%s\r\n\r\n", cases[i][0], cases[i][1]);
        open_client();
        connect_and_send(head);
        while (receive())
            continue;
        assert_contains(buf_text(&world.received), cases[i][2]);
        free(head);
    }
}

/* False once the server has stopped taking bytes. */
static bool send_some(size_t size)
{
    static const char bytes[64 * 1024] = "X";
    turn();
    return send(world.client, bytes, size, MSG_DONTWAIT) >= 0 || errno == EAGAIN;
}

WORLD_TEST(a_client_that_sends_its_whole_body_before_it_reads_still_gets_an_early_reply)
{
    connect_and_send("PUT /echo HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n");
    for (int i = 0; i < 200; i++)
        assert_true(send_some(64 * 1024));
    receive_until(" 413");
    open_client();
    while (!LIST_EMPTY(&world.server->lingering))
        turn();
}

/* Only one limit is short in each case, so it is that one which ends the connection. */
WORLD_TEST(a_client_that_trickles_is_let_go_at_every_stage)
{
    enum {
        SHORT = 20,
        LONG = 2 * GIVE_UP_MS
    };
    static const struct {
        struct http_time_limits limits;
        const char *start;
    } cases[] = {
        {{SHORT, LONG, LONG, LONG}, "GET /"},
        {{SHORT, LONG, LONG, LONG}, "GET / HTTP/1.1\r\nA: "},
        {{SHORT, LONG, LONG, LONG}, REQUEST_FOR_ECHO("") "GET / HTTP/1.1\r\nA: "},
        {{LONG, SHORT, LONG, LONG},
         "PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfffff\r\n"},
        {{LONG, LONG, SHORT, LONG}, REQUEST_FOR_ECHO("") "GET /"},
        {{LONG, LONG, LONG, SHORT}, "PUT /echo HTTP/1.1\r\nContent-Length: 99999\r\n\r\n"},
    };
    world.turn_ms = 10;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world.server->limits = cases[i].limits;
        open_client();
        connect_and_send(cases[i].start);
        while (send_some(1))
            continue;
    }
    while (world.server->connection_count)
        turn();
}

WORLD_TEST(a_reply_may_take_longer_than_any_limit_on_its_request)
{
    connect_and_send("PUT / HTTP/1.1\r\nContent-Length: 1\r\n\r\nx");
    begin_stream();
    assert_false(uv_is_active((const uv_handle_t *)world.held->connection->deadline));
}

/* A watch starts with its libuv handle. */
static bool is_watching(const struct http_server *server)
{
    return uv_is_active((const uv_handle_t *)server->watch);
}

/* Under valgrind the limit is only pretended, and the client is accepted and dropped. */
WORLD_TEST(a_server_with_no_descriptor_left_rests_and_then_accepts)
{
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    connect_and_send(REQUEST_FOR_ECHO("1"));
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
    bool is_connected = true;
    while (is_connected && is_watching(world.server))
        is_connected = receive();
    setrlimit(RLIMIT_NOFILE, &usual);
    if (!is_connected)
        skip();
    receive_until("/echo1");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
