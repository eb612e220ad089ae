#include "src/net/http2/call.h"

#include <inttypes.h>

#include "src/base/version.h"
#include "src/net/http2/link.h"
#include "src/net/http_client_internal.h"
#include "src/net/url.h"

struct http2_call {
    struct http_client *client;
    struct http_call_options options; /* only its callbacks, files and numbers stay valid */
    char *method, *url, *host;
    struct headers headers;
    struct buf body;

    struct http_call *dial; /* until the connection is open */
    struct http2_link *link;
    struct http2_stream *stream; /* the link's */
    struct timer *deadline;
    struct http_reply reply;
    bool is_telling, is_cancelled;
};

static void destroy(struct http2_call *call)
{
    http_call_cancel(call->dial);
    if (call->stream && !call->stream->has_ended)
        http2_stream_reset(call->stream, NGHTTP2_CANCEL);
    http2_link_free(call->link);
    timer_free(call->deadline);
    headers_release(&call->headers);
    headers_release(&call->reply.headers);
    headers_release(&call->reply.trailers);
    buf_release(&call->body);
    buf_release(&call->reply.body);
    free(call->method);
    free(call->url);
    free(call->host);
    free(call);
}

void http2_call_cancel(struct http2_call *call)
{
    if (call && call->is_telling)
        call->is_cancelled = true;
    else if (call)
        destroy(call);
}

/* The reply's `error` has been set, unless it is complete. */
static void finish(struct http2_call *call, enum http_outcome outcome)
{
    bool was_sent = call->link && call->link->is_ready;
    call->reply.outcome = was_sent ? outcome : HTTP_UNREACHABLE;
    call->is_telling = true;
    call->options.on_end(call->options.arg, &call->reply);
    destroy(call);
}

static void on_deadline(void *arg)
{
    struct http2_call *call = arg;
    error_set(&call->reply.error, "timed out after %" PRIu64 " ms", call->options.timeout_ms);
    finish(call, HTTP_TIMED_OUT);
}

static void tell_progress(struct http2_call *call)
{
    const struct http_call_options *owner = &call->options;
    struct http2_stream *stream = call->stream;
    if (stream->has_head && !call->reply.status) {
        call->reply.status = stream->status;
        headers_add_all(&call->reply.headers, &stream->headers);
        if (owner->on_head)
            owner->on_head(owner->arg, &call->reply);
    }
    if (!owner->on_data)
        buf_add(&call->reply.body, buf_span(&stream->body));
    else if (stream->body.size && !call->is_cancelled)
        owner->on_data(owner->arg, buf_span(&stream->body));
    buf_truncate(&stream->body, 0);
}

static void finish_if_over(struct http2_call *call)
{
    const struct http2_stream *stream = call->stream;
    const struct http2_link *link = call->link;
    struct error *error = &call->reply.error;
    bool has_long_head = stream->head_bytes > HTTP2_MAX_HEAD_BYTES;
    if (has_long_head || stream->body_bytes > call->options.max_reply_bytes) {
        error_set(error, "the reply's %s is larger than the limit of %zu bytes",
                  has_long_head ? "head" : "body",
                  has_long_head ? HTTP2_MAX_HEAD_BYTES : call->options.max_reply_bytes);
        finish(call, HTTP_TOO_LARGE);
    } else if (stream->has_ended) {
        headers_add_all(&call->reply.trailers, &stream->trailers);
        finish(call, HTTP_COMPLETE);
    } else if (*link->trouble.message && (link->is_over || stream->is_closed)) {
        *error = link->trouble;
        if (link->is_ready && !link->has_heard)
            error_prefix(error, "no frame of HTTP/2 came");
        finish(call, link->has_heard ? HTTP_BROKEN : HTTP_UNREACHABLE);
    } else if (stream->is_closed) {
        error_set(error, "the stream was reset with %s",
                  nghttp2_http2_strerror(stream->close_code));
        finish(call, HTTP_BROKEN);
    }
}

