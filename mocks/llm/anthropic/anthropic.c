/* The table, the reading of requests and of recorded replies, and what is asked on the side. */
#include "mocks/llm/anthropic/anthropic.h"

#include <inttypes.h>

const struct llm_word llm_anthropic_finishes[] = {
    {"stop", "end_turn"},
    {"tool_calls", "tool_use"},
    {"length", "max_tokens"},
    {"content_filter", "refusal"},
    {0},
};

/* Requests */

static void read_assistant(struct llm_conversation *conversation, size_t at, const json_t *source)
{
    const json_t *content = json_object_get(source, "content");
    struct llm_message *message =
        llm_conversation_add(conversation, LLM_ASSISTANT, at, content, source);
    for (size_t i = 0; i < json_array_size(content); i++) {
        const json_t *block = json_array_get(content, i);
        if (jsonx_is(block, "type", "tool_use"))
            llm_message_add_call(
                message,
                (struct llm_past_call){
                    json_object_get(block, "id"), json_object_get(block, "name"),
                    llm_conversation_as_text(conversation, json_object_get(block, "input")),
                    block});
    }
}

/* Its results are messages of their own, and the user's is what is left, if anything is. */
static void read_user(struct llm_conversation *conversation, size_t at, const json_t *source)
{
    const json_t *content = json_object_get(source, "content");
    json_t *rest = json_array();
    for (size_t i = 0; i < json_array_size(content); i++) {
        json_t *block = json_array_get(content, i);
        if (!jsonx_is(block, "type", "tool_result")) {
            json_array_append(rest, block);
            continue;
        }
        struct llm_message *result = llm_conversation_add(conversation, LLM_TOOL, at,
                                                          json_object_get(block, "content"), block);
        result->answers = json_object_get(block, "tool_use_id");
        result->is_error = json_is_true(json_object_get(block, "is_error"));
    }
    if (json_array_size(rest) == json_array_size(content))
        llm_conversation_add(conversation, LLM_USER, at, content, source);
    else if (json_array_size(rest))
        llm_conversation_add(
            conversation, LLM_USER, at, rest,
            llm_conversation_keep(conversation, json_pack("{sO}", "content", rest)));
    json_decref(rest);
}

static void read_request(struct llm_conversation *conversation, const char *target,
                         const struct llm_memory *memory)
{
    (void)target;
    (void)memory;
    const json_t *body = conversation->whole, *messages = json_object_get(body, "messages");
    llm_conversation_add_system(conversation, jsonx_given(body, "system"));
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        if (jsonx_is(message, "role", "assistant"))
            read_assistant(conversation, i, message);
        else if (jsonx_is(message, "role", "system"))
            llm_conversation_add(conversation, LLM_SYSTEM, i, json_object_get(message, "content"),
                                 message);
        else
            read_user(conversation, i, message);
    }
    const json_t *tools = json_object_get(body, "tools"),
                 *choice = json_object_get(body, "tool_choice");
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i);
        llm_conversation_add_tool(conversation, tool, json_object_get(tool, "input_schema"));
    }
    conversation->forbids_calls = jsonx_is(choice, "type", "none");
    if (jsonx_is(choice, "type", "tool") || jsonx_is(choice, "type", "any"))
        llm_conversation_force_call(conversation, json_object_get(choice, "name"));
    conversation->schema = jsonx_get(body, "output_config.format.schema");
    if (!conversation->schema)
        conversation->schema = jsonx_get(body, "output_format.schema");
    conversation->wants_json = conversation->schema != NULL;
}

static bool refuse_size(int64_t tokens, int64_t window, struct llm_refusal *refusal)
{
    return error_set(&refusal->error,
                     "prompt is too long: %" PRId64 " tokens > %" PRId64 " maximum", tokens,
                     window);
}

/* On the side */

static bool count_tokens(const struct mock_llm_request *request, struct buf *out,
                         struct llm_refusal *refusal)
{
    buf_printf(out, "{\"input_tokens\":%" PRId64 "}",
               llm_provider_count(request->provider, request->conversation));
    return llm_anthropic_check_content(request, refusal);
}

static void add_model(struct span name, struct buf *out)
{
    llm_add_text(out, "{\"type\":\"model\",\"id\":", name);
    llm_add_text(out, ",\"display_name\":", name);
    buf_add_text(out, ",\"created_at\":\"2023-11-14T22:13:20Z\",\"lifecycle\":\"active\"}");
}

