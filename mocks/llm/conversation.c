#include "mocks/llm/conversation.h"

struct llm_conversation *llm_conversation_new(const struct llm_api *api, const json_t *body)
{
    struct llm_conversation *conversation = mem_alloc(sizeof *conversation);
    conversation->api = api;
    conversation->kept = json_array();
    conversation->whole = llm_conversation_keep(conversation, jsonx_share(body));
    conversation->model = json_object_get(body, "model");
    conversation->is_streamed = json_is_true(json_object_get(body, "stream"));
    return conversation;
}

void llm_conversation_free(void *reading)
{
    struct llm_conversation *conversation = reading;
    if (!conversation)
        return;
    for (size_t i = 0; i < conversation->message_count; i++)
        free(conversation->messages[i].calls);
    free(conversation->messages);
    free(conversation->tools);
    json_decref(conversation->kept);
    free(conversation);
}

const struct llm_conversation *llm_conversation_of(const struct journal_entry *entry)
{
    return entry->reading;
}

const char *llm_role_name(enum llm_role role)
{
    static const char *const names[] = {"system", "user", "assistant", "tool"};
    return names[role];
}

const struct llm_message *llm_conversation_last(const struct llm_conversation *conversation,
                                                enum llm_role role)
{
    for (size_t i = conversation->message_count; i-- > 0;)
        if (conversation->messages[i].role == role)
            return &conversation->messages[i];
    return NULL;
}

json_t *llm_conversation_keep(struct llm_conversation *conversation, json_t *value)
{
    json_array_append_new(conversation->kept, value);
    return value;
}

const json_t *llm_conversation_as_text(struct llm_conversation *conversation, const json_t *value)
{
    if (!value || json_is_string(value))
        return value;
    char *json = jsonx_dump(value);
    json_t *text = llm_conversation_keep(conversation, jsonx_string(span_of(json)));
    free(json);
    return text;
}

static const json_t *text_of(struct llm_conversation *conversation, const json_t *content)
{
    if (json_is_string(content))
        return content;
    struct buf joined = {0};
    for (size_t i = 0; i < json_array_size(content); i++)
        buf_add(&joined, jsonx_span(json_object_get(json_array_get(content, i), "text")));
    json_t *text = llm_conversation_keep(conversation, jsonx_string(buf_span(&joined)));
    buf_release(&joined);
    return text;
}

struct llm_message *llm_conversation_add(struct llm_conversation *conversation, enum llm_role role,
                                         size_t at, const json_t *content, const json_t *source)
{
    conversation->messages = mem_grow(conversation->messages, conversation->message_count,
                                      sizeof *conversation->messages);
    struct llm_message *message = &conversation->messages[conversation->message_count++];
    *message = (struct llm_message){role, text_of(conversation, content), .at = at, source};
    return message;
}

void llm_conversation_add_system(struct llm_conversation *conversation, const json_t *content)
{
    if (content)
        llm_conversation_add(
            conversation, LLM_SYSTEM, LLM_NOWHERE, content,
            llm_conversation_keep(conversation, json_pack("{sO}", "content", content)));
}

void llm_message_add_call(struct llm_message *message, struct llm_past_call call)
{
    message->calls = mem_grow(message->calls, message->call_count, sizeof call);
    message->calls[message->call_count++] = call;
}

struct llm_tool *llm_conversation_add_tool(struct llm_conversation *conversation,
                                           const json_t *source, const json_t *parameters)
{
    conversation->tools =
        mem_grow(conversation->tools, conversation->tool_count, sizeof *conversation->tools);
    struct llm_tool *tool = &conversation->tools[conversation->tool_count++];
    *tool = (struct llm_tool){json_object_get(source, "name"),
                              json_object_get(source, "description"), parameters, source};
    return tool;
}

void llm_conversation_force_call(struct llm_conversation *conversation, const json_t *name)
{
    conversation->requires_call = true;
    conversation->forced_tool =
        name || conversation->tool_count != 1 ? name : conversation->tools[0].name;
}
