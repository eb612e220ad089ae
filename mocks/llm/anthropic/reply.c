/* A scripted reply as a message, whole or in events. Its blocks are thinking, text and calls. */
#include "mocks/llm/anthropic/anthropic.h"

static const char *error_type(int status)
{
    static const struct {
        int status;
        const char *type;
    } types[] = {
        {401, "authentication_error"}, {402, "billing_error"},  {403, "permission_error"},
        {404, "not_found_error"},      {409, "conflict_error"}, {413, "request_too_large"},
        {429, "rate_limit_error"},     {504, "timeout_error"},  {529, "overloaded_error"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].status == status)
            return types[i].type;
    return status >= 500 ? "api_error" : "invalid_request_error";
}

void llm_anthropic_add_error(const struct llm_error *error, struct buf *out)
{
    llm_add_text(out,
                 "{\"type\":\"error\",\"error\":{\"type\":", span_of(error_type(error->status)));
    llm_add_text(out, ",\"message\":", error->message);
    buf_add_text(out, "}}");
}

/* Stops inside the list of blocks. */
static void add_opening(const struct llm_reply *reply, struct buf *out)
{
    llm_add_number(out, "{\"id\":\"msg_", (int64_t)reply->number);
    llm_add_text(out, "\",\"type\":\"message\",\"role\":\"assistant\",\"model\":",
                 jsonx_span(reply->conversation->model));
    buf_add_text(out, ",\"content\":[");
}

/* Anthropic counts what came from the cache apart from the rest. */
static void add_usage(const struct llm_reply *reply, int64_t output_tokens, struct buf *out)
{
    const struct llm_usage *usage = &reply->usage;
    if (!reply->has_usage)
        return;
    llm_add_number(out, ",\"usage\":{\"input_tokens\":",
                   usage->prompt > usage->cached ? usage->prompt - usage->cached : 0);
    llm_add_number(
        out, ",\"cache_creation_input_tokens\":0,\"cache_read_input_tokens\":", usage->cached);
    llm_add_number(out, ",\"output_tokens\":", output_tokens);
    buf_add_char(out, '}');
}

static void add_stop(const struct llm_reply *reply, struct buf *out)
{
    llm_add_text(out, "\"stop_reason\":", llm_reply_finish(reply, llm_anthropic_finishes));
    buf_add_text(out, ",\"stop_sequence\":null");
}

/* Stops before the input. */
static void add_call_opening(const struct llm_call *call, struct buf *out)
{
    llm_add_text(out, "{\"type\":\"tool_use\",\"id\":", buf_span(&call->id));
    llm_add_text(out, ",\"name\":", call->name);
    buf_add_text(out, ",\"input\":");
}

/* A text that is empty has no block, since Anthropic would refuse to take that back. */
void llm_anthropic_add_whole(const struct llm_reply *reply, struct buf *out)
{
    add_opening(reply, out);
    if (reply->whole_reasoning.size) {
        llm_add_text(out,
                     "{\"type\":\"thinking\",\"thinking\":", buf_span(&reply->whole_reasoning));
        buf_add_text(out, ",\"signature\":");
        llm_add_signature(out, buf_span(&reply->whole_reasoning));
        buf_add_char(out, '}');
    }
    if (reply->whole_text.size) {
        llm_add_comma(out);
        llm_add_text(out, "{\"type\":\"text\",\"text\":", buf_span(&reply->whole_text));
        buf_add_char(out, '}');
    }
    if (reply->then)
        return;
    for (size_t i = 0; i < reply->call_count; i++) {
        llm_add_comma(out);
        add_call_opening(&reply->calls[i], out);
        if (reply->calls[i].object)
            jsonx_write(out, reply->calls[i].object);
        else
            buf_add_text(out, "{}");
        buf_add_char(out, '}');
    }
    buf_add_text(out, "],");
    add_stop(reply, out);
    add_usage(reply, reply->usage.completion, out);
    buf_add_char(out, '}');
}

/* Events. A block is stopped only when what follows it begins, so a fault leaves it open. */

