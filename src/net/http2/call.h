/*
 * HTTP/2 calls on the loop: in plaintext with prior knowledge, or over TLS with ALPN. They are for
 * a caller that needs what libcurl 7.88 loses: trailers, and what came just before a reset.
 *
 * libcurl still opens the connection, so names, proxies and addresses are as in http_client.h. Each
 * call has a connection of its own, and is sent at most once.
 */
#ifndef NET_HTTP2_CALL_H
#define NET_HTTP2_CALL_H

#include "src/net/http_client.h"

struct http2_call;

/* As http_call_start. The call must have ended, or be cancelled, before the client is freed. */
struct http2_call *http2_call_start(struct http_client *client,
                                    const struct http_call_options *options);

/* Resets the stream and frees the call. Accepts NULL, and does nothing inside on_end. */
void http2_call_cancel(struct http2_call *call);

#endif
