/* The streams of a link: the notes that libnghttp2's callbacks take, and what they are given. */
#include "src/net/http2/link.h"

/* What RFC 9113 counts for each field, beside its name and value. */
#define FIELD_OVERHEAD_BYTES 32

struct http2_stream *http2_stream_new(struct http2_link *link)
{
    struct http2_stream *stream = mem_alloc(sizeof *stream);
    stream->link = link;
    LIST_INSERT_HEAD(&link->streams, stream, siblings);
    return stream;
}

void http2_stream_free(struct http2_stream *stream)
{
    if (!stream)
        return;
    if (stream->link)
        LIST_REMOVE(stream, siblings);
    free(stream->method);
    free(stream->target);
    headers_release(&stream->headers);
    headers_release(&stream->trailers);
    headers_release(&stream->last_words);
    buf_release(&stream->body);
    buf_release(&stream->queue);
    free(stream);
}

/* Sending */

static nghttp2_nv field_of(const char *name, const char *value)
{
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value)};
}

/* A new list, which borrows the text. libnghttp2 copies it, and lowers the names. */
static nghttp2_nv *list_fields(const char *const *pseudo, const struct headers *headers,
                               size_t *count)
{
    nghttp2_nv *fields = NULL;
    for (*count = 0; pseudo && *pseudo; pseudo += 2) {
        fields = mem_grow(fields, *count, sizeof *fields);
        fields[(*count)++] = field_of(pseudo[0], pseudo[1]);
    }
    for (size_t i = 0; headers && i < headers->count; i++) {
        fields = mem_grow(fields, *count, sizeof *fields);
        fields[(*count)++] = field_of(headers->fields[i].name, headers->fields[i].value);
    }
    return fields;
}

static void send_trailers(const struct http2_stream *stream)
{
    size_t count;
    nghttp2_nv *fields = list_fields(NULL, &stream->last_words, &count);
    nghttp2_submit_trailer(stream->link->session, stream->id, fields, count);
    free(fields);
}

static ssize_t pull(nghttp2_session *session, int32_t id, uint8_t *out, size_t room,
                    uint32_t *flags, nghttp2_data_source *source, void *arg)
{
    struct http2_stream *stream = source->ptr;
    size_t left = stream->queue.size - stream->sent, size = left < room ? left : room;
    (void)session;
    (void)id;
    (void)arg;
    if (!left && stream->then != HTTP2_THEN_END) /* the second makes it send RST_STREAM */
        return stream->then == HTTP2_GOES_ON ? NGHTTP2_ERR_DEFERRED
                                             : NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
    memcpy(out, buf_text(&stream->queue) + stream->sent, size);
    stream->sent += size;
    if (stream->sent > stream->queue.size / 2) { /* so that the moving stays linear */
        buf_consume(&stream->queue, stream->sent);
        stream->sent = 0;
    }
    if (size == left && stream->then == HTTP2_THEN_END) {
        *flags |= NGHTTP2_DATA_FLAG_EOF;
        if (stream->last_words.count) {
            *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
            send_trailers(stream);
        }
    }
    return (ssize_t)size;
}

static bool is_open(const struct http2_stream *stream)
{
    return stream->link && !stream->is_closed;
}

void http2_stream_send_head(struct http2_stream *stream, const char *const *pseudo,
                            const struct headers *headers, bool has_body)
{
    if (!is_open(stream))
        return;
    nghttp2_session *session = stream->link->session;
    const nghttp2_data_provider body = {{.ptr = stream}, pull};
    size_t count;
    nghttp2_nv *fields = list_fields(pseudo, headers, &count);
    if (stream->link->options.is_server)
        nghttp2_submit_response(session, stream->id, fields, count, has_body ? &body : NULL);
    else
        stream->id =
            nghttp2_submit_request(session, NULL, fields, count, has_body ? &body : NULL, stream);
    free(fields);
    http2_link_wake(stream->link);
}

void http2_stream_resume(struct http2_stream *stream)
{
    if (!stream->link)
        return;
    nghttp2_session_resume_data(stream->link->session, stream->id);
    http2_link_wake(stream->link);
}

void http2_stream_reset(struct http2_stream *stream, uint32_t code)
{
    if (is_open(stream))
        nghttp2_submit_rst_stream(stream->link->session, 0, stream->id, code);
    if (stream->link)
        http2_link_wake(stream->link);
}

/* Receiving */

