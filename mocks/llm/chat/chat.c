/* The table, and the reading of requests and of recorded replies. */
#include "mocks/llm/chat/chat.h"

static enum llm_role role_of(const json_t *message)
{
    struct span role = jsonx_span(json_object_get(message, "role"));
    if (span_is(role, "system") || span_is(role, "developer"))
        return LLM_SYSTEM;
    if (span_is(role, "tool"))
        return LLM_TOOL;
    return span_is(role, "assistant") ? LLM_ASSISTANT : LLM_USER;
}

static void read_message(struct llm_conversation *conversation, size_t at, const json_t *source)
{
    struct llm_message *message = llm_conversation_add(conversation, role_of(source), at,
                                                       json_object_get(source, "content"), source);
    message->answers = json_object_get(source, "tool_call_id");
    const json_t *calls = json_object_get(source, "tool_calls");
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        llm_message_add_call(message,
                             (struct llm_past_call){json_object_get(call, "id"),
                                                    jsonx_get(call, "function.name"),
                                                    jsonx_get(call, "function.arguments"), call});
    }
}

static void read_request(struct llm_conversation *conversation, const char *target)
{
    (void)target;
    const json_t *body = conversation->whole;
    const json_t *messages = json_object_get(body, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++)
        read_message(conversation, i, json_array_get(messages, i));
    const json_t *tools = json_object_get(body, "tools");
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i),
                     *function = json_object_get(tool, "function");
        llm_conversation_add_tool(conversation, function ? function : tool,
                                  json_object_get(function, "parameters"));
    }
    conversation->forbids_calls = jsonx_is(body, "tool_choice", "none");
    conversation->wants_usage = json_is_true(jsonx_get(body, "stream_options.include_usage"));
}

static void hear(struct llm_heard *heard, const json_t *chunk)
{
    const json_t *delta = jsonx_get(chunk, "choices.0.delta");
    if (!delta)
        delta = jsonx_get(chunk, "choices.0.message");
    buf_add(&heard->text, jsonx_span(jsonx_get(delta, "content")));
    const json_t *pieces = jsonx_get(delta, "tool_calls");
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const json_t *piece = json_array_get(pieces, i);
        struct llm_heard_call *call = llm_heard_call(heard, jsonx_integer(piece, "index", 0),
                                                     jsonx_span(jsonx_get(piece, "id")));
        if (!call->name.size)
            buf_add(&call->name, jsonx_span(jsonx_get(piece, "function.name")));
        buf_add(&call->arguments, jsonx_span(jsonx_get(piece, "function.arguments")));
    }
    llm_heard_set(heard, "finish", jsonx_share(jsonx_get(chunk, "choices.0.finish_reason")));
    llm_heard_set(heard, "error", jsonx_share(jsonx_get(chunk, "error")));
    if (jsonx_given(chunk, "usage"))
        llm_heard_set_usage(heard, jsonx_integer(chunk, "usage.prompt_tokens", 0),
                            jsonx_integer(chunk, "usage.completion_tokens", 0));
}

static const struct llm_route routes[] = {
    {"POST", "/v1/chat/completions"},
    {"POST", "/api/v1/chat/completions"},
    {0},
};

const struct llm_api llm_chat_api = {
    .name = "chat",
    .routes = routes,
    .content_keys = (const char *const[]){"messages", "tools", NULL},
    .text_key = ".content",
    .read = read_request,
    .check = llm_chat_check,
    .add_whole = llm_chat_add_whole,
    .add_error = llm_chat_add_error,
    .send_events = llm_chat_send_events,
    .send_error_event = llm_chat_send_error_event,
    .hear = hear,
};
