#include "mocks/llm/stream.h"

#include "mocks/llm/api.h"

#define USUAL_OPENING_BYTES 256
#define USUAL_STREAM_BYTES 4096

void llm_stream_flush(struct llm_stream *stream)
{
    llm_reply_write(stream->reply, stream->exchange, buf_span(&stream->out));
    buf_truncate(&stream->out, 0);
}

static void add_blank_line(struct llm_stream *stream)
{
    buf_add_text(&stream->out, stream->line_end);
    buf_add_text(&stream->out, stream->line_end);
}

void llm_stream_begin_event(struct llm_stream *stream, const char *name)
{
    stream->event_start = stream->out.size;
    if (stream->is_list) {
        buf_add_char(&stream->out, stream->events ? ',' : '[');
        return;
    }
    if (stream->comments) {
        buf_add_text(&stream->out,
                     stream->reply->openrouter ? ": OPENROUTER PROCESSING" : ": wait");
        add_blank_line(stream);
    }
    if (name) {
        buf_add_text(&stream->out, "event: ");
        buf_add_text(&stream->out, name);
        buf_add_text(&stream->out, stream->line_end);
    }
    buf_add_text(&stream->out, "data: ");
}

void llm_stream_begin_typed_event(struct llm_stream *stream, const char *name)
{
    llm_stream_begin_event(stream, name);
    llm_add_text(&stream->out, "{\"type\":", span_of(name));
}

void llm_stream_end_event(struct llm_stream *stream)
{
    if (stream->events == stream->max_events) {
        buf_truncate(&stream->out, stream->event_start);
        stream->has_dropped = true;
        return;
    }
    add_blank_line(stream);
    stream->events++;
}

bool llm_stream_next_delta(struct llm_stream *stream, struct llm_deltas *deltas, struct span *delta)
{
    while (!deltas->rest.size && deltas->next < llm_piece_count(deltas->pieces)) {
        const json_t *piece = llm_piece_at(deltas->pieces, deltas->next++);
        if (json_is_object(piece) && !stream->has_dropped) {
            llm_stream_flush(stream);
            mock_exchange_wait_for(stream->exchange, json_object_get(piece, "wait_for"));
        }
        deltas->rest = jsonx_span(piece);
    }
    *delta = llm_take_chars(&deltas->rest, stream->reply->chars_per_delta);
    return delta->size > 0;
}

bool llm_stream_may_finish(struct llm_stream *stream)
{
    if (stream->pace_ms) {
        llm_stream_flush(stream);
        mock_exchange_pause(stream->exchange, stream->pace_ms);
    }
    return !stream->reply->then || stream->max_events != SIZE_MAX;
}

/* The faults that are not named here send nothing: they are ways for the body to stop. */
static void send_fault(struct llm_stream *stream, struct span fault)
{
    stream->max_events = SIZE_MAX;
    if (llm_reply_fails(stream->reply)) {
        struct llm_error error = llm_reply_late_error(stream->reply);
        stream->reply->conversation->api->send_error_event(stream, &error);
    } else if (span_is(fault, "garbage")) {
        llm_stream_begin_event(stream, NULL);
        buf_add_text(&stream->out, LLM_GARBAGE);
        llm_stream_end_event(stream);
    }
}

void llm_stream_send(const struct llm_reply *reply, struct mock_exchange *exchange,
                     uint64_t pace_ms)
{
    int64_t after_events = jsonx_integer(reply->spec, "after_events", -1);
    struct llm_stream stream = {
        .reply = reply,
        .exchange = exchange,
        .pace_ms = pace_ms,
        .line_end = json_is_true(json_object_get(reply->spec, "crlf")) ? "\r\n" : "\n",
        .comments = json_is_true(json_object_get(reply->spec, "comments")),
        .is_list = reply->conversation->streams_a_list,
        .max_events = after_events < 0 ? SIZE_MAX : (size_t)after_events,
    };
    buf_reserve(&stream.opening, USUAL_OPENING_BYTES);
    buf_reserve(&stream.out, USUAL_STREAM_BYTES);
    mock_exchange_begin(exchange, 200, stream.is_list ? "application/json" : "text/event-stream");
    reply->conversation->api->send_events(&stream);
    send_fault(&stream, span_of(reply->then));
    if (stream.is_list && (!reply->then || llm_reply_fails(reply)))
        buf_add_char(&stream.out, ']');
    llm_stream_flush(&stream);
    mock_exchange_end(exchange, mock_exchange_ending_named(reply->then));
    buf_release(&stream.opening);
    buf_release(&stream.out);
}
