/* The requests that a provider refuses with HTTP 400. Members that are not known here pass. */
#include "mocks/llm/chat/chat.h"

#include <stdio.h>
#include <string.h>

#include "mocks/llm/llm.h"

#define STRINGIFY(number) #number
#define AS_TEXT(number) STRINGIFY(number)

#define MISSING "missing_required_parameter"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

PRINTF_LIKE(4, 5)
static bool refuse(struct llm_refusal *refusal, const char *code, const char *problem,
                   const char *param_format, ...)
{
    va_list args;
    va_start(args, param_format);
    vsnprintf(refusal->param, sizeof refusal->param, param_format, args);
    va_end(args);
    refusal->code = code;
    return error_set(&refusal->error, "%s %s", refusal->param, problem);
}

static bool check_tool(const json_t *tool, size_t index, struct llm_refusal *refusal)
{
    struct span name = jsonx_span(jsonx_get(tool, "function.name"));
    if (!jsonx_is(tool, "type", "function"))
        return refuse(refusal, "invalid_value", "must be \"function\"", "tools[%zu].type", index);
    if (!name.size || strspn(name.data, NAME_CHARACTERS) != name.size)
        return refuse(refusal, "invalid_value", "must match the pattern ^[a-zA-Z0-9_-]+$",
                      "tools[%zu].function.name", index);
    if (name.size > MOCK_LLM_MAX_TOOL_NAME_BYTES)
        return refuse(refusal, "string_above_max_length",
                      "is longer than " AS_TEXT(MOCK_LLM_MAX_TOOL_NAME_BYTES) " characters",
                      "tools[%zu].function.name", index);
    return true;
}

static bool check_tools(const json_t *tools, struct llm_refusal *refusal)
{
    if (tools && !json_is_null(tools) && !json_is_array(tools))
        return refuse(refusal, "invalid_type", "must be an array", "tools");
    if (json_array_size(tools) > MOCK_LLM_MAX_TOOLS)
        return refuse(refusal, "array_above_max_length",
                      "has more than " AS_TEXT(MOCK_LLM_MAX_TOOLS) " items", "tools");
    for (size_t i = 0; i < json_array_size(tools); i++) {
        if (!check_tool(json_array_get(tools, i), i, refusal))
            return false;
    }
    return true;
}

/*
 * `unanswered` maps the id of each call that awaits its result to how many calls bear it, since
 * some providers give parallel calls one id.
 */
static void count_call(json_t *unanswered, struct span id, json_int_t change)
{
    json_int_t count = json_integer_value(json_object_getn(unanswered, id.data, id.size)) + change;
    if (count)
        json_object_setn_new_nocheck(unanswered, id.data, id.size, json_integer(count));
    else
        json_object_deln(unanswered, id.data, id.size);
}

static bool check_calls(const json_t *calls, size_t at, json_t *unanswered,
                        struct llm_refusal *refusal)
{
    if (calls && !json_is_array(calls))
        return refuse(refusal, "invalid_type", "must be an array", "messages[%zu].tool_calls", at);
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        struct span id = jsonx_span(json_object_get(call, "id"));
        if (!id.size)
            return refuse(refusal, MISSING, "is missing, or is not a string",
                          "messages[%zu].tool_calls[%zu].id", at, i);
        if (id.size > MOCK_LLM_MAX_CALL_ID_BYTES)
            return refuse(refusal, "string_above_max_length",
                          "is longer than " AS_TEXT(MOCK_LLM_MAX_CALL_ID_BYTES) " characters",
                          "messages[%zu].tool_calls[%zu].id", at, i);
        if (!jsonx_text(call, "function.name") || !jsonx_text(call, "function.arguments"))
            return refuse(refusal, MISSING, "needs a name and arguments, both strings",
                          "messages[%zu].tool_calls[%zu].function", at, i);
        count_call(unanswered, id, 1);
    }
    return true;
}

static bool check_content(const json_t *message, size_t at, struct llm_refusal *refusal)
{
    const json_t *content = json_object_get(message, "content");
    return json_is_string(content) || json_is_array(content) ||
           refuse(refusal, MISSING, "must be a string or an array", "messages[%zu].content", at);
}

static bool check_result(const json_t *message, size_t at, json_t *unanswered,
                         struct llm_refusal *refusal)
{
    struct span id = jsonx_span(json_object_get(message, "tool_call_id"));
    if (!id.data)
        return refuse(refusal, MISSING, "is missing, or is not a string",
                      "messages[%zu].tool_call_id", at);
    if (!json_object_getn(unanswered, id.data, id.size))
        return refuse(refusal, NULL,
                      "is \"tool\", but the message answers none of the tool_calls just before it",
                      "messages.[%zu].role", at);
    count_call(unanswered, id, -1);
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
    refuse(refusal, NULL, buf_text(&problem), "messages.[%zu].role", caller);
    buf_release(&problem);
    return false;
}

static bool check_turn(const json_t *message, size_t at, json_t *unanswered,
                       struct llm_refusal *refusal)
{
    struct span role = jsonx_span(json_object_get(message, "role"));
    if (span_is(role, "assistant"))
        return check_calls(jsonx_given(message, "tool_calls"), at, unanswered, refusal);
    if (span_is(role, "user") || span_is(role, "system") || span_is(role, "developer"))
        return check_content(message, at, refusal);
    return refuse(refusal, "invalid_value", "must be system, developer, user, assistant or tool",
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
    refusal->param[0] = '\0';
    refusal->code = NULL;
    if (!json_is_object(body))
        return error_set(&refusal->error, "the body is not a JSON object");
    size_t model_bytes = json_string_length(json_object_get(body, "model"));
    if (!model_bytes)
        return refuse(refusal, MISSING, "is missing, or is not a string", "model");
    if (model_bytes > MOCK_LLM_MAX_MODEL_BYTES)
        return refuse(refusal, "string_above_max_length",
                      "is longer than " AS_TEXT(MOCK_LLM_MAX_MODEL_BYTES) " bytes", "model");
    if (jsonx_given(body, "stream") && !json_is_boolean(jsonx_given(body, "stream")))
        return refuse(refusal, "invalid_type", "must be true or false", "stream");
    const json_t *messages = json_object_get(body, "messages");
    if (!json_array_size(messages))
        return refuse(refusal, MISSING, "must be an array that is not empty", "messages");
    return check_tools(json_object_get(body, "tools"), refusal) &&
           check_messages(messages, refusal);
}
