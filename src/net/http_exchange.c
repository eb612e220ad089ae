/*
 * The answering of a request. libmicrohttpd pulls a reply while our callers push it, so bytes wait
 * in a queue, and a connection with nothing to send is suspended until there is.
 */
#include "src/net/http_server_internal.h"

#include <assert.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

enum {
    STREAM_BLOCK_BYTES = 512, /* used only for HTTP/1.0; chunks come from the connection's pool */
    KEPT_QUEUE_BYTES = 512,   /* a drained queue that grew past this gives its memory back */
    TLS_RECORD_BYTES = 16 * 1024,
};

static void destroy(struct http_exchange *exchange)
{
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    free(exchange->request.method);
    free(exchange->request.target);
    free(exchange->request.path);
    headers_release(&exchange->request.headers);
    buf_release(&exchange->request.body);
    headers_release(&exchange->reply_headers);
    buf_release(&exchange->queue);
    free(exchange->chunk_ends);
    free(exchange);
}

/* Connecting a TCP socket to AF_UNSPEC makes Linux send a reset. */
static void reset_if_asked(const struct http_exchange *exchange)
{
    struct sockaddr nowhere = {.sa_family = AF_UNSPEC};
    if (exchange->ending == ENDING_RESET)
        (void)connect(exchange->connection->fd, &nowhere, sizeof nowhere);
}

/*
 * libmicrohttpd sends a stream's head, each chunk and its end apart. A cork makes one packet of
 * those that are known at once, and so wakes the client once.
 */
static void set_cork(struct http_exchange *exchange, bool corked)
{
    int value = corked;
    if (exchange->corked != corked)
        (void)setsockopt(exchange->connection->fd, IPPROTO_TCP, TCP_CORK, &value, sizeof value);
    exchange->corked = corked;
}

/* Chunks whose boundaries the writer chose must not share a packet. */
static bool may_share_packet(const struct http_exchange *exchange)
{
    return exchange->chunk_count - exchange->chunks_sent <= 1;
}

static void resume(struct http_exchange *exchange)
{
    if (!exchange->suspended)
        return;
    exchange->suspended = false;
    MHD_resume_connection(exchange->connection->handle);
    http_server_schedule_run(exchange->server);
}

void http_exchange_hang_up(struct http_exchange *exchange)
{
    if (!exchange->connection)
        return;
    exchange->ending = ENDING_CLOSE;
    exchange->sent = exchange->queue.size;
    /* This also wakes a connection that is waiting for a client who does not read. */
    shutdown(exchange->connection->fd, SHUT_RDWR);
    resume(exchange);
}

static void suspend(struct http_exchange *exchange)
{
    exchange->suspended = true;
    http_connection_suspend(exchange->connection);
}

void http_exchange_disconnect(struct http_exchange *exchange)
{
    LIST_REMOVE(exchange, link);
    set_cork(exchange, false);
    exchange->connection->exchange = NULL;
    exchange->connection = NULL;
    exchange->sent = exchange->queue.size;
    if (exchange->stage != EXCHANGE_HANDLED)
        destroy(exchange);
    else if (exchange->gone && !exchange->server->closing)
        exchange->gone(exchange->gone_arg);
}

enum MHD_Result http_exchange_reply(struct http_exchange *exchange)
{
    if (exchange->response) {
        set_cork(exchange, http_stream_backlog(exchange) && may_share_packet(exchange));
        enum MHD_Result queued = MHD_queue_response(exchange->connection->handle,
                                                    (unsigned)exchange->status, exchange->response);
        MHD_destroy_response(exchange->response);
        exchange->response = NULL;
        return queued;
    }
    if (exchange->ending != ENDING_NONE) {
        reset_if_asked(exchange);
        return MHD_NO;
    }
    suspend(exchange);
    return MHD_YES;
}

void http_on_client_gone(struct http_exchange *exchange, loop_callback *gone, void *arg)
{
    exchange->gone = gone;
    exchange->gone_arg = arg;
}

void http_add_header(struct http_exchange *exchange, const char *name, const char *value)
{
    static const char *const framing[] = {"Content-Length", "Transfer-Encoding", "Connection"};
    for (size_t i = 0; i < COUNT_OF(framing); i++) {
        if (span_is_ignoring_case(span_of(name), framing[i]))
            return;
    }
    headers_add(&exchange->reply_headers, name, value);
}

static void begin(struct http_exchange *exchange, int status, const char *content_type,
                  struct MHD_Response *response)
{
    struct headers *headers = &exchange->reply_headers;
    assert(!exchange->status);
    if (content_type && !headers_get(headers, "Content-Type"))
        headers_add(headers, "Content-Type", content_type);
    for (size_t i = 0; i < headers->count; i++)
        MHD_add_response_header(response, headers->fields[i].name, headers->fields[i].value);
    headers_release(headers);
    exchange->status = status;
    exchange->response = response;
    resume(exchange);
}

static void end(struct http_exchange *exchange, enum exchange_ending ending)
{
    assert(exchange->stage == EXCHANGE_HANDLED);
    exchange->stage = EXCHANGE_ENDED;
    if (exchange->ending == ENDING_NONE)
        exchange->ending = ending;
    if (exchange->connection)
        resume(exchange);
    else
        destroy(exchange);
}