static void on_news(void *arg)
{
    struct http2_call *call = arg;
    call->is_telling = true;
    tell_progress(call);
    call->is_telling = false;
    if (call->is_cancelled)
        destroy(call);
    else
        finish_if_over(call);
}

static bool is_https(const char *url)
{
    return span_is_ignoring_case(span_slice(span_of(url), 0, strlen("https:")), "https:");
}

static void add_tls(const struct http2_call *call, struct http2_link_options *link)
{
    static const char *const priorities[] = {
        [HTTP_TLS_USUAL] = TLS_PRIORITIES,
        [HTTP_TLS_1_3] = "NORMAL:-VERS-ALL:+VERS-TLS1.3",
        [HTTP_TLS_OBSOLETE] = "NORMAL:-VERS-ALL:+VERS-TLS1.1:+VERS-TLS1.0",
    };
    struct http_client *client = call->client;
    struct error never;
    if (!client->no_files)
        client->no_files = tls_files_new(NULL, NULL, NULL, &never);
    link->snapshot = tls_snapshot_take(call->options.tls ? call->options.tls : client->no_files);
    link->tls = tls_session_new(GNUTLS_CLIENT, priorities[call->options.tls_versions]);
    tls_snapshot_dial(link->snapshot, link->tls, call->host);
}

static void send_request(struct http2_call *call)
{
    struct url_slices url = url_slice(call->url);
    size_t at = span_find(url.authority, span_of("@"));
    char *authority = span_copy(span_from(url.authority, at == SPAN_NOT_FOUND ? 0 : at + 1));
    char *target = buf_format("%s%.*s%.*s", url.path.size ? "" : "/", SPAN_ARGS(url.path),
                              SPAN_ARGS(url.query));
    const char *scheme = is_https(call->url) ? "https" : "http";
    const char *pseudo[] = {":method", call->method, ":scheme", scheme, ":authority",
                            authority, ":path",      target,    NULL};
    call->stream = http2_stream_new(call->link);
    call->stream->queue = call->body;
    call->stream->then = HTTP2_THEN_END;
    call->body = (struct buf){0};
    http2_stream_send_head(call->stream, pseudo, &call->headers, true);
    free(target);
    free(authority);
}

static void on_dialled(void *arg, const struct http_reply *reply)
{
    struct http2_call *call = arg;
    struct http_call *dial = call->dial;
    call->dial = NULL;
    if (reply->outcome != HTTP_COMPLETE) {
        call->reply.error = reply->error;
        finish(call, HTTP_UNREACHABLE);
        return;
    }
    struct http2_link_options link = {
        .fd = http_call_take_socket(dial),
        .max_body_bytes = call->options.max_reply_bytes,
        .on_news = on_news,
        .arg = call,
    };
    if (is_https(call->url))
        add_tls(call, &link);
    call->link = http2_link_new(call->client->loop, &link);
    send_request(call);
}

struct http2_call *http2_call_start(struct http_client *client,
                                    const struct http_call_options *options)
{
    struct http2_call *call = mem_alloc(sizeof *call);
    *call = (struct http2_call){client, *options, mem_strdup(options->method),
                                mem_strdup(options->url), url_host(options->url)};
    if (options->headers)
        headers_add_all(&call->headers, options->headers);
    if (!headers_get(&call->headers, "User-Agent"))
        headers_add(&call->headers, "User-Agent", "assay/" ASSAY_VERSION);
    buf_add(&call->body, options->body);
    call->deadline = timer_new(client->loop, on_deadline, call);
    if (options->timeout_ms)
        timer_start(call->deadline, options->timeout_ms);
    call->dial = http_call_dial(client, &(struct http_call_options){
                                            .url = options->url,
                                            .no_link_local = options->no_link_local,
                                            .on_end = on_dialled,
                                            .arg = call,
                                        });
    return call;
}