struct blocks {
    struct llm_stream *stream;
    int64_t count;
};

static void end(struct llm_stream *stream, const char *closing)
{
    buf_add_text(&stream->out, closing);
    llm_stream_end_event(stream);
}

static void begin_in_block(const struct blocks *blocks, const char *type)
{
    llm_stream_begin_typed_event(blocks->stream, type);
    llm_add_number(&blocks->stream->out, ",\"index\":", blocks->count - 1);
}

static void stop_block(const struct blocks *blocks)
{
    if (!blocks->count)
        return;
    begin_in_block(blocks, "content_block_stop");
    end(blocks->stream, "}");
}

/* The caller adds the empty block, and ends the event. */
static void start_block(struct blocks *blocks)
{
    stop_block(blocks);
    blocks->count++;
    begin_in_block(blocks, "content_block_start");
    buf_add_text(&blocks->stream->out, ",\"content_block\":");
}

static void send_deltas(const struct blocks *blocks, struct llm_deltas deltas, const char *opening)
{
    for (struct span delta; llm_stream_next_delta(blocks->stream, &deltas, &delta);) {
        begin_in_block(blocks, "content_block_delta");
        llm_add_text(&blocks->stream->out, opening, delta);
        end(blocks->stream, "}}");
    }
}

static void send_blocks(struct blocks *blocks)
{
    struct llm_stream *stream = blocks->stream;
    const struct llm_reply *reply = stream->reply;
    if (reply->whole_reasoning.size) {
        start_block(blocks);
        end(stream, "{\"type\":\"thinking\",\"thinking\":\"\",\"signature\":\"\"}}");
    }
    send_deltas(blocks, (struct llm_deltas){reply->reasoning},
                ",\"delta\":{\"type\":\"thinking_delta\",\"thinking\":");
    if (reply->whole_reasoning.size) {
        begin_in_block(blocks, "content_block_delta");
        buf_add_text(&stream->out, ",\"delta\":{\"type\":\"signature_delta\",\"signature\":");
        llm_add_signature(&stream->out, buf_span(&reply->whole_reasoning));
        end(stream, "}}");
    }
    if (reply->whole_text.size) {
        start_block(blocks);
        end(stream, "{\"type\":\"text\",\"text\":\"\"}}");
    }
    send_deltas(blocks, (struct llm_deltas){reply->text},
                ",\"delta\":{\"type\":\"text_delta\",\"text\":");
    for (size_t i = 0; i < reply->call_count; i++) {
        start_block(blocks);
        add_call_opening(&reply->calls[i], &stream->out);
        end(stream, "{}}}");
        send_deltas(blocks, (struct llm_deltas){.rest = buf_span(&reply->calls[i].arguments)},
                    ",\"delta\":{\"type\":\"input_json_delta\",\"partial_json\":");
    }
}

void llm_anthropic_send_events(struct llm_stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    llm_stream_begin_typed_event(stream, "message_start");
    buf_add_text(&stream->out, ",\"message\":");
    add_opening(reply, &stream->out);
    buf_add_text(&stream->out, "],\"stop_reason\":null,\"stop_sequence\":null");
    add_usage(reply, 0, &stream->out);
    end(stream, "}}");
    llm_stream_begin_typed_event(stream, "ping");
    end(stream, "}");

    struct blocks blocks = {stream};
    send_blocks(&blocks);
    if (!llm_stream_may_finish(stream))
        return;
    stop_block(&blocks);
    llm_stream_begin_typed_event(stream, "message_delta");
    buf_add_text(&stream->out, ",\"delta\":{");
    add_stop(reply, &stream->out);
    buf_add_char(&stream->out, '}');
    add_usage(reply, reply->usage.completion, &stream->out);
    end(stream, "}");
    llm_stream_begin_typed_event(stream, "message_stop");
    end(stream, "}");
}

void llm_anthropic_send_error_event(struct llm_stream *stream, const struct llm_error *error)
{
    llm_stream_begin_event(stream, "error");
    llm_anthropic_add_error(error, &stream->out);
    llm_stream_end_event(stream);
}
