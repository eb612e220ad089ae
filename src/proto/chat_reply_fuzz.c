/*
 * An LLM's reply, streamed or whole. The result is the same however the bytes are split. The pieces
 * of text add up to the answer, and the end of the body always brings success or failure.
 */
#include "src/proto/chat_reply.h"

#include <inttypes.h>

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"
#include "src/proto/chat_refusal.h"

static void note_reply(struct buf *log, const struct chat_reply *reply)
{
    const struct chat_usage *usage = &reply->usage;
    fuzz_require(reply->call_count <= CHAT_MAX_TOOL_CALLS);
    fuzz_require(usage->input_tokens >= 0 && usage->output_tokens >= 0);
    buf_printf(log, "%d %" PRId64 " %" PRId64 " %" PRId64 "\n", (int)reply->finish,
               usage->input_tokens, usage->output_tokens, usage->cached_input_tokens);
    fuzz_note(log, buf_span(&reply->reasoning_content));
    for (size_t i = 0; i < reply->call_count; i++) {
        fuzz_require(utf8_is_valid(buf_span(&reply->calls[i].arguments)));
        fuzz_note(log, buf_span(&reply->calls[i].id));
        fuzz_note(log, buf_span(&reply->calls[i].name));
        fuzz_note(log, buf_span(&reply->calls[i].arguments));
    }
}

static enum chat_result feed(struct chat_decoder *decoder, struct span *piece, struct buf *answer,
                             struct error *error)
{
    struct span text;
    enum chat_result result;
    while ((result = chat_decoder_next(decoder, piece, &text, error)) == CHAT_TEXT) {
        fuzz_require(utf8_is_valid(text));
        buf_add(answer, text);
    }
    return result;
}

static bool read_reply(struct fuzz_stream *stream, struct buf *log)
{
    struct chat_decoder *decoder = chat_decoder_new(NULL);
    struct span input = stream->rest;
    struct error error;
    enum chat_result result = CHAT_NEEDS_MORE;
    for (struct span piece; result == CHAT_NEEDS_MORE && fuzz_stream_next(stream, &piece);)
        result = feed(decoder, &piece, log, &error);
    if (result == CHAT_NEEDS_MORE)
        result = feed(decoder, NULL, log, &error);
    if (result == CHAT_DONE) {
        struct chat_reply reply = chat_decoder_take(decoder);
        fuzz_require(span_equal(buf_span(&reply.text), buf_span(log)));
        note_reply(log, &reply);
        chat_reply_release(&reply);
    } else {
        fuzz_require(result == CHAT_FAILED);
        fuzz_require_error(&error, input);
        buf_add_text(log, error.message);
        struct chat_excess excess;
        chat_refusal_is_for_size(200, NULL, error.message, &excess);
        fuzz_require(excess.size == 0 || (excess.limit > 0 && excess.limit < excess.size));
    }
    chat_decoder_free(decoder);
    return result == CHAT_DONE;
}

static bool run(struct span input)
{
    return fuzz_any_split(read_reply, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/providers/*.yaml#*/raw"),
    .samples =
        FUZZ_LIST("{\"choices\":[{\"message\":{\"content\":\"é\",\"tool_calls\":[{\"id\":\"a\","
                  "\"function\":{\"name\":\"b\",\"arguments\":\"{}\"}}]},"
                  "\"finish_reason\":\"length\"}],\"usage\":{\"prompt_tokens\":1}}"),
    .words = FUZZ_LIST("data: ", "[DONE]", "\n\n", "\r", " ", "\xEF\xBB\xBF", "\\ud83d", "\\ude00",
                       "\\u0000", "null", "-1", "9223372036854775807", "\"index\":", "\"error\":",
                       "\"reasoning_details\":[{}],", "\"completion_tokens\":"),
};
