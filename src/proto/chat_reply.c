#include "src/proto/chat_reply.h"

#include "src/base/utf8.h"
#include "src/proto/sse.h"

#define NO_INDEX (-1)
#define MAX_TOKEN_COUNT INT32_MAX /* so that no sum of counts can overflow */
#define QUOTED_BYTES 120

enum body_form {
    FORM_UNKNOWN,
    FORM_STREAM,
    FORM_WHOLE,
};

/* What tells where one tool call ends and the next begins, when the provider does not. */
struct call_progress {
    int64_t index;
    size_t depth; /* of braces in the arguments so far */
    bool in_string;
    bool escaped;
    bool closed; /* the arguments are a whole object */
};

struct chat_decoder {
    enum body_form form;
    struct sse_reader *events;
    struct buf whole;
    bool saw_done;  /* the provider has said that nothing follows */
    bool exhausted; /* the last of the body has been read */
    struct chat_reply reply;
    struct call_progress *progress; /* one for each of reply.calls */
};

void chat_reply_release(struct chat_reply *reply)
{
    for (size_t i = 0; i < reply->call_count; i++) {
        buf_release(&reply->calls[i].id);
        buf_release(&reply->calls[i].name);
        buf_release(&reply->calls[i].arguments);
        json_decref(reply->calls[i].extra_content);
    }
    free(reply->calls);
    buf_release(&reply->text);
    buf_release(&reply->reasoning_content);
    json_decref(reply->reasoning_details);
    *reply = (struct chat_reply){0};
}

struct chat_decoder *chat_decoder_new(void)
{
    struct chat_decoder *decoder = mem_alloc(sizeof *decoder);
    decoder->events = sse_reader_new(CHAT_MAX_CHUNK_BYTES);
    return decoder;
}

void chat_decoder_free(struct chat_decoder *decoder)
{
    if (!decoder)
        return;
    sse_reader_free(decoder->events);
    buf_release(&decoder->whole);
    chat_reply_release(&decoder->reply);
    free(decoder->progress);
    free(decoder);
}

struct chat_reply chat_decoder_take(struct chat_decoder *decoder)
{
    struct chat_reply reply = decoder->reply;
    decoder->reply = (struct chat_reply){0};
    return reply;
}

bool chat_describe_error(const json_t *body, struct error *error)
{
    const json_t *fault = json_object_get(body, "error");
    if (!fault || json_is_null(fault))
        fault = body;
    const char *message =
        json_is_string(fault) ? json_string_value(fault) : jsonx_text(fault, "message");
    if (!message || !*message)
        return false;

    /* OpenRouter's message is often generic, with the cause in metadata.raw. */
    const char *raw = jsonx_text(fault, "metadata.raw");
    error_set(error, "%s%s%s", message, raw ? ": " : "", raw ? raw : "");
    return true;
}

static bool fail_quoting(struct error *error, const char *what, struct span text)
{
    struct span start = utf8_clip(span_trim(text), QUOTED_BYTES);
    return error_set(error, "%s: %.*s", what, SPAN_ARGS(start));
}

static struct span member_text(const json_t *object, const char *key)
{
    return jsonx_span(json_object_get(object, key));
}

static void follow_arguments(struct call_progress *progress, struct span piece)
{
    for (size_t i = 0; i < piece.size; i++) {
        char c = piece.data[i];
        if (progress->escaped)
            progress->escaped = false;
        else if (c == '"')
            progress->in_string = !progress->in_string;
        else if (progress->in_string)
            progress->escaped = c == '\\';
        else if (c == '{')
            progress->depth++;
        else if (c == '}' && progress->depth > 0)
            progress->closed = --progress->depth == 0;
    }
}

/*
 * The position of the call that a piece continues, or call_count if it starts one. Providers leave
 * out the index, reuse it, and repeat or change ids, so only a piece with a name can start a second
 * call at one index.
 */
