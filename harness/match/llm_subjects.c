#include "harness/match/llm_subjects.h"

#include <string.h>

/* The messages from `first` up to `end`. */
struct stretch {
    size_t first, end;
};

bool llm_subjects_is_system(const json_t *message)
{
    return jsonx_is(message, "role", "system") || jsonx_is(message, "role", "developer");
}

/* Content is a string, a list of parts, or nothing. */
static void add_content(struct buf *out, const json_t *message)
{
    const json_t *content = json_object_get(message, "content");
    buf_add(out, jsonx_span(content));
    for (size_t i = 0; i < json_array_size(content); i++)
        buf_add(out, jsonx_span(json_object_get(json_array_get(content, i), "text")));
}

static json_t *take_string(struct buf *text)
{
    json_t *string = jsonx_string(buf_span(text));
    buf_release(text);
    return string;
}

static json_t *text_of(const json_t *message)
{
    struct buf text = {0};
    add_content(&text, message);
    return take_string(&text);
}

static json_t *system_prompt(const json_t *messages)
{
    struct buf text = {0};
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(messages); i++) {
        if (!llm_subjects_is_system(json_array_get(messages, i)))
            continue;
        if (count++ > 0)
            buf_add_text(&text, "\n\n");
        add_content(&text, json_array_get(messages, i));
    }
    return count > 0 ? take_string(&text) : NULL;
}

/* The last unbroken stretch of messages in a role. It is empty if there is none. */
static struct stretch last_stretch(const json_t *messages, const char *role)
{
    size_t end = json_array_size(messages);
    while (end > 0 && !jsonx_is(json_array_get(messages, end - 1), "role", role))
        end--;
    size_t first = end;
    while (first > 0 && jsonx_is(json_array_get(messages, first - 1), "role", role))
        first--;
    return (struct stretch){first, end};
}

static json_t *joined_texts(const json_t *messages, struct stretch stretch, struct buf *label)
{
    if (stretch.first == stretch.end)
        return NULL;
    struct buf text = {0};
    for (size_t i = stretch.first; i < stretch.end; i++) {
        if (i > stretch.first)
            buf_add_char(&text, '\n');
        add_content(&text, json_array_get(messages, i));
    }
    if (label && stretch.end - stretch.first == 1)
        buf_printf(label, " (messages[%zu].content)", stretch.first);
    else if (label)
        buf_printf(label, " (messages[%zu] to [%zu])", stretch.first, stretch.end - 1);
    return take_string(&text);
}

static json_t *last_user_text(const json_t *messages, struct buf *label)
{
    struct stretch stretch = last_stretch(messages, "user");
    if (stretch.end > 0)
        stretch.first = stretch.end - 1;
    return joined_texts(messages, stretch, label);
}

static json_t *tool_results(const json_t *messages)
{
    struct stretch stretch = last_stretch(messages, "tool");
    json_t *list = json_array();
    for (size_t i = stretch.first; i < stretch.end; i++)
        json_array_append_new(list, text_of(json_array_get(messages, i)));
    return list;
}

/* Each call of the newest results, with the result that bears its id, whatever that id is. */
static json_t *tool_calls(const json_t *messages)
{
    struct stretch results = last_stretch(messages, "tool");
    const json_t *asking = results.first > 0 ? json_array_get(messages, results.first - 1) : NULL;
    const json_t *calls = json_object_get(asking, "tool_calls");
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        struct error not_json;
        json_t *item =
            json_pack("{sO* so*}", "call", jsonx_get(call, "function.name"), "with",
                      jsonx_parse(jsonx_span(jsonx_get(call, "function.arguments")), &not_json));
        for (size_t j = results.first; j < results.end; j++) {
            const json_t *message = json_array_get(messages, j);
            if (jsonx_equal(json_object_get(message, "tool_call_id"), json_object_get(call, "id")))
                json_object_set_new(item, "result", text_of(message));
        }
        json_array_append_new(list, item);
    }
    return list;
}

static json_t *conversation(const json_t *messages, size_t first)
{
    json_t *list = json_array();
    for (size_t i = first; i < json_array_size(messages); i++) {
        const json_t *message = json_array_get(messages, i);
        if (!llm_subjects_is_system(message))
            json_array_append_new(list,
                                  json_pack("{sO* so}", "role", json_object_get(message, "role"),
                                            "text", text_of(message)));
    }
    return list;
}

static json_t *tool_names(const json_t *tools)
{
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(tools); i++)
        json_array_append(names, jsonx_get(json_array_get(tools, i), "function.name"));
    return names;
}

static json_t *tools_by_name(const json_t *tools)
{
    json_t *map = json_object();
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *function = json_object_get(json_array_get(tools, i), "function");
        json_object_set_new(map, jsonx_text(function, "name"),
                            json_pack("{sO* sO*}", "description",
                                      json_object_get(function, "description"), "parameters",
                                      json_object_get(function, "parameters")));
    }
    return map;
}

json_t *llm_subjects_get(const char *name, const json_t *body, const struct headers *headers,
                         struct buf *label)
{
    const json_t *messages = json_object_get(body, "messages");
    if (label)
        buf_add_text(label, name);

    if (!strcmp(name, "system"))
        return system_prompt(messages);
    if (!strcmp(name, "user"))
        return last_user_text(messages, label);
    if (!strcmp(name, "tool_result"))
        return joined_texts(messages, last_stretch(messages, "tool"), label);
    if (!strcmp(name, "tool_results"))
        return tool_results(messages);
    if (!strcmp(name, "tool_calls"))
        return tool_calls(messages);
    if (!strcmp(name, "messages"))
        return conversation(messages, 0);
    if (!strcmp(name, "tools"))
        return tool_names(json_object_get(body, "tools"));
    if (!strcmp(name, "tool"))
        return tools_by_name(json_object_get(body, "tools"));
    if (!strcmp(name, "headers"))
        return headers_to_json(headers);
    if (!strcmp(name, "request") || !strcmp(name, "body"))
        return jsonx_share(body);
    return NULL;
}

json_t *llm_subjects_new_messages(const json_t *body, const json_t *earlier)
{
    const json_t *messages = json_object_get(body, "messages");
    const json_t *known = json_object_get(earlier, "messages");
    size_t first = 0;
    for (; first < json_array_size(messages); first++) {
        const json_t *message = json_array_get(messages, first);
        if (!llm_subjects_is_system(message) && !json_equal(message, json_array_get(known, first)))
            break;
    }
    return conversation(messages, first);
}
