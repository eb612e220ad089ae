#include "src/net/http2/server.h"

#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "src/net/http2/link.h"
#include "src/net/listener.h"

#define REST_MS 20 /* with no descriptor left for a client, who would wake the loop without end */

struct connection {
    struct http2_server *server;
    LIST_ENTRY(connection) siblings;
    struct http2_link *link;
    struct timer *deadline; /* closes it; stopped while a request is being answered */
};

struct http2_server {
    struct loop *loop;
    struct http2_server_options options;
    int fd;
    struct fd_watch *watch;
    struct timer *end_of_rest;
    LIST_HEAD(, connection) connections;
    bool is_telling, is_freed;
};

/* It is its stream's `owner` until it is ended. A stream whose `target` is NULL has had one. */
struct http2_exchange {
    struct http2_stream *stream;
    struct http_request request;
    bool has_begun;
    loop_callback *gone;
    void *gone_arg;
};

/* Exchanges */

static void release(struct http2_exchange *exchange)
{
    exchange->stream->owner = NULL;
    if (exchange->stream->link)
        http2_link_wake(exchange->stream->link);
    else
        http2_stream_free(exchange->stream);
    free(exchange->request.method);
    free(exchange->request.target);
    free(exchange->request.path);
    headers_release(&exchange->request.headers);
    buf_release(&exchange->request.body);
    free(exchange);
}

void http2_on_client_gone(struct http2_exchange *exchange, loop_callback *gone, void *arg)
{
    exchange->gone = gone;
    exchange->gone_arg = arg;
}

static void send_head(struct http2_exchange *exchange, int status, const struct headers *headers,
                      bool has_body)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%d", status);
    http2_stream_send_head(exchange->stream, (const char *[]){":status", digits, NULL}, headers,
                           has_body);
    exchange->has_begun = true;
}

void http2_respond_head(struct http2_exchange *exchange, int status, const struct headers *headers)
{
    send_head(exchange, status, headers, false);
    release(exchange);
}

void http2_begin(struct http2_exchange *exchange, int status, const struct headers *headers)
{
    send_head(exchange, status, headers, true);
}

void http2_write(struct http2_exchange *exchange, struct span bytes)
{
    if (exchange->stream->link && !exchange->stream->is_closed)
        buf_add(&exchange->stream->queue, bytes);
    http2_stream_resume(exchange->stream);
}

void http2_end(struct http2_exchange *exchange, const struct headers *trailers)
{
    if (trailers)
        headers_add_all(&exchange->stream->last_words, trailers);
    exchange->stream->then = HTTP2_THEN_END;
    http2_stream_resume(exchange->stream);
    release(exchange);
}

void http2_abort(struct http2_exchange *exchange, bool flush)
{
    exchange->stream->then = HTTP2_THEN_RESET;
    if (flush && exchange->has_begun)
        http2_stream_resume(exchange->stream);
    else
        http2_stream_reset(exchange->stream, NGHTTP2_INTERNAL_ERROR);
    release(exchange);
}

/* Connections */

static void connection_free(void *arg)
{
    struct connection *connection = arg;
    LIST_REMOVE(connection, siblings);
    http2_link_free(connection->link);
    timer_free(connection->deadline);
    free(connection);
}

static void dispatch(const struct http2_server *server, struct http2_stream *stream)
{
    struct http2_exchange *exchange = mem_alloc(sizeof *exchange);
    exchange->stream = stream;
    exchange->request = (struct http_request){
        .method = stream->method,
        .target = stream->target,
        .path = mem_copy(stream->target, strcspn(stream->target, "?")),
        .headers = stream->headers,
        .body = stream->body,
        .body_too_large = stream->body_bytes > server->options.max_body_bytes,
    };
    if (exchange->request.body_too_large)
        buf_release(&exchange->request.body);
    stream->method = stream->target = NULL;
    stream->headers = (struct headers){0};
    stream->body = (struct buf){0};
    stream->owner = exchange;
    server->options.handler(server->options.arg, exchange, &exchange->request);
}

