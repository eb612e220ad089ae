/* The listening socket, libmicrohttpd's place on the loop, and the receiving of requests. */
#include "src/net/http_server_internal.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "src/net/listener.h"
#include "src/net/tls_internal.h"

enum {
    MAX_CONNECTIONS = 65536,
    DEFAULT_CONNECTION_BYTES = 32 * 1024,
    /* libmicrohttpd takes no reply in mid-body, so this much of a chunked one is read in vain. */
    MAX_DISCARDED_BYTES = 64 * 1024 * 1024,
    /* After this many runs in a row that did nothing, each further one waits. */
    MAX_FRUITLESS_RUNS = 16,
    MAX_RUNS_AT_ONCE = 32,
    CALM_WAIT_MS = 20,
};

static void *on_request_line(void *arg, const char *target, struct MHD_Connection *connection)
{
    struct http_server *server = arg;
    struct http_exchange *exchange = mem_alloc(sizeof *exchange);
    exchange->server = server;
    exchange->connection = http_connection_of(connection);
    exchange->connection->exchange = exchange;
    exchange->request.target = mem_strdup(target ? target : "");
    exchange->request.path =
        mem_copy(exchange->request.target, strcspn(exchange->request.target, "?"));
    LIST_INSERT_HEAD(&server->exchanges, exchange, link);

    exchange->connection->has_unread = true;
    if (exchange->connection->is_reused)
        timer_start(exchange->connection->deadline, server->limits.head_ms);
    /*
     * libmicrohttpd 0.9.75 goes on to split the query, in the connection's own small pool, and
     * sends nothing if a few hundred arguments fill that. We have our copy, so it is left none.
     */
    char *query = target ? strchr(target, '?') : NULL;
    if (query)
        query[1] = '\0';
    return exchange;
}

static enum MHD_Result on_header(void *arg, enum MHD_ValueKind kind, const char *name,
                                 const char *value)
{
    (void)kind;
    headers_add(arg, name, value ? value : "");
    return MHD_YES;
}

static void refuse_coding(void *arg, struct http_exchange *exchange,
                          const struct http_request *request)
{
    (void)arg;
    (void)request;
    http_respond(exchange, 501, "text/plain", span_of("Transfer-Encoding must be chunked"));
}

static enum MHD_Result dispatch(struct http_exchange *exchange, http_handler *handler)
{
    struct http_server *server = exchange->server;
    if (server->closing)
        return MHD_NO;
    exchange->stage = EXCHANGE_HANDLED;
    timer_stop(exchange->connection->deadline);
    handler(server->options.arg, exchange, &exchange->request);
    return http_exchange_reply(exchange);
}

static enum MHD_Result receive_head(struct http_exchange *exchange, const char *method)
{
    struct http_request *request = &exchange->request;
    const struct http_server_options *options = &exchange->server->options;
    exchange->stage = EXCHANGE_RECEIVING;
    request->method = mem_strdup(method);
    MHD_get_connection_values(exchange->connection->handle, MHD_HEADER_KIND, on_header,
                              &request->headers);

    /* With any other coding, libmicrohttpd would wait for the client to close. */
    const char *coding = headers_get(&request->headers, "Transfer-Encoding");
    if (coding && !span_is_ignoring_case(span_of(coding), "chunked"))
        return dispatch(exchange, refuse_coding);

    /* libmicrohttpd has refused a length that is not a number of 64 bits. */
    const char *stated = headers_get(&request->headers, "Content-Length");
    unsigned long long length = stated ? strtoull(stated, NULL, 10) : 0;
    if (!coding && length == 0)
        return MHD_YES;
    request->body_too_large = length > options->max_body_bytes;
    if (request->body_too_large ||
        (options->wants_body && !options->wants_body(options->arg, request)))
        return dispatch(exchange, options->handler);
    timer_start(exchange->connection->deadline, exchange->server->limits.body_ms);
    return MHD_YES;
}

