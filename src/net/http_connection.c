/* What a server keeps for a connection, from one request to the next, and how it sees it end. */
#include "src/net/http_server_internal.h"

#include "src/net/tls_internal.h"

struct http_connection *http_connection_of(struct MHD_Connection *handle)
{
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/*
 * libmicrohttpd 0.9.75 closes a broken connection only in a later run's search for timeouts, and
 * asks for no such run. That search stops at the oldest live connection, so one idle client would
 * keep every newer one open; but it visits all that have a timeout of their own.
 */
void http_connection_close_soon(struct http_connection *connection)
{
    if (!connection->server->closing)
        MHD_set_connection_option(connection->handle, MHD_CONNECTION_OPTION_TIMEOUT, 1U);
    http_server_schedule_run(connection->server);
}

/*
 * The loop listens for a client's leaving, because libmicrohttpd 0.9.75 is deaf while suspended,
 * and also misses a close that arrives together with the last bytes. A client that has only
 * stopped sending still gets a reply that needs no waiting.
 */
static void on_hangup(void *arg, int fd, int events)
{
    struct http_connection *connection = arg;
    (void)fd;
    (void)events;
    fd_watch_set(connection->hangup_watch, 0);
    connection->has_hung_up = true;
    if (connection->exchange && connection->exchange->suspended)
        http_exchange_hang_up(connection->exchange);
    else
        http_connection_close_soon(connection);
}

static void on_deadline(void *arg)
{
    struct http_connection *connection = arg;
    connection->has_unread = false; /* there is no reply to protect */
    shutdown(connection->fd, SHUT_RDWR);
    http_connection_close_soon(connection);
}

void http_connection_suspend(struct http_connection *connection)
{
    if (connection->has_hung_up) /* to be told again, now that there is a wait to end */
        fd_watch_set(connection->hangup_watch, UV_DISCONNECT);
    MHD_suspend_connection(connection->handle);
}

/* libmicrohttpd reads its certificate once, so each TLS session is given the current one here. */
static void serve_tls(struct http_connection *connection, const struct http_server_options *options)
{
    gnutls_session_t session =
        MHD_get_connection_info(connection->handle, MHD_CONNECTION_INFO_GNUTLS_SESSION)
            ->tls_session;
    connection->tls = tls_snapshot_take(options->tls);
    tls_snapshot_serve(connection->tls, session, options->require_client_cert);
}

struct http_connection *http_connection_new(struct http_server *server,
                                            struct MHD_Connection *handle)
{
    struct http_connection *connection = mem_alloc(sizeof *connection);
    connection->server = server;
    connection->handle = handle;
    connection->fd = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->hangup_watch = fd_watch_new(server->loop, connection->fd, on_hangup, connection);
    fd_watch_set(connection->hangup_watch, UV_DISCONNECT);
    connection->deadline = timer_new(server->loop, on_deadline, connection);
    timer_start(connection->deadline, server->limits.head_ms);
    if (server->options.tls)
        serve_tls(connection, &server->options);
    server->connection_count++;
    server->vain_wakes = 0;
    return connection;
}

void http_connection_free(struct http_connection *connection)
{
    connection->server->connection_count--;
    fd_watch_free(connection->hangup_watch);
    timer_free(connection->deadline);
    if (connection->has_unread)
        http_linger_start(connection->server, connection->fd);
    tls_snapshot_drop(connection->tls);
    free(connection);
}
