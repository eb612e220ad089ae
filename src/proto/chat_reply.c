#include "src/proto/chat_reply.h"

#include <strings.h>

#include "src/base/jsonx_count.h"
#include "src/base/utf8.h"
#include "src/proto/chat_calls.h"
#include "src/proto/secrets.h"
#include "src/proto/sse.h"

#define MAX_TOKEN_COUNT INT32_MAX /* so that no sum of counts can overflow */
#define QUOTED_BYTES 200

enum body_form {
    FORM_UNKNOWN,
    FORM_STREAM,
    FORM_WHOLE,
};

struct chat_decoder {
    const struct secrets *secrets;
    size_t mark_bytes; /* of a byte order mark, that can no longer come */
    enum body_form form;
    struct sse_reader *events;
    struct buf whole;
    bool saw_done;  /* the provider has said that nothing follows */
    bool exhausted; /* the last of the body has been read */
    struct chat_reply reply;
    struct chat_calls calls;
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

struct chat_decoder *chat_decoder_new(const struct secrets *secrets)
{
    struct chat_decoder *decoder = mem_alloc(sizeof *decoder);
    decoder->secrets = secrets;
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
    chat_calls_release(&decoder->calls);
    free(decoder);
}

struct chat_reply chat_decoder_take(struct chat_decoder *decoder)
{
    struct chat_reply reply = decoder->reply;
    decoder->reply = (struct chat_reply){0};
    return reply;
}

bool chat_describe_error(const json_t *body, const struct secrets *secrets, struct error *error)
{
    if (json_is_array(body)) /* as Gemini's is */
        body = json_array_get(body, 0);
    const json_t *flaw = json_object_get(body, "error");
    if (!flaw || json_is_null(flaw))
        flaw = body;
    const char *message =
        json_is_string(flaw) ? json_string_value(flaw) : jsonx_text(flaw, "message");
    if (!message || !*message)
        return false;

    /* OpenRouter's message is often generic, with the cause in metadata.raw. */
    const char *raw = jsonx_text(flaw, "metadata.raw");
    struct buf words = {0};
    secrets_clean_text(secrets, span_of(message), &words);
    buf_add_text(&words, raw ? ": " : "");
    secrets_clean_text(secrets, span_of(raw), &words);
    error_set(error, "%s", buf_text(&words));
    buf_release(&words);
    return true;
}

bool chat_quote_error(const char *what, struct span text, const struct secrets *secrets,
                      struct error *error)
{
    struct buf clean = {0};
    secrets_clean_text(secrets, span_trim(text), &clean);
    error_set(error, "%s%s%.*s", what, clean.size ? ": " : "",
              SPAN_ARGS(utf8_clip(buf_span(&clean), QUOTED_BYTES)));
    buf_release(&clean);
    return false;
}

static struct span member_text(const json_t *object, const char *key)
{
    return jsonx_span(json_object_get(object, key));
}

/* Text is a string, or a list of parts of which some are text. False for any other form. */
static bool read_content(struct buf *text, const json_t *content)
{
    buf_add(text, jsonx_span(content));
    for (size_t i = 0; i < json_array_size(content); i++) {
        const json_t *part = json_array_get(content, i);
        buf_add(text,
                jsonx_is(part, "type", "text") ? member_text(part, "text") : jsonx_span(part));
    }
    return !content || json_is_null(content) || json_is_string(content) || json_is_array(content);
}

static bool read_delta(struct chat_decoder *decoder, const json_t *delta, struct error *error)
{
    struct chat_reply *reply = &decoder->reply;
    if (!read_content(&reply->text, json_object_get(delta, "content")))
        return error_set(error, "the LLM sent content that is not text");
    buf_add(&reply->text, member_text(delta, "refusal"));
    buf_add(&reply->reasoning_content, member_text(delta, "reasoning_content"));

    json_t *details = json_object_get(delta, "reasoning_details");
    if (json_array_size(details) > 0) {
        if (!reply->reasoning_details)
            reply->reasoning_details = json_array();
        json_array_extend(reply->reasoning_details, details);
    }
    return chat_calls_read(&decoder->calls, reply, delta, error);
}

/* CHAT_FINISH_NONE for a reason that tells of a failure. Some providers pass on their own words. */
static enum chat_finish finish_of(const char *reason)
{
    static const struct {
        const char *reason;
        enum chat_finish finish;
    } known[] = {
        {"tool_calls", CHAT_FINISH_TOOL_CALLS},
        {"function_call", CHAT_FINISH_TOOL_CALLS},
        {"length", CHAT_FINISH_LENGTH},
        {"max_tokens", CHAT_FINISH_LENGTH},
        {"model_length", CHAT_FINISH_LENGTH},
        {"content_filter", CHAT_FINISH_CONTENT_FILTER},
        {"safety", CHAT_FINISH_CONTENT_FILTER},
        {"error", CHAT_FINISH_NONE},
        {"abort", CHAT_FINISH_NONE},
        {"insufficient_system_resource", CHAT_FINISH_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(reason, known[i].reason) == 0)
            return known[i].finish;
    }
    return CHAT_FINISH_STOP;
}

static int64_t token_count(const json_t *usage, const char *path)
{
    int64_t count = jsonx_integer(usage, path, 0);
    return count >= 0 && count <= MAX_TOKEN_COUNT ? count : 0;
}

static bool has_error(const json_t *object)
{
    const json_t *flaw = json_object_get(object, "error");
    return json_object_size(flaw) > 0 || json_array_size(flaw) > 0 ||
           json_string_length(flaw) > 0 || json_is_true(flaw);
}

static bool is_empty(const struct chat_reply *reply)
{
    return reply->text.size == 0 && reply->call_count == 0;
}

static bool read_chunk(struct chat_decoder *decoder, const json_t *chunk, struct span source,
                       struct error *error)
{
    const json_t *choice = json_array_get(json_object_get(chunk, "choices"), 0);
    struct span reason = member_text(choice, "finish_reason");
    bool finished = reason.size > 0;
    enum chat_finish finish = finished ? finish_of(reason.data) : decoder->reply.finish;
    if (has_error(chunk) || has_error(choice) || (finished && finish == CHAT_FINISH_NONE)) {
        if (!chat_describe_error(chunk, decoder->secrets, error) &&
            !chat_describe_error(choice, decoder->secrets, error))
            chat_quote_error("the LLM reported an error", source, decoder->secrets, error);
        return false;
    }