static enum MHD_Result receive_body(struct http_exchange *exchange, struct span bytes)
{
    struct http_request *request = &exchange->request;
    size_t limit = exchange->server->options.max_body_bytes;
    exchange->server->fruitless_runs = 0;
    exchange->received_bytes += bytes.size;
    if (exchange->received_bytes > limit) {
        request->body_too_large = true;
        buf_release(&request->body);
        return exchange->received_bytes - limit > MAX_DISCARDED_BYTES ? MHD_NO : MHD_YES;
    }
    if (!request->body_too_large)
        buf_add(&request->body, bytes);
    return MHD_YES;
}

/* Called for the head, for each piece of the body, at its end, and again after each resume. */
static enum MHD_Result on_request(void *arg, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **context)
{
    struct http_exchange *exchange = *context;
    struct span piece = {data, *size};
    (void)arg;
    (void)connection;
    (void)path;
    (void)version;
    *size = 0;
    switch (exchange->stage) {
    case EXCHANGE_NEW:
        return receive_head(exchange, method);
    case EXCHANGE_RECEIVING:
        if (piece.size)
            return receive_body(exchange, piece);
        exchange->connection->has_unread = false;
        return dispatch(exchange, exchange->server->options.handler);
    case EXCHANGE_HANDLED:
    case EXCHANGE_ENDED:
        break;
    }
    return http_exchange_reply(exchange);
}

static void on_completed(void *arg, struct MHD_Connection *handle, void **context,
                         enum MHD_RequestTerminationCode code)
{
    const struct http_server *server = arg;
    struct http_connection *connection = http_connection_of(handle);
    connection->is_reused = true;
    timer_start(connection->deadline, server->limits.idle_ms);
    if (code != MHD_REQUEST_TERMINATED_COMPLETED_OK)
        http_connection_close_soon(connection);
    if (*context)
        http_exchange_disconnect(*context);
    *context = NULL;
}

static void destroy(struct http_server *server)
{
    /* Enough runs for a short reply that is already queued: resume, head, body, last chunk. */
    enum {
        FLUSH_RUNS = 8
    };
    struct http_exchange *exchange;
    server->running = true;
    for (int i = 0; i < FLUSH_RUNS && !LIST_EMPTY(&server->exchanges); i++)
        MHD_run(server->daemon);
    /* MHD_stop_daemon aborts the process if a connection is still suspended. */
    LIST_FOREACH (exchange, &server->exchanges, link)
        http_exchange_hang_up(exchange);
    MHD_run(server->daemon);
    fd_watch_free(server->watch);
    MHD_stop_daemon(server->daemon);
    http_linger_stop_all(server);
    timer_free(server->next_run);
    timer_free(server->end_of_rest);
    free(server);
}

/*
 * While a TLS handshake waits for its client, libmicrohttpd 0.9.75 keeps asking to run at once.
 * Once runs have stopped moving any bytes, they are spaced out; new bytes still wake the loop.
 */
static uint64_t calm(struct http_server *server, uint64_t wait_ms)
{
    if (wait_ms || !server->options.tls || server->fruitless_runs++ < MAX_FRUITLESS_RUNS)
        return wait_ms;
    return CALM_WAIT_MS;
}

/*
 * A run sends one chunk for each connection. On a busy loop, a turn for each would make a stream of
 * small chunks take seconds.
 */
static void run_while_sending(struct http_server *server)
{
    int runs = 0;
    do {
        server->has_pulled = server->run_again = false;
        MHD_run(server->daemon);
    } while (server->has_pulled && !server->closing && ++runs < MAX_RUNS_AT_ONCE);
}

static void run(void *arg)
{
    struct http_server *server = arg;
    MHD_UNSIGNED_LONG_LONG wait_ms;
    server->running = true;
    run_while_sending(server);
    server->running = false;
    if (server->closing)
        destroy(server);
    else if (server->run_again)
        timer_start(server->next_run, 0);
    else if (MHD_get_timeout(server->daemon, &wait_ms) == MHD_YES)
        timer_start(server->next_run, calm(server, wait_ms));
}

