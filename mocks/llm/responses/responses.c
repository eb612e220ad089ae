/* The table, and the reading of requests and of recorded replies. */
#include "mocks/llm/responses/responses.h"

#include <inttypes.h>

const struct llm_word llm_responses_finishes[] = {{"length", "max_output_tokens"}, {0}};

struct span llm_responses_type(const json_t *item)
{
    const json_t *type = jsonx_given(item, "type");
    if (type)
        return jsonx_span(type);
    bool is_reference = json_object_get(item, "id") && !json_object_get(item, "role");
    return span_of(is_reference ? "item_reference" : "message");
}

bool llm_responses_is_call(struct span type)
{
    return span_is(type, "function_call") || span_is(type, "custom_tool_call");
}

bool llm_responses_is_result(struct span type)
{
    return span_is(type, "function_call_output") || span_is(type, "custom_tool_call_output");
}

/* Requests */

static const json_t *arguments_of(const json_t *call)
{
    return json_object_get(call, jsonx_is(call, "type", "function_call") ? "arguments" : "input");
}

/* Reasoning, calls and the work of OpenAI's own tools are all the assistant's. */
static enum llm_role role_of(const json_t *item)
{
    struct span type = llm_responses_type(item), role = jsonx_span(json_object_get(item, "role"));
    if (!span_is(type, "message"))
        return span_ends_with(type, "_call_output") ? LLM_TOOL : LLM_ASSISTANT;
    if (span_is(role, "system") || span_is(role, "developer"))
        return LLM_SYSTEM;
    return span_is(role, "assistant") ? LLM_ASSISTANT : LLM_USER;
}

/* Reads the items from `first` that the assistant made at one time, and returns their end. */
static size_t read_assistant(struct llm_conversation *conversation, const json_t *items,
                             size_t first, size_t at)
{
    json_t *own = json_array();
    const json_t *source = llm_conversation_keep(conversation, json_pack("{so}", "items", own));
    const json_t *content = NULL;
    size_t end = first;
    for (const json_t *item; (item = json_array_get(items, end)) && role_of(item) == LLM_ASSISTANT;
         end++) {
        bool is_message = span_is(llm_responses_type(item), "message");
        if (is_message && content)
            break;
        if (is_message)
            content = json_object_get(item, "content");
        json_array_append_new(own, jsonx_share(item));
    }
    struct llm_message *message =
        llm_conversation_add(conversation, LLM_ASSISTANT, at, content, source);
    for (size_t i = first; i < end; i++) {
        const json_t *item = json_array_get(items, i);
        if (llm_responses_is_call(llm_responses_type(item)))
            llm_message_add_call(message, (struct llm_past_call){json_object_get(item, "call_id"),
                                                                 json_object_get(item, "name"),
                                                                 arguments_of(item), item});
    }
    return end;
}

/* A built-in tool has only a type, which stands for its name. A namespace has tools of its own. */
static void read_tools(struct llm_conversation *conversation, const json_t *tools)
{
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *source = json_array_get(tools, i);
        struct llm_tool *tool =
            llm_conversation_add_tool(conversation, source, jsonx_given(source, "parameters"));
        tool->takes_text = jsonx_is(source, "type", "custom");
        if (!tool->name)
            tool->name = json_object_get(source, "type");
        if (jsonx_is(source, "type", "namespace"))
            read_tools(conversation, json_object_get(source, "tools"));
    }
}

static void read_request(struct llm_conversation *conversation, const char *target,
                         const struct llm_memory *memory)
{
    (void)target;
    size_t recalled;
    bool is_listed = json_is_array(json_object_get(conversation->whole, "input"));
    const json_t *whole = conversation->whole = llm_conversation_keep(
        conversation, llm_responses_expand(conversation->whole, memory, &recalled));
    llm_conversation_add_system(conversation, jsonx_given(whole, "instructions"));

    const json_t *items = json_object_get(whole, "input");
    for (size_t i = 0; i < json_array_size(items);) {
        const json_t *item = json_array_get(items, i);
        size_t at = is_listed && i >= recalled ? i - recalled : LLM_NOWHERE;
        enum llm_role role = role_of(item);
        if (role == LLM_ASSISTANT) {
            i = read_assistant(conversation, items, i, at);
            continue;
        }
        const json_t *content = json_object_get(item, role == LLM_TOOL ? "output" : "content");
        llm_conversation_add(conversation, role, at, content, item)->answers =
            json_object_get(item, "call_id");
        i++;
    }
    read_tools(conversation, json_object_get(whole, "tools"));
    const json_t *choice = json_object_get(whole, "tool_choice"),
                 *format = jsonx_get(whole, "text.format");
    llm_openai_read_choice(conversation, choice, json_object_get(choice, "name"));
    llm_openai_read_format(conversation, format, jsonx_given(format, "schema"));
    conversation->may_be_truncated = jsonx_is(whole, "truncation", "auto");
}