static size_t place_piece(const struct chat_decoder *decoder, const json_t *piece, int64_t index)
{
    size_t count = decoder->reply.call_count;
    size_t after = count;
    while (after > 0 && index != NO_INDEX && decoder->progress[after - 1].index != index)
        after--;
    if (after == 0)
        return count;

    size_t at = after - 1;
    const struct chat_tool_call *call = &decoder->reply.calls[at];
    const json_t *function = json_object_get(piece, "function");
    struct span id = member_text(piece, "id");
    struct span name = member_text(function, "name");
    if (name.size == 0 || call->name.size == 0)
        return at;
    if (!span_equal(name, buf_span(&call->name)) ||
        (id.size > 0 && !span_equal(id, buf_span(&call->id))))
        return count;
    bool has_arguments = span_trim(member_text(function, "arguments")).size > 0;
    return decoder->progress[at].closed && (index == NO_INDEX || has_arguments) ? count : at;
}

static void add_piece(struct chat_tool_call *call, struct call_progress *progress,
                      const json_t *piece)
{
    const json_t *function = json_object_get(piece, "function");
    const json_t *arguments = json_object_get(function, "arguments");
    if (call->id.size == 0)
        buf_add(&call->id, member_text(piece, "id"));
    if (call->name.size == 0)
        buf_add(&call->name, member_text(function, "name"));
    if (!call->extra_content)
        call->extra_content = jsonx_share(json_object_get(piece, "extra_content"));

    size_t before = call->arguments.size;
    if (json_is_object(arguments))
        jsonx_write(&call->arguments, arguments);
    else
        buf_add(&call->arguments, jsonx_span(arguments));
    follow_arguments(progress, span_from(buf_span(&call->arguments), before));
}

static bool read_tool_calls(struct chat_decoder *decoder, const json_t *pieces, struct error *error)
{
    struct chat_reply *reply = &decoder->reply;
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const json_t *piece = json_array_get(pieces, i);
        int64_t index =
            decoder->form == FORM_WHOLE ? (int64_t)i : jsonx_integer(piece, "index", NO_INDEX);
        size_t at = place_piece(decoder, piece, index);
        if (at == CHAT_MAX_TOOL_CALLS)
            return error_set(error, "the LLM asked for more than %d tool calls in one reply",
                             CHAT_MAX_TOOL_CALLS);
        if (at == reply->call_count) {
            reply->calls = mem_grow(reply->calls, at, sizeof *reply->calls);
            decoder->progress = mem_grow(decoder->progress, at, sizeof *decoder->progress);
            decoder->progress[at].index = index;
            reply->call_count++;
        }
        add_piece(&reply->calls[at], &decoder->progress[at], piece);
    }
    return true;
}

static bool read_delta(struct chat_decoder *decoder, const json_t *delta, struct error *error)
{
    struct chat_reply *reply = &decoder->reply;
    buf_add(&reply->text, member_text(delta, "content"));
    buf_add(&reply->text, member_text(delta, "refusal"));
    buf_add(&reply->reasoning_content, member_text(delta, "reasoning_content"));

    json_t *details = json_object_get(delta, "reasoning_details");
    if (json_array_size(details) > 0) {
        if (!reply->reasoning_details)
            reply->reasoning_details = json_array();
        json_array_extend(reply->reasoning_details, details);
    }
    return read_tool_calls(decoder, json_object_get(delta, "tool_calls"), error);
}

static enum chat_finish finish_of(struct span reason)
{
    if (span_is(reason, "length"))
        return CHAT_FINISH_LENGTH;
    if (span_is(reason, "tool_calls") || span_is(reason, "function_call"))
        return CHAT_FINISH_TOOL_CALLS;
    if (span_is(reason, "content_filter"))
        return CHAT_FINISH_CONTENT_FILTER;
    return CHAT_FINISH_STOP;
}

static int64_t token_count(const json_t *usage, const char *path)
{
    int64_t count = jsonx_integer(usage, path, 0);
    return count >= 0 && count <= MAX_TOKEN_COUNT ? count : 0;
}

static bool has_error(const json_t *object)
{
    const json_t *fault = json_object_get(object, "error");
    return json_is_object(fault) || json_is_string(fault);
}

static bool read_chunk(struct chat_decoder *decoder, const json_t *chunk, struct span source,
                       struct error *error)
{
    const json_t *choice = json_array_get(json_object_get(chunk, "choices"), 0);
    struct span reason = member_text(choice, "finish_reason");
    if (has_error(chunk) || has_error(choice) || span_is(reason, "error")) {
        if (!chat_describe_error(chunk, error) && !chat_describe_error(choice, error))
            fail_quoting(error, "the LLM reported an error", source);
        return false;
    }

