/* A scripted reply as server-sent events. Events with no wait between them share a write. */
#include "mocks/llm/reply.h"

#include "src/base/utf8.h"

/* Interleaving needs several pieces to a call, even where the reply does not say how long. */
#define INTERLEAVED_CHARS_PER_DELTA 4

#define USUAL_OPENING_BYTES 256
#define USUAL_STREAM_BYTES 4096

#define NO_FINISH ((struct span){0})

struct stream {
    const struct llm_reply *reply;
    struct mock_exchange *exchange;
    const char *line_end;
    bool comments;
    bool sends_usage;
    struct buf opening; /* what every chunk starts with */
    struct buf out;     /* not yet written */
};

static void flush(struct stream *stream)
{
    llm_reply_write(stream->reply, stream->exchange, buf_span(&stream->out));
    buf_truncate(&stream->out, 0);
}

static void end_event(struct stream *stream)
{
    buf_add_text(&stream->out, stream->line_end);
    buf_add_text(&stream->out, stream->line_end);
}

/* `name` may be NULL. */
static void begin_event(struct stream *stream, const char *name)
{
    if (stream->comments) {
        buf_add_text(&stream->out,
                     stream->reply->openrouter ? ": OPENROUTER PROCESSING" : ": wait");
        end_event(stream);
    }
    if (name)
        buf_printf(&stream->out, "event: %s%s", name, stream->line_end);
    buf_add_text(&stream->out, "data: ");
}

static void begin_chunk(struct stream *stream)
{
    begin_event(stream, NULL);
    buf_add(&stream->out, buf_span(&stream->opening));
}

/* The caller adds the delta's members between this and end_delta. */
static void begin_delta(struct stream *stream)
{
    begin_chunk(stream);
    buf_add_text(&stream->out, ",\"choices\":[{\"index\":0,\"delta\":{");
}

static void end_choices(struct stream *stream, struct span finish)
{
    buf_add_char(&stream->out, '}');
    llm_reply_add_finish(stream->reply, finish, &stream->out);
    buf_add_text(&stream->out, "}]");
}

static void end_delta(struct stream *stream, struct span finish)
{
    end_choices(stream, finish);
    bool usage_to_come = stream->sends_usage && !stream->reply->openrouter;
    buf_add_text(&stream->out, usage_to_come ? ",\"usage\":null}" : "}");
    end_event(stream);
}

static struct span take_chars(struct span *text, size_t count)
{
    struct span taken = count >= text->size ? *text : utf8_first(*text, count);
    *text = span_from(*text, taken.size);
    return taken;
}

/* Text */

static void send_role(struct stream *stream)
{
    bool only_calls = stream->reply->call_count && !stream->reply->text;
    begin_delta(stream);
    buf_add_text(&stream->out, "\"role\":\"assistant\",\"content\":");
    buf_add_text(&stream->out, only_calls ? "null" : "\"\"");
    end_delta(stream, NO_FINISH);
}

static void send_piece(struct stream *stream, const json_t *piece)
{
    if (json_is_object(piece)) {
        flush(stream);
        mock_exchange_wait_for(stream->exchange, json_object_get(piece, "wait_for"));
    }
    for (struct span rest = jsonx_span(piece); rest.size;) {
        begin_delta(stream);
        buf_add_text(&stream->out, "\"content\":");
        jsonx_write_string(&stream->out, take_chars(&rest, stream->reply->chars_per_delta));
        end_delta(stream, NO_FINISH);
    }
}

/* Tool calls */

static void begin_call_delta(struct stream *stream, size_t index)
{
    unsigned quirks = stream->reply->quirks;
    begin_delta(stream);
    buf_add_text(&stream->out, "\"tool_calls\":[{");
    if (!(quirks & LLM_QUIRK_NO_INDEX))
        buf_printf(&stream->out, "\"index\":%zu,", quirks & LLM_QUIRK_INDEX_ZERO ? 0 : index);
}

static void send_call_head(struct stream *stream, size_t index, struct span arguments)
{
    begin_call_delta(stream, index);
    llm_reply_add_call(&stream->reply->calls[index], arguments, &stream->out);
    buf_add_text(&stream->out, "}]");
    end_delta(stream, NO_FINISH);
}

static void send_arguments(struct stream *stream, size_t index, struct span piece)
{
    begin_call_delta(stream, index);
    buf_add_text(&stream->out, "\"function\":{\"arguments\":");
    jsonx_write_string(&stream->out, piece);
    buf_add_text(&stream->out, "}}]");
    end_delta(stream, NO_FINISH);
}

static void send_call_tail(struct stream *stream, size_t index)
{
    if (stream->reply->quirks & LLM_QUIRK_TRAILING_SPACE)
        send_arguments(stream, index, span_of(" "));
}

