/*
 * HTTP calls on the loop. This is the only user of libcurl.
 *
 * Only http and https are spoken, redirects are not followed, and loopback addresses never go
 * through a proxy. Callbacks run outside libcurl, so they may start and cancel calls freely.
 */
#ifndef NET_HTTP_CLIENT_H
#define NET_HTTP_CLIENT_H

#include "src/net/headers.h"
#include "src/net/loop.h"
#include "src/net/tls.h"

struct http_client;
struct http_call;

enum http_outcome {
    HTTP_COMPLETE,    /* a whole reply, whatever its status */
    HTTP_UNREACHABLE, /* nothing was sent */
    HTTP_BROKEN,      /* the request may have arrived, but the reply is missing or cut short */
    HTTP_TIMED_OUT,   /* likewise */
    HTTP_TOO_LARGE,   /* the body passed max_reply_bytes */
};

/* Valid during a callback. */
struct http_reply {
    int status; /* 0 until the head has arrived */
    struct headers headers;
    struct headers trailers; /* only from http2/call.h */
    struct buf body;         /* stays empty if the call has on_data */
    enum http_outcome outcome;
    struct error error; /* set unless the outcome is HTTP_COMPLETE */
};

/* Other than the usual ones only to find out what a server accepts. */
enum http_tls_versions {
    HTTP_TLS_USUAL,
    HTTP_TLS_1_3,
    HTTP_TLS_OBSOLETE, /* 1.0 and 1.1 */
};

/* Everything is copied. */
struct http_call_options {
    const char *method;
    const char *url;
    const struct headers *headers; /* may be NULL */
    struct span body;              /* the absent span for none */
    uint64_t timeout_ms;           /* for the whole call; 0 for none */
    size_t max_reply_bytes;

    /* libcurl repeats a request when a reused connection dies unanswered. This forbids it. */
    bool at_most_once;

    /* Opens a connection of its own, since the server may be about to close any that is idle. */
    bool new_connection;

    /* The certificate to present, and a CA to trust beside the system's. Must outlive the call. */
    struct tls_files *tls;
    enum http_tls_versions tls_versions;

    /* Refuses to dial a link-local address, also one that a name resolves to: see address.h. */
    bool no_link_local;

    /* Optional: the head has arrived; and each piece of the body, as it comes. */
    void (*on_head)(void *arg, const struct http_reply *reply);
    void (*on_data)(void *arg, struct span bytes);

    /* Comes once unless the call is cancelled. The call is freed when this returns. */
    void (*on_end)(void *arg, const struct http_reply *reply);
    void *arg;
};

struct http_client *http_client_new(struct loop *loop);

/* Cancels the calls that are still open, and closes idle connections. */
void http_client_free(struct http_client *client);

/* Never fails at once: even a bad URL is reported through on_end. */
struct http_call *http_call_start(struct http_client *client,
                                  const struct http_call_options *options);

/* Stops reading the reply, or goes on. What has been read already is still delivered. */
void http_call_pause(struct http_call *call, bool paused);

/* Closes and frees a call, with no more callbacks. Accepts NULL, and does nothing inside on_end. */
void http_call_cancel(struct http_call *call);

#endif
