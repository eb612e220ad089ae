/*
 * Shared by http_server.c, which receives requests, http_exchange.c, which answers them,
 * http_connection.c and http_linger.c.
 */
#ifndef NET_HTTP_SERVER_INTERNAL_H
#define NET_HTTP_SERVER_INTERNAL_H

#include <microhttpd.h>
#include <sys/queue.h>

#include "src/net/http_server.h"
#include "src/net/loop_internal.h"

struct http_time_limits {
    uint64_t head_ms, body_ms, idle_ms, linger_ms;
};

struct http_server {
    struct loop *loop;
    struct http_server_options options;
    struct http_time_limits limits; /* those of http_server.h, unless a test shortens them */
    LIST_HEAD(, http_linger) lingering;
    struct MHD_Daemon *daemon;
    struct fd_watch *watch; /* on the daemon's epoll descriptor */
    struct timer *next_run, *end_of_rest;
    size_t connection_count;
    uint64_t vain_wakes;                  /* with no connection, since one was last accepted */
    LIST_HEAD(, http_exchange) exchanges; /* those that still have a connection */
    uint64_t fruitless_runs;              /* since bytes last came or a stream last sent any */
    bool has_pulled;                      /* this run has sent a chunk */
    bool running;                         /* inside MHD_run */
    bool run_again;                       /* a run was asked for during this one */
    bool closing;                         /* freed by its owner, so no callback may follow */
};

struct http_connection {
    struct http_server *server;
    struct MHD_Connection *handle;
    int fd;
    struct tls_snapshot *tls;       /* NULL without TLS */
    struct http_exchange *exchange; /* NULL between requests */
    struct fd_watch *hangup_watch;
    bool has_hung_up;       /* the client will send no more */
    struct timer *deadline; /* closes it; stopped while a request is being answered */
    bool is_reused;
    bool has_unread; /* a request has begun, and has not been read to its end */
};

enum exchange_stage {
    EXCHANGE_NEW,
    EXCHANGE_RECEIVING,
    EXCHANGE_HANDLED, /* the handler owns it */
    EXCHANGE_ENDED,
};

/* What happens once the queued bytes are out. */
enum exchange_ending {
    ENDING_NONE,
    ENDING_CLEAN,
    ENDING_CLOSE,
    ENDING_RESET,
};

/* Lives until the handler has ended it and libmicrohttpd has let go of it, in either order. */
struct http_exchange {
    struct http_server *server;
    struct http_connection *connection; /* NULL once libmicrohttpd has let go */
    LIST_ENTRY(http_exchange) link;
    enum exchange_stage stage;
    struct http_request request;
    size_t received_bytes;

    int status;
    struct headers reply_headers;
    struct MHD_Response *response; /* made, but not yet handed to libmicrohttpd */
    enum exchange_ending ending;

    struct buf queue; /* of a stream; the first `sent` bytes are out */
    size_t sent;
    size_t *chunk_ends; /* offsets into `queue`; the first `chunks_sent` are out */
    size_t chunk_count, chunk_capacity, chunks_sent;

    bool corked;
    bool suspended;
    loop_callback *gone;
    void *gone_arg;
};

/* Asks for an MHD_run before the loop next sleeps. */
void http_server_schedule_run(struct http_server *server);

struct http_connection *http_connection_new(struct http_server *server,
                                            struct MHD_Connection *handle);
void http_connection_free(struct http_connection *connection);
struct http_connection *http_connection_of(struct MHD_Connection *handle);

/* Takes it out of libmicrohttpd's runs. If the client leaves, its exchange is hung up. */
void http_connection_suspend(struct http_connection *connection);

/* Closes it at the next run if it is broken, or else once it has been idle for a second. */
void http_connection_close_soon(struct http_connection *connection);

/* Keeps a copy of a socket open and drops what it gets, until its client closes or time is up. */
void http_linger_start(struct http_server *server, int fd);
void http_linger_stop_all(struct http_server *server);

/* Answers libmicrohttpd's call for a reply: queues it, closes, or suspends until there is one. */
enum MHD_Result http_exchange_reply(struct http_exchange *exchange);

/* Closes the connection at the next run, whatever is queued. */
void http_exchange_hang_up(struct http_exchange *exchange);

/* libmicrohttpd has finished with the exchange. */
void http_exchange_disconnect(struct http_exchange *exchange);

#endif
