#include "src/gateway/stream.h"

#include "src/proto/sse.h"

struct stream {
    const struct config *config;
    struct http_exchange *exchange; /* NULL once the client has been dropped */
    struct timer *timer;            /* sends the next keep-alive, or reports the drop */
    loop_callback *gone;
    void *arg;
};

static void report_gone(void *arg)
{
    struct stream *stream = arg;
    loop_callback *gone = stream->gone;
    stream->gone = NULL;
    if (gone)
        gone(stream->arg);
}

static void on_timer(void *arg)
{
    struct stream *stream = arg;
    if (stream->exchange)
        stream_write(stream, span_of(": keep-alive\n\n"));
    else
        report_gone(stream);
}

struct stream *stream_begin(struct loop *loop, const struct config *config,
                            struct http_exchange *exchange, loop_callback *gone, void *arg)
{
    struct stream *stream = mem_alloc(sizeof *stream);
    *stream = (struct stream){config, exchange, timer_new(loop, on_timer, stream), gone, arg};
    http_on_client_gone(exchange, report_gone, stream);
    http_add_header(exchange, "Cache-Control", "no-cache");
    http_add_header(exchange, "X-Accel-Buffering", "no"); /* or nginx holds frames back */
    http_stream_begin(exchange, 200, "text/event-stream");
    timer_start(stream->timer, config->keep_alive_ms);
    return stream;
}

static void drop_client(struct stream *stream)
{
    http_abort(stream->exchange, HTTP_ABORT_NOW);
    stream->exchange = NULL;
    timer_start(stream->timer, 0);
}

void stream_write(struct stream *stream, struct span frames)
{
    if (!stream->exchange)
        return;
    /* Only what came before counts, so that one large frame is not held against its reader. */
    if (http_stream_backlog(stream->exchange) > stream->config->max_unread_bytes) {
        drop_client(stream);
        return;
    }
    http_stream_write(stream->exchange, frames);
    timer_start(stream->timer, stream->config->keep_alive_ms);
}

void stream_event(struct stream *stream, const char *name, json_t *data)
{
    struct buf frame = {0};
    sse_write(&frame, name, data);
    stream_write(stream, buf_span(&frame));
    buf_release(&frame);
    json_decref(data);
}

bool stream_was_dropped(const struct stream *stream)
{
    return !stream->exchange;
}

void stream_end(struct stream *stream)
{
    if (!stream)
        return;
    if (stream->exchange)
        http_stream_end(stream->exchange);
    timer_free(stream->timer);
    free(stream);
}
