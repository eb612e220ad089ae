/*
 * A scripted reply as a response, whole or in chunks that are each a response too. Its parts are
 * thoughts, text and calls. The calls come in one piece.
 */
#include "mocks/llm/gemini/gemini.h"

static const char *status_name(int status)
{
    static const struct {
        int status;
        const char *name;
    } names[] = {
        {401, "UNAUTHENTICATED"}, {403, "PERMISSION_DENIED"},  {404, "NOT_FOUND"},
        {409, "ABORTED"},         {429, "RESOURCE_EXHAUSTED"}, {499, "CANCELLED"},
        {501, "UNIMPLEMENTED"},   {503, "UNAVAILABLE"},        {504, "DEADLINE_EXCEEDED"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].status == status)
            return names[i].name;
    return status >= 500 ? "INTERNAL" : "INVALID_ARGUMENT";
}

void llm_gemini_add_error(const struct llm_error *error, struct buf *out)
{
    llm_add_number(out, "{\"error\":{\"code\":", error->status);
    llm_add_text(out, ",\"message\":", error->message);
    llm_add_text(out, ",\"status\":", span_of(status_name(error->status)));
    buf_add_text(out, "}}");
}

/* Gemini sends no call whose arguments are not an object, and says so in its finish. */
static bool is_malformed(const struct llm_reply *reply)
{
    for (size_t i = 0; i < reply->call_count; i++)
        if (!reply->calls[i].object)
            return true;
    return false;
}

static bool has_calls(const struct llm_reply *reply)
{
    return reply->call_count && !is_malformed(reply);
}

/* Stops inside the list of parts. */
static void add_opening(struct buf *out)
{
    buf_add_text(out, "{\"candidates\":[{\"content\":{\"role\":\"model\",\"parts\":[");
}

static void add_text(struct span text, bool is_thought, struct buf *out)
{
    llm_add_comma(out);
    llm_add_text(out, "{\"text\":", text);
    buf_add_text(out, is_thought ? ",\"thought\":true}" : "}");
}

/* Of parallel calls only the first is signed. */
static void add_calls(const struct llm_reply *reply, struct buf *out)
{
    for (size_t i = 0; i < reply->call_count; i++) {
        const struct llm_call *call = &reply->calls[i];
        llm_add_comma(out);
        llm_add_text(out, "{\"functionCall\":{\"name\":", call->name);
        if (call->id.size)
            llm_add_text(out, ",\"id\":", buf_span(&call->id));
        buf_add_text(out, ",\"args\":");
        jsonx_write(out, call->object);
        buf_add_char(out, '}');
        if (i == 0) {
            buf_add_text(out, ",\"thoughtSignature\":");
            llm_add_signature(out, buf_span(&reply->whole_reasoning));
        }
        buf_add_char(out, '}');
    }
}

static void add_closing(const struct llm_reply *reply, bool is_last, struct buf *out)
{
    const struct llm_usage *usage = &reply->usage;
    buf_add_text(out, "]}");
    if (is_last)
        llm_add_text(out, ",\"finishReason\":",
                     is_malformed(reply) ? span_of("MALFORMED_FUNCTION_CALL")
                                         : llm_reply_finish(reply, llm_gemini_finishes));
    buf_add_text(out, ",\"index\":0}]");
    if (is_last && reply->has_usage) {
        llm_add_number(out, ",\"usageMetadata\":{\"promptTokenCount\":", usage->prompt);
        llm_add_number(out, ",\"candidatesTokenCount\":", usage->completion);
        llm_add_number(out, ",\"totalTokenCount\":", usage->prompt + usage->completion);
        if (usage->cached)
            llm_add_number(out, ",\"cachedContentTokenCount\":", usage->cached);
        buf_add_char(out, '}');
    }
    llm_add_text(out, ",\"modelVersion\":", jsonx_span(reply->conversation->model));
    llm_add_number(out, ",\"responseId\":\"response-", (int64_t)reply->number);
    buf_add_text(out, "\"}");
}

void llm_gemini_add_whole(const struct llm_reply *reply, struct buf *out)
{
    add_opening(out);
    if (reply->whole_reasoning.size)
        add_text(buf_span(&reply->whole_reasoning), true, out);
    if (reply->whole_text.size || !has_calls(reply))
        add_text(buf_span(&reply->whole_text), false, out);
    if (reply->then)
        return;
    if (has_calls(reply))
        add_calls(reply, out);
    add_closing(reply, true, out);
}

/* Chunks */

/* With an absent `text`, the chunk has the calls. */
static void send_chunk(struct llm_stream *stream, struct span text, bool is_thought, bool is_last)
{
    llm_stream_begin_event(stream, NULL);
    add_opening(&stream->out);
    if (text.data)
        add_text(text, is_thought, &stream->out);
    else
        add_calls(stream->reply, &stream->out);
    add_closing(stream->reply, is_last, &stream->out);
    llm_stream_end_event(stream);
}

/* The finish comes with the last content, unless a wait or a fault may stand between them. */
void llm_gemini_send_events(struct llm_stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    bool joins_finish = !reply->then && !stream->pace_ms, calls = has_calls(reply),
         has_finished = false;
    struct llm_deltas thoughts = {reply->reasoning}, text = {reply->text};
    for (struct span delta; llm_stream_next_delta(stream, &thoughts, &delta);)
        send_chunk(stream, delta, true, false);
    for (struct span delta; llm_stream_next_delta(stream, &text, &delta);) {
        has_finished =
            joins_finish && !calls && !text.rest.size && text.next == llm_piece_count(text.pieces);
        send_chunk(stream, delta, false, has_finished);
    }
    if (calls) {
        has_finished = joins_finish;
        send_chunk(stream, span_of(NULL), false, has_finished);
    }
    if (!has_finished && llm_stream_may_finish(stream))
        send_chunk(stream, span_of(""), false, true);
}

/* Google's SDKs also look for an error that is no event at all. */
void llm_gemini_send_error_event(struct llm_stream *stream, const struct llm_error *error)
{
    if (span_is(span_of(stream->reply->then), "bare-error") && !stream->is_list)
        llm_stream_flush(stream);
    else
        llm_stream_begin_event(stream, NULL);
    llm_gemini_add_error(error, &stream->out);
    llm_stream_end_event(stream);
}