/* Drops what is out once that is most of the queue, so that the moving stays linear. */
static void trim_queue(struct http_exchange *exchange)
{
    size_t sent = exchange->sent;
    if (sent <= exchange->queue.size / 2)
        return;
    size_t left = exchange->chunk_count - exchange->chunks_sent;
    for (size_t i = 0; i < left; i++)
        exchange->chunk_ends[i] = exchange->chunk_ends[exchange->chunks_sent + i] - sent;
    exchange->chunk_count = left;
    exchange->chunks_sent = 0;
    exchange->sent = 0;
    buf_consume(&exchange->queue, sent);
    if (!exchange->queue.size && exchange->queue.capacity > KEPT_QUEUE_BYTES)
        buf_release(&exchange->queue);
}

/* With the queue empty: waits for more, or ends the body. */
static ssize_t pull_nothing(struct http_exchange *exchange)
{
    if (exchange->ending != ENDING_CLEAN)
        set_cork(exchange, false);
    switch (exchange->ending) {
    case ENDING_NONE:
        suspend(exchange);
        return 0;
    case ENDING_CLEAN:
        return MHD_CONTENT_READER_END_OF_STREAM;
    case ENDING_CLOSE:
    case ENDING_RESET:
        break;
    }
    reset_if_asked(exchange);
    return MHD_CONTENT_READER_END_WITH_ERROR;
}

/* Each return becomes one HTTP chunk. */
static ssize_t pull(void *arg, uint64_t position, char *out, size_t room)
{
    struct http_exchange *exchange = arg;
    (void)position;
    if (!http_stream_backlog(exchange))
        return pull_nothing(exchange);
    set_cork(exchange,
             may_share_packet(exchange) && (exchange->corked || exchange->ending == ENDING_CLEAN));
    bool bounded = exchange->chunks_sent < exchange->chunk_count;
    size_t stop = bounded ? exchange->chunk_ends[exchange->chunks_sent] : exchange->queue.size;
    size_t size = stop - exchange->sent < room ? stop - exchange->sent : room;
    memcpy(out, exchange->queue.data + exchange->sent, size);
    exchange->server->fruitless_runs = 0;
    exchange->server->has_pulled = true;
    exchange->sent += size;
    exchange->chunks_sent += bounded && exchange->sent == stop;
    trim_queue(exchange);
    return (ssize_t)size;
}

/*
 * Over TLS a body leaves one record to a run. Only one that is pulled shows the server that those
 * runs bear fruit, and must not be spaced out.
 */
static struct MHD_Response *new_whole_response(struct http_exchange *exchange, struct span body)
{
    if (!exchange->server->options.tls || body.size <= TLS_RECORD_BYTES || !exchange->connection)
        return MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY);
    buf_add(&exchange->queue, body);
    return MHD_create_response_from_callback(body.size, TLS_RECORD_BYTES, pull, exchange, NULL);
}

void http_respond(struct http_exchange *exchange, int status, const char *content_type,
                  struct span body)
{
    begin(exchange, status, content_type, mem_check(new_whole_response(exchange, body)));
    end(exchange, ENDING_CLEAN);
}

void http_respond_json(struct http_exchange *exchange, int status, const json_t *body)
{
    struct buf text = {0};
    jsonx_write(&text, body);
    http_respond(exchange, status, "application/json", buf_span(&text));
    buf_release(&text);
}

void http_stream_begin(struct http_exchange *exchange, int status, const char *content_type)
{
    begin(exchange, status, content_type,
          mem_check(MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK_BYTES, pull,
                                                      exchange, NULL)));
}

static bool takes(const struct http_exchange *exchange, struct span bytes)
{
    assert(exchange->stage == EXCHANGE_HANDLED && exchange->status);
    return bytes.size && exchange->connection && exchange->ending == ENDING_NONE;
}

void http_stream_write(struct http_exchange *exchange, struct span bytes)
{
    if (!takes(exchange, bytes))
        return;
    buf_add(&exchange->queue, bytes);
    resume(exchange);
}

void http_stream_write_chunk(struct http_exchange *exchange, struct span bytes)
{
    if (!takes(exchange, bytes))
        return;
    http_stream_write(exchange, bytes);
    if (exchange->chunk_count == exchange->chunk_capacity) {
        exchange->chunk_capacity = 2 * exchange->chunk_capacity + 8;
        exchange->chunk_ends =
            mem_resize(exchange->chunk_ends, exchange->chunk_capacity, sizeof(size_t));
    }
    exchange->chunk_ends[exchange->chunk_count++] = exchange->queue.size;
}

size_t http_stream_backlog(const struct http_exchange *exchange)
{
    return exchange->queue.size - exchange->sent;
}

void http_stream_end(struct http_exchange *exchange)
{
    end(exchange, ENDING_CLEAN);
}

void http_abort(struct http_exchange *exchange, enum http_abort how)
{
    if (how == HTTP_ABORT_NOW)
        http_exchange_hang_up(exchange);
    end(exchange, how == HTTP_ABORT_RESET ? ENDING_RESET : ENDING_CLOSE);
}