static int on_begin_headers(nghttp2_session *session, const nghttp2_frame *frame, void *arg)
{
    if (frame->hd.type == NGHTTP2_HEADERS && frame->headers.cat == NGHTTP2_HCAT_REQUEST) {
        struct http2_stream *stream = http2_stream_new(arg);
        stream->id = frame->hd.stream_id;
        nghttp2_session_set_stream_user_data(session, stream->id, stream);
    }
    return 0;
}

/* libnghttp2 ends each name and value with a NUL, and refuses a pseudo-field that comes twice. */
static int on_header(nghttp2_session *session, const nghttp2_frame *frame, const uint8_t *name,
                     size_t name_size, const uint8_t *value, size_t value_size, uint8_t flags,
                     void *arg)
{
    struct http2_stream *stream =
        nghttp2_session_get_stream_user_data(session, frame->hd.stream_id);
    struct span key = {(const char *)name, name_size}, text = {(const char *)value, value_size};
    int64_t status;
    (void)flags;
    (void)arg;
    if (!stream)
        return 0;
    stream->head_bytes += name_size + value_size + FIELD_OVERHEAD_BYTES;
    if (stream->head_bytes > HTTP2_MAX_HEAD_BYTES)
        return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
    if (span_is(key, ":method"))
        stream->method = span_copy(text);
    else if (span_is(key, ":path"))
        stream->target = span_copy(text);
    else if (span_is(key, ":status") && span_to_integer(text, &status))
        stream->status = (int)status;
    else
        headers_add(stream->has_head ? &stream->trailers : &stream->headers, key.data, text.data);
    return 0;
}

static int on_data(nghttp2_session *session, uint8_t flags, int32_t id, const uint8_t *bytes,
                   size_t size, void *arg)
{
    const struct http2_link *link = arg;
    struct http2_stream *stream = nghttp2_session_get_stream_user_data(session, id);
    (void)flags;
    if (stream && (stream->body_bytes += size) <= link->options.max_body_bytes)
        buf_add(&stream->body, (struct span){(const char *)bytes, size});
    return 0;
}

static void note_trouble(struct http2_link *link, const char *what, const char *why)
{
    if (!*link->trouble.message)
        error_set(&link->trouble, "%s: %s", what, why);
}

static int on_frame(nghttp2_session *session, const nghttp2_frame *frame, void *arg)
{
    struct http2_link *link = arg;
    struct http2_stream *stream =
        nghttp2_session_get_stream_user_data(session, frame->hd.stream_id);
    link->has_heard = true;
    if (frame->hd.type == NGHTTP2_GOAWAY && frame->goaway.error_code)
        note_trouble(link, "the peer sent GOAWAY",
                     nghttp2_http2_strerror(frame->goaway.error_code));
    if (!stream || (frame->hd.type != NGHTTP2_HEADERS && frame->hd.type != NGHTTP2_DATA))
        return 0;
    if (stream->status / 100 == 1) /* an interim reply; the real one follows */
        headers_release(&stream->headers);
    else
        stream->has_head = true;
    stream->has_ended = frame->hd.flags & NGHTTP2_FLAG_END_STREAM;
    return 0;
}

static int on_bad_frame(nghttp2_session *session, const nghttp2_frame *frame, int code, void *arg)
{
    (void)session;
    (void)frame;
    note_trouble(arg, "the peer broke the rules of HTTP/2", nghttp2_strerror(code));
    return 0;
}

/* libnghttp2 tells of some broken rules only by the GOAWAY that it sends. */
static int on_frame_sent(nghttp2_session *session, const nghttp2_frame *frame, void *arg)
{
    struct http2_link *link = arg;
    (void)session;
    if (frame->hd.type == NGHTTP2_GOAWAY && frame->goaway.error_code)
        note_trouble(link,
                     link->has_heard ? "the peer broke the rules of HTTP/2"
                                     : "the peer does not speak HTTP/2",
                     nghttp2_http2_strerror(frame->goaway.error_code));
    return 0;
}

static int on_close(nghttp2_session *session, int32_t id, uint32_t code, void *arg)
{
    struct http2_stream *stream = nghttp2_session_get_stream_user_data(session, id);
    (void)arg;
    if (stream) {
        stream->is_closed = true;
        stream->close_code = code;
        nghttp2_session_set_stream_user_data(session, id, NULL);
    }
    return 0;
}

void http2_stream_set_callbacks(nghttp2_session_callbacks *callbacks)
{
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_begin_headers);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(callbacks, on_bad_frame);
    nghttp2_session_callbacks_set_on_frame_send_callback(callbacks, on_frame_sent);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_close);
}
