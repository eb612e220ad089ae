/* A scripted reply as chunks. */
#include "mocks/llm/chat/chat.h"

/* Interleaving needs several pieces to a call, even where the reply does not say how long. */
#define INTERLEAVED_CHARS_PER_DELTA 4

#define NO_FINISH ((struct span){0})

static bool sends_usage(const struct llm_reply *reply)
{
    return reply->has_usage && (reply->openrouter || reply->conversation->wants_usage);
}

static void begin_chunk(struct llm_stream *stream)
{
    llm_stream_begin_event(stream, NULL);
    buf_add(&stream->out, buf_span(&stream->opening));
}

/* The caller adds the delta's members between this and end_delta. */
static void begin_delta(struct llm_stream *stream)
{
    begin_chunk(stream);
    buf_add_text(&stream->out, ",\"choices\":[{\"index\":0,\"delta\":{");
}

static void end_choices(struct llm_stream *stream, struct span finish)
{
    buf_add_char(&stream->out, '}');
    llm_chat_add_finish(stream->reply, finish, &stream->out);
    buf_add_text(&stream->out, "}]");
}

static void end_delta(struct llm_stream *stream, struct span finish)
{
    end_choices(stream, finish);
    bool usage_to_come = !stream->reply->openrouter && sends_usage(stream->reply);
    buf_add_text(&stream->out, usage_to_come ? ",\"usage\":null}" : "}");
    llm_stream_end_event(stream);
}

/* Text */

static void send_role(struct llm_stream *stream)
{
    bool only_calls = stream->reply->call_count && !stream->reply->text;
    begin_delta(stream);
    buf_add_text(&stream->out, "\"role\":\"assistant\",\"content\":");
    buf_add_text(&stream->out, only_calls ? "null" : "\"\"");
    end_delta(stream, NO_FINISH);
}

static void send_text(struct llm_stream *stream, const char *member, const json_t *pieces)
{
    struct llm_deltas deltas = {pieces};
    for (struct span delta; llm_stream_next_delta(stream, &deltas, &delta);) {
        begin_delta(stream);
        buf_add_text(&stream->out, member);
        jsonx_write_string(&stream->out, delta);
        end_delta(stream, NO_FINISH);
    }
}

/* Tool calls */

static void begin_call_delta(struct llm_stream *stream, size_t index)
{
    unsigned quirks = stream->reply->quirks;
    begin_delta(stream);
    buf_add_text(&stream->out, "\"tool_calls\":[{");
    if (!(quirks & LLM_QUIRK_NO_INDEX))
        buf_printf(&stream->out, "\"index\":%zu,", quirks & LLM_QUIRK_INDEX_ZERO ? 0 : index);
}

static void send_call_head(struct llm_stream *stream, size_t index, struct span arguments)
{
    begin_call_delta(stream, index);
    llm_chat_add_call(&stream->reply->calls[index], arguments, &stream->out);
    buf_add_text(&stream->out, "}]");
    end_delta(stream, NO_FINISH);
}

static void send_arguments(struct llm_stream *stream, size_t index, struct span piece)
{
    begin_call_delta(stream, index);
    buf_add_text(&stream->out, stream->reply->calls[index].takes_text
                                   ? "\"custom\":{\"input\":"
                                   : "\"function\":{\"arguments\":");
    jsonx_write_string(&stream->out, piece);
    buf_add_text(&stream->out, "}}]");
    end_delta(stream, NO_FINISH);
}

static void send_call_tail(struct llm_stream *stream, size_t index)
{
    if (stream->reply->quirks & LLM_QUIRK_TRAILING_SPACE)
        send_arguments(stream, index, span_of(" "));
}

static void send_calls_in_turn(struct llm_stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    for (size_t i = 0; i < reply->call_count; i++) {
        struct span rest = buf_span(&reply->calls[i].arguments);
        send_call_head(stream, i,
                       llm_take_chars(&rest, reply->quirks & LLM_QUIRK_WHOLE ? SIZE_MAX : 0));
        while (rest.size)
            send_arguments(stream, i, llm_take_chars(&rest, reply->chars_per_delta));
        send_call_tail(stream, i);
    }
}

static void send_calls_interleaved(struct llm_stream *stream)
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
            send_arguments(stream, calls[i].index, llm_take_chars(&calls[i].rest, chars));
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
static void send_usage(struct llm_stream *stream)
{
    if (stream->reply->openrouter) {
        begin_delta(stream);
        buf_add_text(&stream->out, "\"content\":\"\"");
        end_choices(stream, NO_FINISH);
    } else {
        begin_chunk(stream);
        buf_add_text(&stream->out, ",\"choices\":[]");
    }
    llm_chat_add_usage(stream->reply, &stream->out);
    buf_add_char(&stream->out, '}');
    llm_stream_end_event(stream);
}

static void send_finish(struct llm_stream *stream)
{
    begin_delta(stream);
    end_delta(stream, stream->reply->finish);
    if (sends_usage(stream->reply))
        send_usage(stream);
    llm_stream_begin_event(stream, NULL);
    buf_add_text(&stream->out, "[DONE]");
    llm_stream_end_event(stream);
}

void llm_chat_send_error_event(struct llm_stream *stream, const struct llm_error *error)
{
    struct span fault = span_of(stream->reply->then);
    if (span_is(fault, "error")) {
        begin_delta(stream);
        buf_add_text(&stream->out, "\"content\":\"\"");
        end_choices(stream, span_of("error"));
        buf_add_char(&stream->out, ',');
        llm_openai_add_error_member(error, &stream->out);
        buf_add_char(&stream->out, '}');
    } else {
        llm_stream_begin_event(stream, span_is(fault, "error-event") ? "error" : NULL);
        llm_openai_add_error(error, &stream->out);
    }
    llm_stream_end_event(stream);
}

void llm_chat_send_events(struct llm_stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    llm_chat_add_opening(reply, "chat.completion.chunk", &stream->opening);
    send_role(stream);
    send_text(stream, llm_chat_reasoning_member(reply), reply->reasoning);
    send_text(stream, "\"content\":", reply->text);
    if (reply->call_count && reply->quirks & LLM_QUIRK_INTERLEAVED)
        send_calls_interleaved(stream);
    else
        send_calls_in_turn(stream);
    if (llm_stream_may_finish(stream))
        send_finish(stream);
}
