/*
 * An HTTP/1.1 server on the loop. This is the only user of libmicrohttpd.
 *
 * The handler gets an exchange once the whole request has arrived, and owns it until it calls one
 * of the three functions that end it, now or in any later callback:
 *
 *     http_respond                                    a whole reply
 *     http_stream_begin, _write ..., http_stream_end  a chunked one
 *     http_abort                                      a broken one, or none
 *
 * The client may leave first. The exchange then stays valid, writes go nowhere, and it must still
 * be ended. The same holds for exchanges that are open when their server is freed.
 *
 * No client can hold a connection by sending slowly: each part of a request has a time limit, past
 * which the connection is closed.
 *
 * When the process has no descriptor left, new clients wait until one of the server's own
 * connections closes, or, if it has none, until a descriptor is free.
 */
#ifndef NET_HTTP_SERVER_H
#define NET_HTTP_SERVER_H

#include "src/net/headers.h"
#include "src/net/loop.h"
#include "src/net/tls.h"

#define HTTP_HEAD_TIMEOUT_MS 30000  /* from connecting, or from a later request's first line */
#define HTTP_BODY_TIMEOUT_MS 120000 /* from the end of the head */
#define HTTP_IDLE_TIMEOUT_MS 120000 /* for a later request, or for a client to read */
#define HTTP_LINGER_MS 10000        /* that a body is read and dropped after an early reply */

struct http_server;
struct http_exchange;

/* Valid until the exchange is ended. */
struct http_request {
    char *method;
    char *target; /* path and query, exactly as sent */
    char *path;   /* the target up to any "?", not decoded */
    struct headers headers;
    struct buf body;
    bool body_too_large; /* over max_body_bytes: `body` is empty, and the reply should be 413 */
};

typedef void http_handler(void *arg, struct http_exchange *exchange,
                          const struct http_request *request);

struct http_server_options {
    const char *host; /* a name or address; NULL means 127.0.0.1 */
    int port;         /* 0 picks a free one */
    size_t max_body_bytes;
    size_t connection_bytes;  /* held by each, and the limit on its headers; 0 means 32 KiB */
    struct tls_files *tls;    /* for HTTPS: needs a certificate, and must outlive the server */
    bool require_client_cert; /* refuses a client with no certificate from tls's CA */
    http_handler *handler;

    /*
     * Optional: sees the head of a request that has a body. After false the handler gets the
     * request at once, with an empty body, and the connection ends with the reply.
     */
    bool (*wants_body)(void *arg, const struct http_request *request);
    void *arg;
};

struct http_server *http_server_new(struct loop *loop, const struct http_server_options *options,
                                    struct error *error);

/* Sends what can be sent at once, then closes every connection. No callback follows. */
void http_server_free(struct http_server *server);
int http_server_port(const struct http_server *server);

/* Whether an exchange has been ended with part of its reply still to go out. */
bool http_server_is_sending(const struct http_server *server);

/* Calls `gone` at most once, if the client leaves before the exchange is ended. */
void http_on_client_gone(struct http_exchange *exchange, loop_callback *gone, void *arg);

/* Adds a field to the reply, before it begins. Framing fields are the server's own, and ignored. */
void http_add_header(struct http_exchange *exchange, const char *name, const char *value);

/* Sends a whole reply and ends the exchange. `content_type` may be NULL. */
void http_respond(struct http_exchange *exchange, int status, const char *content_type,
                  struct span body);
void http_respond_json(struct http_exchange *exchange, int status, const json_t *body);

void http_stream_begin(struct http_exchange *exchange, int status, const char *content_type);

/* Queues bytes, which leave before the loop next sleeps. Writes of one turn may share a chunk. */
void http_stream_write(struct http_exchange *exchange, struct span bytes);

/* The same, but the bytes end their HTTP chunk, so that a mock can choose its boundaries. */
void http_stream_write_chunk(struct http_exchange *exchange, struct span bytes);

/* Bytes that the client has yet to take. Nothing pushes back, so the writer must bound them. */
size_t http_stream_backlog(const struct http_exchange *exchange);

/* Ends the exchange. Queued bytes are still sent. */
void http_stream_end(struct http_exchange *exchange);

enum http_abort {
    HTTP_ABORT_CLOSE, /* sends what is queued, then closes with the reply unfinished */
    HTTP_ABORT_RESET, /* the same, with a TCP reset */
    HTTP_ABORT_NOW,   /* drops what is queued and closes */
};

/* Ends the exchange. If no stream has begun, the client gets no reply at all. */
void http_abort(struct http_exchange *exchange, enum http_abort how);

#endif
