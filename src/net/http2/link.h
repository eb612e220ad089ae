/*
 * One HTTP/2 connection, at either end: a socket, perhaps TLS, and libnghttp2. This is what
 * server.c and call.c share.
 *
 * libnghttp2's callbacks only take notes in the streams. The owner is told afterwards, by one call
 * that ends the link's turn, and so it may do anything then, even free the link.
 */
#ifndef NET_HTTP2_LINK_H
#define NET_HTTP2_LINK_H

#include <nghttp2/nghttp2.h>
#include <sys/queue.h>

#include "src/net/headers.h"
#include "src/net/loop_internal.h"
#include "src/net/tls_internal.h"

#define HTTP2_MAX_HEAD_BYTES (256 * 1024) /* of a stream's headers and trailers together */
#define HTTP2_MAX_STREAMS 1024            /* that a client may have open on one connection */

struct http2_stream {
    struct http2_link *link; /* NULL once the link is freed */
    LIST_ENTRY(http2_stream) siblings;
    int32_t id;
    void *owner;

    /* What has come. The owner may take any of it. */
    char *method, *target;
    int status;
    struct headers headers, trailers;
    struct buf body;
    size_t head_bytes, body_bytes; /* all that came: what is past a limit is not kept */
    bool has_head, has_ended;
    bool is_closed;      /* libnghttp2 is done with it */
    uint32_t close_code; /* and why */

    /* What is to go. The first `sent` bytes of the queue are out. */
    struct buf queue;
    size_t sent;
    enum {
        HTTP2_GOES_ON,
        HTTP2_THEN_END,
        HTTP2_THEN_RESET,
    } then;
    struct headers last_words; /* the trailers, if it ends with any */
};

struct http2_link_options {
    int fd; /* connected; the link takes it */
    bool is_server;
    gnutls_session_t tls;          /* NULL for none; taken, with `snapshot` */
    struct tls_snapshot *snapshot; /* which has its credentials */
    size_t max_body_bytes;
    loop_callback *on_news;
    void *arg;
};

struct http2_link {
    struct http2_link_options options;
    nghttp2_session *session;
    struct fd_watch *watch;
    struct timer *next_turn;
    struct buf unsent;
    LIST_HEAD(, http2_stream) streams;
    bool is_ready;        /* any TLS handshake is over */
    bool has_heard;       /* the peer's settings have come, so it does speak HTTP/2 */
    bool is_over;         /* nothing more will come or go */
    struct error trouble; /* the first thing that went wrong; else empty */
};

struct http2_link *http2_link_new(struct loop *loop, const struct http2_link_options *options);

/* Sends what can be sent at once, and frees the streams that have no owner. */
void http2_link_free(struct http2_link *link);

/* Asks for a turn, in which what has been submitted is sent. */
void http2_link_wake(struct http2_link *link);

/* stream.c */

void http2_stream_set_callbacks(nghttp2_session_callbacks *callbacks);
struct http2_stream *http2_stream_new(struct http2_link *link);

/* It must be closed, or have no link. */
void http2_stream_free(struct http2_stream *stream);

/* `pseudo` is names and values in turn, and then NULL. The queue follows, if it `has_body`. */
void http2_stream_send_head(struct http2_stream *stream, const char *const *pseudo,
                            const struct headers *headers, bool has_body);

/* After a change to what is to go. */
void http2_stream_resume(struct http2_stream *stream);
void http2_stream_reset(struct http2_stream *stream, uint32_t code);

#endif
