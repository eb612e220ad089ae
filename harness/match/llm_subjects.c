#include "harness/match/llm_subjects.h"

#include "mocks/core/spec.h"
#include "mocks/llm/api.h"

static const struct shape_field subject_fields[] = {
    {"system", &match_text_shape, "The system prompt"},
    {"user", &match_text_shape, "The last user message"},
    {"tool_result", &match_text_shape, "The newest tool results, joined into one text"},
    {"tool_results", &match_list_shape, "The newest tool results, as a list"},
    {"tool_calls", &match_list_shape,
     "The calls that the newest tool results answer, each as {call, with, result}"},
    {"messages", &match_list_shape, "Every message except the system prompt, each as {role, text}"},
    {"request", &match_text_shape, "All the text in the request, including tool descriptions"},
    {"tools", &match_list_shape, "The list of the names of the tools that the LLM is offered"},
    {"tool", &match_map_shape, "The offered tools by name, each as {description, parameters}"},
    {"schema", &match_map_shape, "The JSON Schema that the request asks the answer to follow"},
    {"model", &match_text_shape, "The model's name"},
    {"api", &match_text_shape, "The API that was called: chat, responses, anthropic or gemini"},
    {"body", &match_shape, "The request's JSON body, in the API's own format"},
    {"headers", &match_map_shape, "The request's headers, with names in lower case"},
    {0},
};

static bool check_not_empty(const struct yamlx *map, struct error *error)
{
    return map->count || spec_fail_at(map, "this is empty; fill it or remove it", error);
}

const struct shape llm_subjects_shape = {.fields = subject_fields, .check = check_not_empty};

/* The messages from `first` up to `end`. */
struct stretch {
    size_t first, end;
};

static json_t *take_string(struct buf *text)
{
    json_t *string = jsonx_string(buf_span(text));
    buf_release(text);
    return string;
}

json_t *llm_subjects_system(const struct llm_conversation *conversation)
{
    struct buf text = {0};
    size_t count = 0;
    for (size_t i = 0; i < conversation->message_count; i++) {
        if (conversation->messages[i].role != LLM_SYSTEM)
            continue;
        if (count++ > 0)
            buf_add_text(&text, "\n\n");
        buf_add(&text, jsonx_span(conversation->messages[i].text));
    }
    return count > 0 ? take_string(&text) : NULL;
}

/* The last unbroken stretch of messages in a role. It is empty if there is none. */
static struct stretch last_stretch(const struct llm_conversation *conversation, enum llm_role role)
{
    size_t end = conversation->message_count;
    while (end > 0 && conversation->messages[end - 1].role != role)
        end--;
    size_t first = end;
    while (first > 0 && conversation->messages[first - 1].role == role)
        first--;
    return (struct stretch){first, end};
}

static void add_place(const struct llm_api *api, size_t first, size_t last, struct buf *label)
{
    if (!label || first == LLM_NOWHERE)
        return;
    if (first == last)
        buf_printf(label, " (%s[%zu]%s)", api->content_keys[0], first, api->text_key);
    else
        buf_printf(label, " (%s[%zu] to [%zu])", api->content_keys[0], first, last);
}

static json_t *joined_texts(const struct llm_conversation *conversation, struct stretch stretch,
                            struct buf *label)
{
    const struct llm_message *messages = conversation->messages;
    if (stretch.first == stretch.end)
        return NULL;
    struct buf text = {0};
    for (size_t i = stretch.first; i < stretch.end; i++) {
        if (i > stretch.first)
            buf_add_char(&text, '\n');
        buf_add(&text, jsonx_span(messages[i].text));
    }
    add_place(conversation->api, messages[stretch.first].at, messages[stretch.end - 1].at, label);
    return take_string(&text);
}

static json_t *last_user_text(const struct llm_conversation *conversation, struct buf *label)
{
    struct stretch stretch = last_stretch(conversation, LLM_USER);
    if (stretch.end > 0)
        stretch.first = stretch.end - 1;
    return joined_texts(conversation, stretch, label);
}

json_t *llm_subjects_tool_result(const struct llm_conversation *conversation)
{
    return joined_texts(conversation, last_stretch(conversation, LLM_TOOL), NULL);
}

static json_t *tool_results(const struct llm_conversation *conversation)
{
    struct stretch stretch = last_stretch(conversation, LLM_TOOL);
    json_t *list = json_array();
    for (size_t i = stretch.first; i < stretch.end; i++)
        json_array_append_new(list, jsonx_share(conversation->messages[i].text));
    return list;
}