static bool list_models(const struct mock_llm_request *request, struct buf *out,
                        struct llm_refusal *refusal)
{
    (void)refusal;
    buf_add_text(out, "{\"has_more\":false,\"first_id\":null,\"last_id\":null,\"data\":");
    llm_provider_add_models(request->provider, add_model, out);
    buf_add_char(out, '}');
    return true;
}

static bool get_model(const struct mock_llm_request *request, struct buf *out,
                      struct llm_refusal *refusal)
{
    return llm_provider_add_model(request, add_model, out, refusal);
}

/* Recorded replies */

/* A block, or a delta of one. In a stream a call's input starts as {}, which its deltas replace. */
static void hear_block(struct llm_heard *heard, int64_t index, const json_t *block)
{
    buf_add(&heard->text, jsonx_span(json_object_get(block, "text")));
    buf_add(&heard->reasoning, jsonx_span(json_object_get(block, "thinking")));
    llm_heard_note_given(heard, json_object_get(block, "signature"));
    const json_t *input = json_object_get(block, "input");
    if (jsonx_is(block, "type", "tool_use")) {
        struct llm_heard_call *call =
            llm_heard_call(heard, index, jsonx_span(json_object_get(block, "id")));
        buf_add(&call->name, jsonx_span(json_object_get(block, "name")));
        if (input)
            jsonx_write(&call->arguments, input);
    }
    struct span piece = jsonx_span(json_object_get(block, "partial_json"));
    struct llm_heard_call *last = heard->call_count ? &heard->calls[heard->call_count - 1] : NULL;
    if (piece.size && last && last->index == index) {
        if (span_is(buf_span(&last->arguments), "{}"))
            buf_truncate(&last->arguments, 0);
        buf_add(&last->arguments, piece);
    }
}

/* Each count comes in the first event, the last or both. */
static void hear_usage(struct llm_heard *heard, const json_t *usage)
{
    if (!usage)
        return;
    int64_t prompt = jsonx_integer(heard->facts, "usage.prompt", 0);
    if (jsonx_given(usage, "input_tokens"))
        prompt = llm_heard_count(usage, "input_tokens") +
                 llm_heard_count(usage, "cache_read_input_tokens") +
                 llm_heard_count(usage, "cache_creation_input_tokens");
    llm_heard_set_usage(heard, prompt, llm_heard_count(usage, "output_tokens"));
}

static void hear(struct llm_heard *heard, const json_t *event)
{
    const json_t *content = json_object_get(event, "content"),
                 *delta = json_object_get(event, "delta");
    for (size_t i = 0; i < json_array_size(content); i++)
        hear_block(heard, (int64_t)i, json_array_get(content, i));
    hear_block(heard, jsonx_integer(event, "index", 0),
               delta ? delta : json_object_get(event, "content_block"));
    hear_usage(heard, jsonx_given(json_object_get(event, "message"), "usage"));
    hear_usage(heard, jsonx_given(event, "usage"));
    llm_heard_set_finish(heard, llm_anthropic_finishes,
                         jsonx_span(json_object_get(delta ? delta : event, "stop_reason")));
    llm_heard_set(heard, "error", jsonx_share(json_object_get(event, "error")));
}

/* Some clients put /v1 after the base URL and some do not, so only the end of a path counts. */
static const struct llm_route routes[] = {
    {"POST", "*/v1/messages"},
    {"POST", "/messages"},
    {"POST", "*/messages/count_tokens", count_tokens},
    {"GET", "*/models", list_models, "anthropic-version"},
    {"GET", "*/models/*", get_model, "anthropic-version"},
    {0},
};

const struct llm_api llm_anthropic_api = {
    .name = "anthropic",
    .routes = routes,
    .content_keys = WORDS("messages", "system", "tools"),
    .text_key = ".content",
    .known_keys =
        "billing_policy cache_control compaction container context_management diagnostics "
        "fallback_credit_token fallbacks inference_geo max_tokens "
        "mcp_servers messages metadata model output_config output_format resumption "
        "server_timeout_minutes service_tier speed "
        "stop_sequences stream system temperature thinking thread tool_choice tools top_k top_p",
    .key_header = "x-api-key",
    .wrong_key_status = 401,
    .read = read_request,
    .check = llm_anthropic_check,
    .refuse_size = refuse_size,
    .add_whole = llm_anthropic_add_whole,
    .add_error = llm_anthropic_add_error,
    .send_events = llm_anthropic_send_events,
    .send_error_event = llm_anthropic_send_error_event,
    .hear = hear,
};
