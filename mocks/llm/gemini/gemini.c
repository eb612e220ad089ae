/* The table, what is asked on the side, and the reading of recorded replies. */
#include "mocks/llm/gemini/gemini.h"

#include <inttypes.h>

#include "mocks/llm/embedding.h"

const struct llm_word llm_gemini_finishes[] = {
    {"stop", "STOP"},
    {"tool_calls", "STOP"},
    {"length", "MAX_TOKENS"},
    {"content_filter", "SAFETY"},
    {0},
};

static bool refuse_size(int64_t tokens, int64_t window, struct llm_refusal *refusal)
{
    return error_set(&refusal->error,
                     "The input token count (%" PRId64
                     ") exceeds the maximum number of tokens allowed (%" PRId64 ").",
                     tokens, window);
}

/* On the side */

static bool count_tokens(const struct mock_llm_request *request, struct buf *out,
                         struct llm_refusal *refusal)
{
    (void)refusal;
    buf_printf(out, "{\"totalTokens\":%" PRId64 "}",
               llm_provider_count(request->provider, request->conversation));
    return true;
}

static void add_model(struct span name, struct buf *out)
{
    char *path = buf_format("models/%.*s", SPAN_ARGS(name));
    llm_add_text(out, "{\"name\":", span_of(path));
    llm_add_text(out, ",\"displayName\":", name);
    buf_add_text(
        out,
        ",\"supportedGenerationMethods\":[\"generateContent\",\"countTokens\",\"embedContent\"]}");
    free(path);
}

static bool list_models(const struct mock_llm_request *request, struct buf *out,
                        struct llm_refusal *refusal)
{
    (void)refusal;
    buf_add_text(out, "{\"models\":");
    llm_provider_add_models(request->provider, add_model, out);
    buf_add_char(out, '}');
    return true;
}

static bool get_model(const struct mock_llm_request *request, struct buf *out,
                      struct llm_refusal *refusal)
{
    return llm_provider_add_model(request, add_model, out, refusal);
}

static bool add_embedding(const json_t *asked, struct buf *out, struct llm_refusal *refusal)
{
    const json_t *parts = llm_gemini_get(llm_gemini_get(asked, "content"), "parts");
    size_t dimensions = LLM_EMBEDDING_MAX_DIMENSIONS;
    if (!llm_piece_count(parts))
        return error_set(&refusal->error, "content.parts must not be empty.");
    if (!llm_embedding_read_dimensions(llm_gemini_get(asked, "outputDimensionality"),
                                       "outputDimensionality", &dimensions, refusal))
        return false;
    struct buf text = {0};
    for (size_t i = 0; i < llm_piece_count(parts); i++) {
        const json_t *part = llm_piece_at(parts, i), *said = json_object_get(part, "text");
        jsonx_add_as_text(&text, said ? said : part);
    }
    buf_add_text(out, "{\"values\":");
    llm_embedding_add(buf_span(&text), dimensions, false, out);
    buf_add_char(out, '}');
    buf_release(&text);
    return true;
}

static bool embed(const struct mock_llm_request *request, struct buf *out,
                  struct llm_refusal *refusal)
{
    buf_add_text(out, "{\"embedding\":");
    bool ok = add_embedding(request->body, out, refusal);
    buf_add_char(out, '}');
    return ok;
}

static bool embed_batch(const struct mock_llm_request *request, struct buf *out,
                        struct llm_refusal *refusal)
{
    const json_t *requests = llm_gemini_get(request->body, "requests");
    if (!llm_piece_count(requests) || llm_piece_count(requests) > LLM_GEMINI_MAX_EMBEDDINGS)
        return error_set(&refusal->error, "requests: from 1 to %d requests can be in one batch.",
                         LLM_GEMINI_MAX_EMBEDDINGS);
    buf_add_text(out, "{\"embeddings\":[");
    for (size_t i = 0; i < llm_piece_count(requests); i++) {
        llm_add_comma(out);
        if (!add_embedding(llm_piece_at(requests, i), out, refusal))
            return false;
    }
    buf_add_text(out, "]}");
    return true;
}

/* Recorded replies */

static void hear_part(struct llm_heard *heard, const json_t *part)
{
    bool is_thought = json_is_true(json_object_get(part, "thought"));
    buf_add(is_thought ? &heard->reasoning : &heard->text,
            jsonx_span(json_object_get(part, "text")));
    llm_heard_note_given(heard, json_object_get(part, "thoughtSignature"));
    const json_t *said = json_object_get(part, "functionCall"), *args = jsonx_given(said, "args");
    if (!said)
        return;
    struct llm_heard_call *call =
        llm_heard_call(heard, (int64_t)heard->call_count, jsonx_span(json_object_get(said, "id")));
    buf_add(&call->name, jsonx_span(json_object_get(said, "name")));
    if (args)
        jsonx_write(&call->arguments, args);
    else
        buf_add_text(&call->arguments, "{}");
}

static void hear_chunk(struct llm_heard *heard, const json_t *chunk)
{
    const json_t *parts = jsonx_get(chunk, "candidates.0.content.parts"),
                 *usage = jsonx_given(chunk, "usageMetadata");
    for (size_t i = 0; i < json_array_size(parts); i++)
        hear_part(heard, json_array_get(parts, i));
    struct span finish = jsonx_span(jsonx_get(chunk, "candidates.0.finishReason"));
    llm_heard_set_finish(heard, llm_gemini_finishes,
                         heard->call_count && span_is(finish, "STOP") ? span_of("tool_calls")
                                                                      : finish);
    llm_heard_set(heard, "error", jsonx_share(json_object_get(chunk, "error")));
    if (usage)
        llm_heard_set_usage(heard, llm_heard_count(usage, "promptTokenCount"),
                            llm_heard_count(usage, "candidatesTokenCount") +
                                llm_heard_count(usage, "thoughtsTokenCount"));
}

/* Without alt=sse, a stream is one list. */
static void hear(struct llm_heard *heard, const json_t *event)
{
    for (size_t i = 0; i < llm_piece_count(event); i++)
        hear_chunk(heard, llm_piece_at(event, i));
}

static const struct llm_route routes[] = {
    {"POST", "*/models/*:generateContent"},
    {"POST", "*/models/*:streamGenerateContent"},
    {"POST", "*/models/*:countTokens", count_tokens},
    {"POST", "*/models/*:embedContent", embed},
    {"POST", "*/models/*:batchEmbedContents", embed_batch},
    {"GET", "*/models", list_models, "x-goog-api-key"},
    {"GET", "*/models/*", get_model, "x-goog-api-key"},
    {"GET", "*/v1beta/models", list_models},
    {"GET", "*/v1beta/models/*", get_model},
    {0},
};

const struct llm_api llm_gemini_api = {
    .name = "gemini",
    .routes = routes,
    .content_keys = WORDS("contents", "systemInstruction", "system_instruction", "tools"),
    .text_key = ".parts",
    .known_keys =
        "cacheControl cache_control cachedContent cached_content contents continuationToken "
        "continuation_token generationConfig generation_config labels model "
        "safetySettings safety_settings serviceTier service_tier store systemInstruction "
        "system_instruction "
        "toolConfig tool_config tools",
    .key_header = "x-goog-api-key",
    .key_parameter = "key",
    .wrong_key_status = 400,
    .read = llm_gemini_read,
    .check = llm_gemini_check,
    .refuse_size = refuse_size,
    .add_whole = llm_gemini_add_whole,
    .add_error = llm_gemini_add_error,
    .send_events = llm_gemini_send_events,
    .send_error_event = llm_gemini_send_error_event,
    .hear = hear,
};