    const json_t *usage = json_object_get(chunk, "usage");
    if (token_count(usage, "prompt_tokens") > 0 || token_count(usage, "completion_tokens") > 0)
        decoder->reply.usage = (struct chat_usage){
            token_count(usage, "prompt_tokens"), token_count(usage, "completion_tokens"),
            token_count(usage, "prompt_tokens_details.cached_tokens")};
    decoder->reply.finish = finish;

    /* Some streams carry the whole message: in place of deltas, or as a copy of them. */
    const json_t *delta = json_object_get(choice, "delta");
    const json_t *message = json_object_get(choice, "message");
    if (decoder->form == FORM_WHOLE && !json_is_object(message))
        return chat_quote_error("the LLM's reply holds no message", source, decoder->secrets,
                                error);
    decoder->calls.whole = json_is_object(message) &&
                           (decoder->form == FORM_WHOLE || (json_object_size(delta) == 0 &&
                                                            finished && is_empty(&decoder->reply)));
    return read_delta(decoder, decoder->calls.whole ? message : delta, error);
}

static bool read_event(struct chat_decoder *decoder, struct sse_event event, struct error *error)
{
    struct span data = span_trim(event.data);
    bool named_error = span_is(event.name, "error");
    if (!named_error && (data.size == 0 || span_is(data, "[DONE]"))) {
        decoder->saw_done = data.size > 0;
        return true;
    }

    if (!jsonx_count_fits(data, JSONX_MAX_VALUES, error))
        return error_prefix(error, "the LLM sent a chunk that is too large");

    json_t *chunk = jsonx_parse(data, error);
    bool ok = false;
    if (named_error) {
        if (!chat_describe_error(chunk, decoder->secrets, error))
            chat_quote_error("the LLM reported an error", data, decoder->secrets, error);
    } else if (json_is_null(chunk) || (!chunk && span_is(event.name, "ping"))) {
        ok = true;
    } else if (!json_is_object(chunk)) {
        chat_quote_error("the LLM sent a chunk that is not a JSON object", data, decoder->secrets,
                         error);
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

/* No stream starts as a web page or a list does. Read whole, these get an error that quotes them.
 */
static enum body_form form_of(struct span start)
{
    if (start.size == 0)
        return FORM_UNKNOWN;
    return start.data[0] && strchr("{[<", start.data[0]) ? FORM_WHOLE : FORM_STREAM;
}

/* Consumes at least one byte, and at most one event. */
static bool read_some(struct chat_decoder *decoder, struct span *input, struct error *error)
{
    /* A byte order mark may come in pieces, and may stand before either form. */
    if (decoder->mark_bytes < strlen(UTF8_BOM) && input->data[0] == UTF8_BOM[decoder->mark_bytes]) {
        decoder->mark_bytes++;
        *input = span_from(*input, 1);
        return true;
    }
    decoder->mark_bytes = strlen(UTF8_BOM);
    if (decoder->form == FORM_UNKNOWN)
        decoder->form = form_of(span_trim(*input));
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
    if (reply->finish == CHAT_FINISH_NONE) {
        error_set(error, "the LLM's reply ended with no finish reason");
        return CHAT_FAILED;
    }
    if (reply->finish == CHAT_FINISH_TOOL_CALLS && is_empty(reply)) {
        error_set(error, "the LLM's reply ended for tool calls, but holds none");
        return CHAT_FAILED;
    }
    chat_calls_finish(&decoder->calls, reply);
    return CHAT_DONE;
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
