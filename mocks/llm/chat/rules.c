/*
 * The requests that a provider refuses with HTTP 400. Members that are not known here pass.
 *
 * The sources, as ../rules.h explains them:
 *
 * - No messages; no model, unless OpenRouter's `models` names one; a `stream` that is no boolean:
 *   SDK
 * - `stream_options` with no stream, except at OpenRouter: BerriAI/litellm#5803
 * - An unknown role; missing content; a `function` message with no name: SDK
 * - A tool of an unknown type; a function's name that is too long or has other characters: SDK
 * - Too many tools; a call's id that is too long: reports
 * - `tool_choice` with no tools: writer/writer-framework#1013
 * - An empty `tool_calls`: openai/openai-node#1341
 * - A call with an empty name: continuedev/continue#11645
 * - A call with no id, or whose arguments are no string; a result with no `tool_call_id`: SDK
 * - A call with no result straight after it; a result with no call: reports
 * - A `strict` schema that is not strict (../openai.c): agentscope-ai/agentscope-java#2548
 * - `json_object` with no "json" in the messages (../openai.c): StefanBratanov/jvm-openai#15
 */
#include "mocks/llm/chat/chat.h"

#define STRINGIFY(number) #number
#define AS_TEXT(number) STRINGIFY(number)

static bool check_tool(const json_t *tool, size_t index, struct llm_refusal *refusal)
{
    if (jsonx_is(tool, "type", "custom"))
        return llm_check_text(jsonx_get(tool, "custom.name"), SIZE_MAX, refusal,
                              "tools[%zu].custom.name", index);
    if (!jsonx_is(tool, "type", "function"))
        return llm_refuse(refusal, LLM_INVALID_VALUE, "must be \"function\" or \"custom\"",
                          "tools[%zu].type", index);
    return llm_check_name(jsonx_get(tool, "function.name"), LLM_CHAT_MAX_NAME_BYTES, refusal,
                          "tools[%zu].function.name", index);
}

static bool check_tools(const json_t *body, struct llm_refusal *refusal)
{
    const json_t *tools = json_object_get(body, "tools");
    if (json_array_size(tools) > LLM_CHAT_MAX_TOOLS)
        return llm_refuse(refusal, "array_above_max_length",
                          "has more than " AS_TEXT(LLM_CHAT_MAX_TOOLS) " items", "tools");
    if (!json_array_size(tools) && jsonx_given(body, "tool_choice"))
        return llm_refuse(refusal, NULL, "is only allowed when 'tools' are specified",
                          "tool_choice");
    for (size_t i = 0; i < json_array_size(tools); i++) {
        if (!check_tool(json_array_get(tools, i), i, refusal))
            return false;
    }
    return true;
}

/* `unanswered` is the tally of the calls that await their results. */
static bool check_calls(const json_t *calls, size_t at, json_t *unanswered,
                        struct llm_refusal *refusal)
{
    if (calls && !json_is_array(calls))
        return llm_refuse(refusal, LLM_INVALID_TYPE, "must be an array", "messages[%zu].tool_calls",
                          at);
    if (calls && !json_array_size(calls))
        return llm_refuse(refusal, "empty_array", "is an empty array; leave it out",
                          "messages[%zu].tool_calls", at);
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i), *id = json_object_get(call, "id");
        bool is_custom = jsonx_is(call, "type", "custom");
        const char *type = is_custom ? "custom" : "function",
                   *input = is_custom ? "input" : "arguments";
        const json_t *inner = json_object_get(call, type);
        if (!llm_check_text(id, LLM_CHAT_MAX_CALL_ID_BYTES, refusal,
                            "messages[%zu].tool_calls[%zu].id", at, i) ||
            !llm_check_text(json_object_get(inner, "name"), SIZE_MAX, refusal,
                            "messages[%zu].tool_calls[%zu].%s.name", at, i, type))
            return false;
        if (!jsonx_text(inner, input))
            return llm_refuse(refusal, LLM_MISSING, "is missing, or is not a string",
                              "messages[%zu].tool_calls[%zu].%s.%s", at, i, type, input);
        llm_tally(unanswered, jsonx_span(id), 1);
    }
    return true;
}