    const json_t *usage = json_object_get(chunk, "usage");
    if (json_is_object(usage))
        decoder->reply.usage = (struct chat_usage){
            token_count(usage, "prompt_tokens"), token_count(usage, "completion_tokens"),
            token_count(usage, "prompt_tokens_details.cached_tokens")};
    if (reason.size > 0)
        decoder->reply.finish = finish_of(reason);

    const json_t *delta =
        json_object_get(choice, decoder->form == FORM_WHOLE ? "message" : "delta");
    if (decoder->form == FORM_WHOLE && !json_is_object(delta))
        return fail_quoting(error, "the LLM's reply holds no message", source);
    return read_delta(decoder, delta, error);
}

static bool read_event(struct chat_decoder *decoder, struct sse_event event, struct error *error)
{
    struct span data = span_trim(event.data);
    bool named_error = span_is(event.name, "error");
    if (!named_error && (data.size == 0 || span_is(data, "[DONE]"))) {
        decoder->saw_done = data.size > 0;
        return true;
    }

    json_t *chunk = jsonx_parse(data, error);
    bool ok = false;
    if (named_error) {
        if (!chat_describe_error(chunk, error))
            fail_quoting(error, "the LLM reported an error", data);
    } else if (!json_is_object(chunk)) {
        fail_quoting(error, "the LLM sent a chunk that is not a JSON object", data);
    } else {
        ok = read_chunk(decoder, chunk, data, error);
    }
    json_decref(chunk);
    return ok;
}

/* Reads what only the end of the body completes. */
static bool read_remainder(struct chat_decoder *decoder, struct error *error)
{
    struct sse_event event = {.data = buf_span(&decoder->whole)};
    decoder->exhausted = true;
    if (decoder->form == FORM_WHOLE) {
        decoder->saw_done = true;
        return read_event(decoder, event, error);
    }
    return !sse_reader_finish(decoder->events, &event) || read_event(decoder, event, error);
}

static bool fail_too_large(struct error *error)
{
    return error_set(error, "the LLM sent a chunk of more than %zu bytes", CHAT_MAX_CHUNK_BYTES);
}

/* Consumes at least one byte, and at most one event. */
static bool read_some(struct chat_decoder *decoder, struct span *input, struct error *error)
{
    if (decoder->form == FORM_UNKNOWN && span_trim(*input).size > 0)
        decoder->form = span_starts_with(span_trim(*input), "{") ? FORM_WHOLE : FORM_STREAM;
    if (decoder->form == FORM_WHOLE) {
        if (decoder->whole.size + input->size > CHAT_MAX_CHUNK_BYTES)
            return fail_too_large(error);
        buf_add(&decoder->whole, *input);
        *input = span_from(*input, input->size);
        return true;
    }

    struct sse_event event;
    enum sse_result result = sse_reader_next(decoder->events, input, &event);
    if (result == SSE_TOO_LARGE)
        return fail_too_large(error);
    return result == SSE_NEEDS_MORE || read_event(decoder, event, error);
}

static enum chat_result conclude(struct chat_decoder *decoder, struct error *error)
{
    /* Some providers give no reason after tool calls, or in a reply that is plainly whole. */
    struct chat_reply *reply = &decoder->reply;
    if (reply->finish == CHAT_FINISH_NONE && decoder->saw_done && reply->call_count > 0)
        reply->finish = CHAT_FINISH_TOOL_CALLS;
    if (reply->finish == CHAT_FINISH_NONE && decoder->form == FORM_WHOLE && reply->text.size > 0)
        reply->finish = CHAT_FINISH_STOP;
    if (reply->finish != CHAT_FINISH_NONE)
        return CHAT_DONE;
    error_set(error, "the LLM's reply ended with no finish reason");
    return CHAT_FAILED;
}

enum chat_result chat_decoder_next(struct chat_decoder *decoder, struct span *input,
                                   struct span *text, struct error *error)
{
    size_t before = decoder->reply.text.size;
    while (!decoder->saw_done && !decoder->exhausted) {
        if (input && input->size == 0)
            return CHAT_NEEDS_MORE;
        if (!(input ? read_some(decoder, input, error) : read_remainder(decoder, error)))
            return CHAT_FAILED;
        *text = span_from(buf_span(&decoder->reply.text), before);
        if (text->size > 0)
            return CHAT_TEXT;
    }
    return conclude(decoder, error);
}