/* Each call of the newest results, with the result that bears its id, whatever that id is. */
static json_t *tool_calls(const struct llm_conversation *conversation)
{
    struct stretch results = last_stretch(conversation, LLM_TOOL);
    const struct llm_message *messages = conversation->messages;
    json_t *list = json_array();
    for (size_t i = 0; results.first > 0 && i < messages[results.first - 1].call_count; i++) {
        const struct llm_past_call *call = &messages[results.first - 1].calls[i];
        struct error not_json;
        json_t *item = json_pack("{sO* so*}", "call", call->name, "with",
                                 jsonx_parse(jsonx_span(call->arguments), &not_json));
        for (size_t j = results.first; j < results.end; j++)
            if (jsonx_equal(messages[j].answers, call->id))
                json_object_set_new(item, "result", jsonx_share(messages[j].text));
        json_array_append_new(list, item);
    }
    return list;
}

json_t *llm_subjects_messages(const struct llm_conversation *conversation,
                              const struct llm_conversation *earlier)
{
    json_t *list = json_array();
    for (size_t i = 0; i < conversation->message_count; i++) {
        const struct llm_message *message = &conversation->messages[i];
        bool is_known = earlier && i < earlier->message_count && !json_array_size(list) &&
                        json_equal(message->source, earlier->messages[i].source);
        if (message->role != LLM_SYSTEM && !is_known)
            json_array_append_new(list, json_pack("{ss sO}", "role", llm_role_name(message->role),
                                                  "text", message->text));
    }
    return list;
}

static json_t *tool_names(const struct llm_conversation *conversation)
{
    json_t *names = json_array();
    for (size_t i = 0; i < conversation->tool_count; i++)
        json_array_append_new(names, jsonx_share(conversation->tools[i].name));
    return names;
}

static json_t *tools_by_name(const struct llm_conversation *conversation)
{
    json_t *map = json_object();
    for (size_t i = 0; i < conversation->tool_count; i++) {
        const struct llm_tool *tool = &conversation->tools[i];
        json_object_set_new(map, json_string_value(tool->name),
                            json_pack("{sO* sO*}", "description", tool->description, "parameters",
                                      tool->parameters));
    }
    return map;
}

/* A new value, or NULL if the request has no such thing. */
static json_t *get_subject(const char *name, const struct mock_llm_request *request,
                           struct buf *label)
{
    const struct llm_conversation *conversation = request->conversation;
    if (label)
        buf_add_text(label, name);

    if (!strcmp(name, "system"))
        return llm_subjects_system(conversation);
    if (!strcmp(name, "user"))
        return last_user_text(conversation, label);
    if (!strcmp(name, "tool_result"))
        return joined_texts(conversation, last_stretch(conversation, LLM_TOOL), label);
    if (!strcmp(name, "tool_results"))
        return tool_results(conversation);
    if (!strcmp(name, "tool_calls"))
        return tool_calls(conversation);
    if (!strcmp(name, "messages"))
        return llm_subjects_messages(conversation, NULL);
    if (!strcmp(name, "tools"))
        return tool_names(conversation);
    if (!strcmp(name, "tool"))
        return tools_by_name(conversation);
    if (!strcmp(name, "schema"))
        return jsonx_share(conversation->schema);
    if (!strcmp(name, "model"))
        return jsonx_share(conversation->model);
    if (!strcmp(name, "api"))
        return json_string(conversation->api->name);
    if (!strcmp(name, "headers"))
        return headers_to_json(request->headers);
    if (!strcmp(name, "request"))
        return jsonx_share(conversation->whole);
    return !strcmp(name, "body") ? jsonx_share(request->body) : NULL;
}

bool llm_subjects_fit_one(const struct yamlx *matcher, const struct mock_llm_request *request,
                          struct mismatch *mismatch, struct buf *label)
{
    if (label)
        buf_truncate(label, 0);
    json_t *value = get_subject(matcher->key->text, request, label);
    bool ok = strcmp(matcher->key->text, "body") == 0
                  ? match_body(matcher, value, request->bytes, mismatch)
                  : match(matcher, value, mismatch);
    json_decref(value);
    return ok;
}

bool llm_subjects_fit(const struct yamlx *matchers, const struct mock_llm_request *request,
                      struct mismatch *mismatch, struct buf *label)
{
    for (size_t i = 0; matchers && i < matchers->count; i++)
        if (!llm_subjects_fit_one(matchers->items[i], request, mismatch, label))
            return false;
    return true;
}
