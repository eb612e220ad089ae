/*
 * An HTTP/2 server on the loop: in plaintext with prior knowledge, or over TLS with ALPN.
 *
 * As in http_server.h, the handler gets an exchange once the whole request has arrived, or has
 * passed its limit, and owns it until it calls one of the functions that end it:
 *
 *     http2_respond_head                     a reply that is only a head
 *     http2_begin, _write ..., http2_end     one with a body, and perhaps trailers
 *     http2_abort                            a broken one, or none
 *
 * If the client leaves first, or the server is freed, the exchange stays valid, writes go nowhere,
 * and it must still be ended. A connection with no reply under way is closed after a while.
 */
#ifndef NET_HTTP2_SERVER_H
#define NET_HTTP2_SERVER_H

#include "src/net/http_server.h"

struct http2_server;
struct http2_exchange;

struct http2_server_options {
    int port; /* of 127.0.0.1; 0 picks a free one */
    size_t max_body_bytes;
    struct tls_files *tls; /* needs a certificate, and must outlive the server */
    bool require_client_cert;
    void (*handler)(void *arg, struct http2_exchange *exchange, const struct http_request *request);
    void *arg;
};

struct http2_server *http2_server_new(struct loop *loop, const struct http2_server_options *options,
                                      struct error *error);

/* Sends what can be sent at once, then closes every connection. No callback follows. */
void http2_server_free(struct http2_server *server);
int http2_server_port(const struct http2_server *server);

/* Calls `gone` at most once, if the client resets the stream or leaves before it is ended. */
void http2_on_client_gone(struct http2_exchange *exchange, loop_callback *gone, void *arg);

void http2_respond_head(struct http2_exchange *exchange, int status, const struct headers *headers);
void http2_begin(struct http2_exchange *exchange, int status, const struct headers *headers);

/* Nothing pushes back, so the writer must bound what it queues. */
void http2_write(struct http2_exchange *exchange, struct span bytes);

/* `trailers` may be NULL. */
void http2_end(struct http2_exchange *exchange, const struct headers *trailers);

/* Resets the stream, after what is queued if `flush`. The connection goes on. */
void http2_abort(struct http2_exchange *exchange, bool flush);

#endif
