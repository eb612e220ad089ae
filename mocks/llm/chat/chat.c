/* The table, and the reading of requests and of recorded replies. */
#include "mocks/llm/chat/chat.h"

#include <inttypes.h>

static enum llm_role role_of(const json_t *message)
{
    struct span role = jsonx_span(json_object_get(message, "role"));
    if (span_is(role, "system") || span_is(role, "developer"))
        return LLM_SYSTEM;
    if (span_is(role, "tool") || span_is(role, "function"))
        return LLM_TOOL;
    return span_is(role, "assistant") ? LLM_ASSISTANT : LLM_USER;
}

/* What a tool, a call or a choice holds under its type. */
static const json_t *inner(const json_t *wrapper)
{
    const json_t *function = jsonx_given(wrapper, "function");
    return function ? function : jsonx_given(wrapper, "custom");
}

static const json_t *arguments_of(const json_t *call)
{
    return json_object_get(inner(call), jsonx_given(call, "function") ? "arguments" : "input");
}

/* In the older form, a message has one `function_call`, and its name serves as its id. */
static void read_message(struct llm_conversation *conversation, size_t at, const json_t *source)
{
    struct llm_message *message = llm_conversation_add(conversation, role_of(source), at,
                                                       json_object_get(source, "content"), source);
    if (message->role == LLM_TOOL)
        message->answers =
            json_object_get(source, jsonx_is(source, "role", "tool") ? "tool_call_id" : "name");
    const json_t *calls = json_object_get(source, "tool_calls"),
                 *old = jsonx_given(source, "function_call");
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        llm_message_add_call(message, (struct llm_past_call){json_object_get(call, "id"),
                                                             json_object_get(inner(call), "name"),
                                                             arguments_of(call), call});
    }
    if (old)
        llm_message_add_call(message,
                             (struct llm_past_call){json_object_get(old, "name"),
                                                    json_object_get(old, "name"),
                                                    json_object_get(old, "arguments"), old});
}

static void read_tools(struct llm_conversation *conversation, const json_t *tools)
{
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i), *source = inner(tool) ? inner(tool) : tool;
        llm_conversation_add_tool(conversation, source, json_object_get(source, "parameters"))
            ->takes_text = jsonx_is(tool, "type", "custom");
    }
}

static void read_request(struct llm_conversation *conversation, const char *target,
                         const struct llm_memory *memory)
{
    (void)target;
    (void)memory;
    const json_t *body = conversation->whole;
    const json_t *messages = json_object_get(body, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++)
        read_message(conversation, i, json_array_get(messages, i));
    read_tools(conversation, json_object_get(body, "tools"));
    read_tools(conversation, json_object_get(body, "functions"));
    const json_t *choice = json_object_get(body, "tool_choice"),
                 *format = json_object_get(body, "response_format");
    llm_openai_read_choice(conversation, choice, json_object_get(inner(choice), "name"));
    llm_openai_read_format(conversation, format, jsonx_get(format, "json_schema.schema"));
    if (!jsonx_given(body, "model"))
        conversation->model = jsonx_get(body, "models.0");
    conversation->wants_usage = json_is_true(jsonx_get(body, "stream_options.include_usage"));
}

static bool refuse_size(int64_t tokens, int64_t window, struct llm_refusal *refusal)
{
    return llm_refuse_saying(refusal, "context_length_exceeded", "messages",
                             "This model's maximum context length is %" PRId64
                             " tokens. However, your messages resulted in %" PRId64 " tokens.",
                             window, tokens);
}

static void hear(struct llm_heard *heard, const json_t *chunk)
{
    const json_t *delta = jsonx_get(chunk, "choices.0.delta");
    if (!delta)
        delta = jsonx_get(chunk, "choices.0.message");
    buf_add(&heard->text, jsonx_span(jsonx_get(delta, "content")));
    const json_t *reasoning = jsonx_given(delta, "reasoning");
    buf_add(&heard->reasoning,
            jsonx_span(reasoning ? reasoning : jsonx_given(delta, "reasoning_content")));
    const json_t *pieces = jsonx_get(delta, "tool_calls");
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const json_t *piece = json_array_get(pieces, i);
        struct llm_heard_call *call = llm_heard_call(heard, jsonx_integer(piece, "index", 0),
                                                     jsonx_span(jsonx_get(piece, "id")));
        if (!call->name.size)
            buf_add(&call->name, jsonx_span(json_object_get(inner(piece), "name")));
        buf_add(&call->arguments, jsonx_span(arguments_of(piece)));
    }
    llm_heard_set(heard, "finish", jsonx_share(jsonx_get(chunk, "choices.0.finish_reason")));
    llm_heard_set(heard, "error", jsonx_share(jsonx_get(chunk, "error")));
    if (jsonx_given(chunk, "usage"))
        llm_heard_set_usage(heard, llm_heard_count(chunk, "usage.prompt_tokens"),
                            llm_heard_count(chunk, "usage.completion_tokens"));
}

static const struct llm_route routes[] = {
    {"POST", "/v1/chat/completions"},
    {"POST", "/api/v1/chat/completions"},
    {"GET", "/v1/models", llm_openai_list_models},
    {"GET", "/api/v1/models", llm_openai_list_models},
    {"GET", "/v1/models/*", llm_openai_get_model},
    {0},
};

const struct llm_api llm_chat_api = {
    .name = "chat",
    .routes = routes,
    .content_keys = WORDS("messages", "tools", "functions"),
    .text_key = ".content",
    .known_keys =
        "audio frequency_penalty function_call functions logit_bias logprobs "
        "max_completion_tokens max_tokens messages metadata modalities model moderation n "
        "parallel_tool_calls prediction presence_penalty prompt_cache_key prompt_cache_options "
        "prompt_cache_retention "
        "reasoning_effort response_format safety_identifier seed service_tier stop store stream "
        "stream_options temperature tool_choice tools top_logprobs top_p user verbosity "
        "web_search_options",
    .wrong_key_status = 401,
    .read = read_request,
    .check = llm_chat_check,
    .refuse_size = refuse_size,
    .add_whole = llm_chat_add_whole,
    .fails_under_200 = true,
    .add_error = llm_openai_add_error,
    .send_events = llm_chat_send_events,
    .send_error_event = llm_chat_send_error_event,
    .hear = hear,
};