static bool check_content(const json_t *message, size_t at, struct llm_refusal *refusal)
{
    const json_t *content = json_object_get(message, "content");
    return json_is_string(content) || json_is_array(content) ||
           llm_refuse(refusal, LLM_MISSING, "must be a string or an array", "messages[%zu].content",
                      at);
}

static bool check_result(const json_t *message, size_t at, json_t *unanswered,
                         struct llm_refusal *refusal)
{
    struct span id = jsonx_span(json_object_get(message, "tool_call_id"));
    if (!id.data)
        return llm_refuse(refusal, LLM_MISSING, "is missing, or is not a string",
                          "messages[%zu].tool_call_id", at);
    if (!llm_tally(unanswered, id, -1))
        return llm_refuse(
            refusal, NULL,
            "is \"tool\", but the message answers none of the tool_calls just before it",
            "messages.[%zu].role", at);

    return check_content(message, at, refusal);
}

static bool check_all_answered(json_t *unanswered, size_t caller, struct llm_refusal *refusal)
{
    if (!json_object_size(unanswered))
        return true;
    struct buf problem = {0};
    buf_add_text(&problem, "is \"assistant\" with tool_calls, but no tool message follows for:");
    for (void *id = json_object_iter(unanswered); id; id = json_object_iter_next(unanswered, id))
        buf_printf(&problem, " %s", json_object_iter_key(id));
    llm_refuse(refusal, NULL, buf_text(&problem), "messages.[%zu].role", caller);
    buf_release(&problem);
    return false;
}

static bool check_turn(const json_t *message, size_t at, json_t *unanswered,
                       struct llm_refusal *refusal)
{
    struct span role = jsonx_span(json_object_get(message, "role"));
    if (span_is(role, "assistant"))
        return check_calls(jsonx_given(message, "tool_calls"), at, unanswered, refusal);
    if (span_is(role, "function"))
        return llm_check_text(json_object_get(message, "name"), SIZE_MAX, refusal,
                              "messages[%zu].name", at);
    if (span_is(role, "user") || span_is(role, "system") || span_is(role, "developer"))
        return check_content(message, at, refusal);
    return llm_refuse(refusal, LLM_INVALID_VALUE,
                      "must be system, developer, user, assistant, tool or function",
                      "messages[%zu].role", at);
}

static bool check_messages(const json_t *messages, struct llm_refusal *refusal)
{
    json_t *unanswered = json_object();
    size_t caller = 0;
    bool ok = true;
    for (size_t at = 0; ok && at < json_array_size(messages); at++) {
        const json_t *message = json_array_get(messages, at);
        if (jsonx_is(message, "role", "tool")) {
            ok = check_result(message, at, unanswered, refusal);
            continue;
        }
        ok = check_all_answered(unanswered, caller, refusal) &&
             check_turn(message, at, unanswered, refusal);
        caller = at;
    }
    ok = ok && check_all_answered(unanswered, caller, refusal);
    json_decref(unanswered);
    return ok;
}

bool llm_chat_check(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const json_t *body = request->body;
    const json_t *messages = json_object_get(body, "messages");
    if (!llm_check_basics(request->conversation, refusal))
        return false;
    if (jsonx_given(body, "stream_options") && !request->conversation->is_streamed &&
        request->provider->like != LLM_LIKE_OPENROUTER)
        return llm_refuse(refusal, NULL, "is only allowed when 'stream' is enabled",
                          "stream_options");
    if (!json_array_size(messages))
        return llm_refuse(refusal, LLM_MISSING, "must be an array that is not empty", "messages");
    return check_tools(body, refusal) && check_messages(messages, refusal) &&
           llm_openai_check_formats(request->conversation,
                                    jsonx_get(body, "response_format.json_schema"),
                                    "response_format", refusal);
}