void http_server_schedule_run(struct http_server *server)
{
    server->fruitless_runs = 0;
    if (server->running)
        server->run_again = true;
    else
        timer_start(server->next_run, 0);
}

static void watch_daemon(void *arg)
{
    struct http_server *server = arg;
    fd_watch_set(server->watch, UV_READABLE);
}

/*
 * With no descriptor left for a client, libmicrohttpd stops accepting until one of its connections
 * closes. If it has none, it goes on listening, and the client would wake the loop without end.
 */
static void rest_if_unable_to_accept(struct http_server *server)
{
    if (server->connection_count || server->vain_wakes++ < MAX_FRUITLESS_RUNS)
        return;
    fd_watch_set(server->watch, 0);
    timer_start(server->end_of_rest, CALM_WAIT_MS);
}

static void on_daemon_ready(void *arg, int fd, int events)
{
    struct http_server *server = arg;
    (void)fd;
    (void)events;
    server->fruitless_runs = 0;
    rest_if_unable_to_accept(server);
    run(server);
}

static void on_connection(void *arg, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_STARTED)
        *context = http_connection_new(arg, connection);
    else
        http_connection_free(*context);
}

static struct MHD_Daemon *start_daemon(struct http_server *server, int fd)
{
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME;
    struct tls_snapshot *tls = NULL;
    struct MHD_OptionItem tls_options[4] = {{MHD_OPTION_END}};
    if (server->options.tls) {
        flags |= MHD_USE_TLS;
        tls = tls_snapshot_take(server->options.tls);
        tls_options[0] = (struct MHD_OptionItem){MHD_OPTION_HTTPS_MEM_KEY, 0, tls->key.data};
        tls_options[1] =
            (struct MHD_OptionItem){MHD_OPTION_HTTPS_MEM_CERT, 0, tls->certificate.data};
        tls_options[2] = (struct MHD_OptionItem){MHD_OPTION_HTTPS_PRIORITIES, 0, TLS_PRIORITIES};
    }
    /* clang-format off */
    struct MHD_Daemon *daemon = MHD_start_daemon(flags, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, fd,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, on_request_line, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)(HTTP_IDLE_TIMEOUT_MS / 1000),
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, server->options.connection_bytes
            ? server->options.connection_bytes : (size_t)DEFAULT_CONNECTION_BYTES,
        MHD_OPTION_ARRAY, tls_options,
        MHD_OPTION_END);
    /* clang-format on */
    tls_snapshot_drop(tls);
    return daemon;
}

struct http_server *http_server_new(struct loop *loop, const struct http_server_options *options,
                                    struct error *error)
{
    /* libmicrohttpd would not say why it could not have the port. */
    int fd = listener_open(options->host, options->port, error);
    if (fd < 0)
        return NULL;
    struct http_server *server = mem_alloc(sizeof *server);
    server->loop = loop;
    server->options = *options;
    server->options.port = listener_port(fd);
    server->limits = (struct http_time_limits){HTTP_HEAD_TIMEOUT_MS, HTTP_BODY_TIMEOUT_MS,
                                               HTTP_IDLE_TIMEOUT_MS, HTTP_LINGER_MS};
    server->daemon = start_daemon(server, fd);
    if (!server->daemon) {
        error_set(error, "cannot start an HTTP server: %s", strerror(errno));
        close(fd);
        free(server);
        return NULL;
    }
    int epoll_fd = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    server->watch = fd_watch_new(loop, epoll_fd, on_daemon_ready, server);
    server->next_run = timer_new(loop, run, server);
    server->end_of_rest = timer_new(loop, watch_daemon, server);
    watch_daemon(server);
    return server;
}

void http_server_free(struct http_server *server)
{
    if (!server)
        return;
    server->closing = true;
    if (!server->running)
        destroy(server);
}

int http_server_port(const struct http_server *server)
{
    return server->options.port;
}

bool http_server_is_sending(const struct http_server *server)
{
    const struct http_exchange *exchange;
    LIST_FOREACH (exchange, &server->exchanges, link) {
        if (exchange->stage == EXCHANGE_ENDED)
            return true;
    }
    return false;
}