/* Nothing that a callback does frees a stream that has a link. */
static void tell(const struct http2_server *server, struct http2_stream *stream)
{
    struct http2_exchange *exchange = stream->owner;
    bool is_gone = stream->is_closed || stream->link->is_over;
    if (exchange && is_gone && exchange->gone) {
        loop_callback *gone = exchange->gone;
        exchange->gone = NULL;
        gone(exchange->gone_arg);
    } else if (!is_gone && stream->target &&
               (stream->has_ended || stream->body_bytes > server->options.max_body_bytes)) {
        dispatch(server, stream);
    }
}

static void on_news(void *arg)
{
    struct connection *connection = arg;
    struct http2_server *server = connection->server;
    struct http2_link *link = connection->link;
    bool is_answering = false;
    server->is_telling = true;
    for (struct http2_stream *stream = LIST_FIRST(&link->streams), *next;
         stream && !server->is_freed; stream = next) {
        next = LIST_NEXT(stream, siblings);
        tell(server, stream);
        is_answering = is_answering || stream->owner;
        if (stream->is_closed && !stream->owner)
            http2_stream_free(stream);
    }
    server->is_telling = false;
    if (server->is_freed)
        http2_server_free(server);
    else if (link->is_over)
        connection_free(connection);
    else if (is_answering)
        timer_stop(connection->deadline);
    else if (link->has_heard)
        timer_start(connection->deadline, HTTP_IDLE_TIMEOUT_MS);
}

static void connection_start(struct http2_server *server, int fd)
{
    struct connection *connection = mem_alloc(sizeof *connection);
    struct http2_link_options options = {
        .fd = fd,
        .is_server = true,
        .max_body_bytes = server->options.max_body_bytes,
        .on_news = on_news,
        .arg = connection,
    };
    if (server->options.tls) {
        options.snapshot = tls_snapshot_take(server->options.tls);
        options.tls = tls_session_new(GNUTLS_SERVER, TLS_PRIORITIES);
        tls_snapshot_serve(options.snapshot, options.tls, server->options.require_client_cert);
    }
    connection->server = server;
    connection->link = http2_link_new(server->loop, &options);
    connection->deadline = timer_new(server->loop, connection_free, connection);
    timer_start(connection->deadline, HTTP_HEAD_TIMEOUT_MS);
    LIST_INSERT_HEAD(&server->connections, connection, siblings);
}

/* The server */

static void listen_again(void *arg)
{
    struct http2_server *server = arg;
    fd_watch_set(server->watch, UV_READABLE);
}

static void on_client(void *arg, int listener, int events)
{
    struct http2_server *server = arg;
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    (void)events;
    if (fd >= 0) {
        connection_start(server, fd);
    } else if (errno == EMFILE || errno == ENFILE) {
        fd_watch_set(server->watch, 0);
        timer_start(server->end_of_rest, REST_MS);
    }
}

struct http2_server *http2_server_new(struct loop *loop, const struct http2_server_options *options,
                                      struct error *error)
{
    int fd = listener_open(NULL, options->port, error);
    if (fd < 0)
        return NULL;
    struct http2_server *server = mem_alloc(sizeof *server);
    *server = (struct http2_server){loop, *options, fd, fd_watch_new(loop, fd, on_client, server),
                                    timer_new(loop, listen_again, server)};
    listen_again(server);
    return server;
}

void http2_server_free(struct http2_server *server)
{
    if (!server)
        return;
    server->is_freed = true;
    if (server->is_telling)
        return;
    for (struct connection *each = LIST_FIRST(&server->connections), *next; each; each = next) {
        next = LIST_NEXT(each, siblings);
        connection_free(each);
    }
    fd_watch_free(server->watch);
    timer_free(server->end_of_rest);
    close(server->fd);
    free(server);
}

int http2_server_port(const struct http2_server *server)
{
    return listener_port(server->fd);
}
