/* Shared by http_client.c, which drives libcurl, and http_call.c, which is one transfer. */
#ifndef NET_HTTP_CLIENT_INTERNAL_H
#define NET_HTTP_CLIENT_INTERNAL_H

#include <curl/curl.h>
#include <sys/queue.h>

#include "src/net/http_client.h"
#include "src/net/loop_internal.h"

struct http_client {
    struct loop *loop;
    CURLM *multi;
    struct timer *timer;
    char *no_proxy;
    struct tls_files *no_files; /* keeps the system's roots for HTTP/2; made on first use */
    struct fd_watch **watches;  /* by descriptor */
    size_t watch_count;
    LIST_HEAD(, http_call) calls;
    TAILQ_HEAD(, http_call) news; /* calls with something to tell their owners */
    struct http_call *telling;    /* the call whose owner is being told */
    bool closing;                 /* freed from a callback */
};

/* libcurl's callbacks only take notes here; the owner is told after libcurl has returned. */
struct http_call {
    struct http_client *client;
    struct http_call_options options; /* only its callbacks and numbers stay valid */
    CURL *easy;                       /* NULL once the transfer is over */
    struct curl_slist *request_headers;
    char curl_error[CURL_ERROR_SIZE];
    LIST_ENTRY(http_call) link;
    TAILQ_ENTRY(http_call) news_link;

    struct http_reply reply;
    int attempts; /* times that libcurl was about to send the request */
    size_t head_bytes, body_bytes;
    bool too_large, met_link_local, lacked_descriptor;

    bool only_dials;
    int socket; /* what that gave, until it is taken; else -1 */

    bool has_news, head_told, cancelled;
    struct buf pieces; /* for on_data: each a size_t and then that many bytes */
};

/*
 * A call that only opens a TCP connection to the URL's host and port, through any proxy. If it ends
 * as complete, its on_end may take the socket.
 */
struct http_call *http_call_dial(struct http_client *client,
                                 const struct http_call_options *options);
int http_call_take_socket(struct http_call *call);

/* Notes how the transfer ended, and lets go of libcurl's handle. */
void http_call_finish(struct http_call *call, CURLcode code);

/* Takes the call off the list of news and runs its callbacks. This may free it. */
void http_call_tell(struct http_call *call);

#endif