static void send_calls_in_turn(struct stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    for (size_t i = 0; i < reply->call_count; i++) {
        struct span rest = buf_span(&reply->calls[i].arguments);
        send_call_head(stream, i,
                       take_chars(&rest, reply->quirks & LLM_QUIRK_WHOLE ? SIZE_MAX : 0));
        while (rest.size)
            send_arguments(stream, i, take_chars(&rest, reply->chars_per_delta));
        send_call_tail(stream, i);
    }
}

static void send_calls_interleaved(struct stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    size_t chars =
        reply->chars_per_delta == SIZE_MAX ? INTERLEAVED_CHARS_PER_DELTA : reply->chars_per_delta;
    struct unfinished {
        size_t index;
        struct span rest;
    } *calls = mem_resize(NULL, reply->call_count, sizeof *calls);

    for (size_t i = 0; i < reply->call_count; i++) {
        calls[i] = (struct unfinished){i, buf_span(&reply->calls[i].arguments)};
        send_call_head(stream, i, span_of(""));
    }
    for (size_t count = reply->call_count, kept; count; count = kept) {
        kept = 0;
        for (size_t i = 0; i < count; i++) {
            send_arguments(stream, calls[i].index, take_chars(&calls[i].rest, chars));
            if (calls[i].rest.size)
                calls[kept++] = calls[i];
            else
                send_call_tail(stream, calls[i].index);
        }
    }
    free(calls);
}

/* Endings */

/* OpenAI's usage chunk has no choices; OpenRouter's has one that says nothing. */
static void send_usage(struct stream *stream)
{
    if (stream->reply->openrouter) {
        begin_delta(stream);
        buf_add_text(&stream->out, "\"content\":\"\"");
        end_choices(stream, NO_FINISH);
    } else {
        begin_chunk(stream);
        buf_add_text(&stream->out, ",\"choices\":[]");
    }
    llm_reply_add_usage(stream->reply, &stream->out);
    buf_add_char(&stream->out, '}');
    end_event(stream);
}

static void send_finish(struct stream *stream)
{
    begin_delta(stream);
    end_delta(stream, stream->reply->finish);
    if (stream->sends_usage)
        send_usage(stream);
    begin_event(stream, NULL);
    buf_add_text(&stream->out, "[DONE]");
    end_event(stream);
}

static void end_with_error(struct stream *stream)
{
    llm_reply_add_error(stream->reply, 502, &stream->out);
    buf_add_char(&stream->out, '}');
    end_event(stream);
}

/* The faults that are not named here send nothing: they are ways for the body to stop. */
static void send_fault(struct stream *stream, struct span fault)
{
    if (span_is(fault, "error")) {
        begin_delta(stream);
        buf_add_text(&stream->out, "\"content\":\"\"");
        end_choices(stream, span_of("error"));
        buf_add_char(&stream->out, ',');
        end_with_error(stream);
    } else if (span_is(fault, "bare-error") || span_is(fault, "error-event")) {
        begin_event(stream, span_is(fault, "error-event") ? "error" : NULL);
        buf_add_char(&stream->out, '{');
        end_with_error(stream);
    } else if (span_is(fault, "garbage")) {
        begin_event(stream, NULL);
        buf_add_text(&stream->out, "{this is not JSON");
        end_event(stream);
    }
}

void llm_send_stream(const struct llm_reply *reply, struct mock_exchange *exchange,
                     uint64_t pace_ms)
{
    struct stream stream = {
        .reply = reply,
        .exchange = exchange,
        .line_end = json_is_true(json_object_get(reply->spec, "crlf")) ? "\r\n" : "\n",
        .comments = json_is_true(json_object_get(reply->spec, "comments")),
        .sends_usage = llm_reply_has_usage(reply) && (reply->openrouter || reply->usage_requested),
    };
    buf_reserve(&stream.opening, USUAL_OPENING_BYTES);
    buf_reserve(&stream.out, USUAL_STREAM_BYTES);
    llm_reply_add_opening(reply, "chat.completion.chunk", &stream.opening);
    mock_exchange_begin(exchange, 200, "text/event-stream");
    send_role(&stream);
    for (size_t i = 0; i < llm_piece_count(reply->text); i++)
        send_piece(&stream, llm_piece_at(reply->text, i));
    if (reply->call_count && reply->quirks & LLM_QUIRK_INTERLEAVED)
        send_calls_interleaved(&stream);
    else
        send_calls_in_turn(&stream);
    if (pace_ms) {
        flush(&stream);
        mock_exchange_pause(exchange, pace_ms);
    }
    if (reply->then)
        send_fault(&stream, span_of(reply->then));
    else
        send_finish(&stream);
    flush(&stream);
    mock_exchange_end(exchange, mock_exchange_ending_named(reply->then));
    buf_release(&stream.opening);
    buf_release(&stream.out);
}