static bool refuse_size(int64_t tokens, int64_t window, struct llm_refusal *refusal)
{
    (void)tokens;
    (void)window;
    return llm_refuse_saying(refusal, "context_length_exceeded", "input",
                             "Your input exceeds the context window of this model. Please adjust "
                             "your input and try again.");
}

static bool count_tokens(const struct mock_llm_request *request, struct buf *out,
                         struct llm_refusal *refusal)
{
    buf_printf(out, "{\"object\":\"response.input_tokens\",\"input_tokens\":%" PRId64 "}",
               llm_provider_count(request->provider, request->conversation));
    return llm_responses_check(request, refusal);
}

/* Recorded replies */

static void hear_item(struct llm_heard *heard, int64_t index, const json_t *item)
{
    llm_heard_note_given(heard, json_object_get(item, "id"));
    llm_heard_note_given(heard, json_object_get(item, "encrypted_content"));
    if (!llm_responses_is_call(llm_responses_type(item)))
        return;
    struct llm_heard_call *call =
        llm_heard_call(heard, index, jsonx_span(json_object_get(item, "call_id")));
    if (!call->name.size)
        buf_add(&call->name, jsonx_span(json_object_get(item, "name")));
    buf_truncate(&call->arguments, 0);
    buf_add(&call->arguments, jsonx_span(arguments_of(item)));
}

static void add_texts(struct buf *out, const json_t *parts)
{
    for (size_t i = 0; i < json_array_size(parts); i++)
        buf_add(out, jsonx_span(json_object_get(json_array_get(parts, i), "text")));
}

/* An output that is there replaces the deltas, which it repeats. */
static void hear_response(struct llm_heard *heard, const json_t *response)
{
    const json_t *output = json_object_get(response, "output");
    for (size_t i = 0; i < json_array_size(output); i++) {
        const json_t *item = json_array_get(output, i);
        if (i == 0) {
            buf_truncate(&heard->text, 0);
            buf_truncate(&heard->reasoning, 0);
        }
        hear_item(heard, (int64_t)i, item);
        add_texts(&heard->reasoning, json_object_get(item, "summary"));
        if (jsonx_is(item, "type", "message"))
            add_texts(&heard->text, json_object_get(item, "content"));
    }
    llm_heard_note_given(heard, json_object_get(response, "id"));
    llm_heard_set(heard, "error", jsonx_share(json_object_get(response, "error")));
    llm_heard_set_finish(heard, llm_responses_finishes,
                         jsonx_span(jsonx_get(response, "incomplete_details.reason")));
    if (jsonx_is(response, "status", "completed"))
        llm_heard_set(heard, "finish", json_string(heard->call_count ? "tool_calls" : "stop"));
    if (jsonx_given(response, "usage"))
        llm_heard_set_usage(heard, llm_heard_count(response, "usage.input_tokens"),
                            llm_heard_count(response, "usage.output_tokens"));
}

static void hear(struct llm_heard *heard, const json_t *event)
{
    struct span type = jsonx_span(json_object_get(event, "type"));
    struct span delta = jsonx_span(json_object_get(event, "delta"));
    int64_t index = jsonx_integer(event, "output_index", 0);
    if (span_is(type, "response.output_text.delta"))
        buf_add(&heard->text, delta);
    else if (span_is(type, "response.reasoning_summary_text.delta"))
        buf_add(&heard->reasoning, delta);
    else if (span_is(type, "response.function_call_arguments.delta") ||
             span_is(type, "response.custom_tool_call_input.delta"))
        buf_add(&llm_heard_call(heard, index, span_of(NULL))->arguments, delta);
    else if (span_starts_with(type, "response.output_item."))
        hear_item(heard, index, json_object_get(event, "item"));
    else if (span_is(type, "error") && !jsonx_given(event, "error"))
        llm_heard_set(heard, "error", jsonx_share(event));
    else
        hear_response(heard, json_object_get(event, "response") ? json_object_get(event, "response")
                                                                : event);
}

static const struct llm_route routes[] = {
    {"POST", "*/responses"},
    {"POST", "*/responses/input_tokens", count_tokens},
    {"POST", "*/embeddings", llm_openai_embed},
    {0},
};

const struct llm_api llm_responses_api = {
    .name = "responses",
    .routes = routes,
    .content_keys = WORDS("input", "instructions", "tools"),
    .text_key = "",
    .known_keys =
        "access_programs background background_options context_management conversation "
        "image include input instructions max_output_tokens max_tool_calls metadata model "
        "moderation parallel_tool_calls previous_response_id prompt prompt_cache_key "
        "prompt_cache_options prompt_cache_retention reasoning safety_identifier "
        "service_tier storage_routing store stream stream_options temperature text "
        "tool_choice tools top_logprobs top_p truncation user",
    .wrong_key_status = 401,
    .read = read_request,
    .check = llm_responses_check,
    .refuse_size = refuse_size,
    .add_whole = llm_responses_add_whole,
    .fails_under_200 = true,
    .add_error = llm_openai_add_error,
    .send_events = llm_responses_send_events,
    .send_error_event = llm_responses_send_error_event,
    .remember = llm_responses_remember,
    .hear = hear,
};
