/* The reading of a request. */
#include "mocks/llm/gemini/gemini.h"

#include <ctype.h>

#define MAX_KEY_BYTES 64

const json_t *llm_gemini_get(const json_t *object, const char *key)
{
    const json_t *value = jsonx_given(object, key);
    if (value || !object)
        return value;
    char snake[MAX_KEY_BYTES];
    size_t size = 0;
    for (const char *at = key; *at && size + 2 < sizeof snake; at++) {
        if (isupper((unsigned char)*at))
            snake[size++] = '_';
        snake[size++] = (char)tolower((unsigned char)*at);
    }
    snake[size] = '\0';
    return size > strlen(key) ? jsonx_given(object, snake) : NULL;
}

/*
 * Ids are optional, so a result without a known one answers the first open call of its name.
 * A call without one is given its number.
 */
struct reader {
    struct llm_conversation *conversation;
    json_t *ids;     /* of the last calls, as a set */
    json_t *by_name; /* a name to the ids of those calls, last first */
};

static void read_call(struct reader *reader, struct llm_message *message, const json_t *source)
{
    struct llm_conversation *conversation = reader->conversation;
    const json_t *id = json_object_get(source, "id"), *args = jsonx_given(source, "args");
    if (!json_is_string(id))
        id = llm_conversation_keep(conversation, jsonx_format("#%zu", message->call_count));
    llm_message_add_call(message, (struct llm_past_call){
                                      id, json_object_get(source, "name"),
                                      args ? llm_conversation_as_text(conversation, args)
                                           : llm_conversation_keep(conversation, json_string("{}")),
                                      source});
}

static void list_calls(struct reader *reader, const struct llm_message *message)
{
    json_object_clear(reader->ids);
    json_object_clear(reader->by_name);
    for (size_t i = message->call_count; i-- > 0;) {
        const struct llm_past_call *call = &message->calls[i];
        const char *name = json_is_string(call->name) ? json_string_value(call->name) : "";
        if (!json_object_get(reader->by_name, name))
            json_object_set_new(reader->by_name, name, json_array());
        json_array_append_new(json_object_get(reader->by_name, name), jsonx_share(call->id));
        llm_tally(reader->ids, jsonx_span(call->id), 1);
    }
}

static bool is_models(const json_t *content)
{
    return jsonx_is(content, "role", "model");
}

/* Clients keep a stream as one content for each chunk. This reads them as one, and returns their
 * end. */
static size_t read_model(struct reader *reader, const json_t *contents, size_t first)
{
    json_t *parts = json_array(), *said = json_array();
    const json_t *source =
        llm_conversation_keep(reader->conversation, json_pack("{so}", "parts", parts));
    size_t end = first;
    for (; end < llm_piece_count(contents) && is_models(llm_piece_at(contents, end)); end++) {
        const json_t *own = llm_gemini_get(llm_piece_at(contents, end), "parts");
        for (size_t i = 0; i < llm_piece_count(own); i++) {
            json_array_append_new(parts, jsonx_share(llm_piece_at(own, i)));
            if (!json_is_true(json_object_get(llm_piece_at(own, i), "thought")))
                json_array_append_new(said, jsonx_share(llm_piece_at(own, i)));
        }
    }
    struct llm_message *message =
        llm_conversation_add(reader->conversation, LLM_ASSISTANT, first, said, source);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *call = llm_gemini_get(json_array_get(parts, i), "functionCall");
        if (call)
            read_call(reader, message, call);
    }
    list_calls(reader, message);
    json_decref(said);
    return end;
}

/* A response must be an object, so frameworks wrap a tool's result in one. This takes it out. */
static const json_t *unwrap(const json_t *response, const json_t *name)
{
    static const char *const wrappers[] = {"result", "output", "return_value", "content"};
    size_t others = json_equal(json_object_get(response, "name"), name) ? 1 : 0;
    for (size_t i = 0; json_object_size(response) == others + 1 && i < COUNT_OF(wrappers); i++)
        if (json_object_get(response, wrappers[i]))
            return json_object_get(response, wrappers[i]);
    return response;
}

static void read_result(struct reader *reader, size_t at, const json_t *source)
{
    const json_t *name = json_object_get(source, "name"), *id = json_object_get(source, "id");
    const json_t *text = llm_conversation_as_text(
        reader->conversation, unwrap(json_object_get(source, "response"), name));
    json_t *open = json_object_get(reader->by_name, json_string_value(name));
    if (json_array_size(open) &&
        !(json_is_string(id) && llm_tally(reader->ids, jsonx_span(id), 0))) {
        id = json_array_get(open, json_array_size(open) - 1);
        json_array_remove(open, json_array_size(open) - 1);
    }
    llm_conversation_add(reader->conversation, LLM_TOOL, at, text, source)->answers = id;
}

/* Its results are messages of their own, and the user's is what is left, if anything is. */
static void read_user(struct reader *reader, size_t at, const json_t *content)
{
    const json_t *parts = llm_gemini_get(content, "parts");
    json_t *rest = json_array();
    const json_t *source =
        llm_conversation_keep(reader->conversation, json_pack("{so}", "parts", rest));
    for (size_t i = 0; i < llm_piece_count(parts); i++) {
        const json_t *result = llm_gemini_get(llm_piece_at(parts, i), "functionResponse");
        if (result)
            read_result(reader, at, result);
        else
            json_array_append_new(rest, jsonx_share(llm_piece_at(parts, i)));
    }
    if (json_array_size(rest))
        llm_conversation_add(reader->conversation, LLM_USER, at, rest, source);
}

static void read_contents(struct llm_conversation *conversation, const json_t *contents)
{
    struct reader reader = {conversation, json_object(), json_object()};
    for (size_t i = 0; i < llm_piece_count(contents);) {
        if (is_models(llm_piece_at(contents, i))) {
            i = read_model(&reader, contents, i);
        } else {
            read_user(&reader, i, llm_piece_at(contents, i));
            i++;
        }
    }
    json_decref(reader.ids);
    json_decref(reader.by_name);
}

/* Schemas */

static bool lower_type(void *arg, json_t *schema)
{
    (void)arg;
    char *type = mem_strdup(jsonx_text(schema, "type"));
    for (char *at = type; at && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (type)
        json_object_set_new(schema, "type", json_string(type));
    free(type);
    return true;
}

/* A JSON Schema, or else one in Google's own form, whose types may be in capitals. */
static const json_t *read_schema(struct llm_conversation *conversation, const json_t *holder,
                                 const char *json_key, const char *own_key)
{
    const json_t *own = llm_gemini_get(holder, own_key);
    if (!own)
        return llm_gemini_get(holder, json_key);
    struct buf path = {0};
    json_t *schema = llm_conversation_keep(conversation, json_deep_copy(own));
    llm_schema_walk(schema, lower_type, NULL, &path);
    buf_release(&path);
    return schema;
}

/* A built-in tool, such as googleSearch, is known by its key. */
static void read_tool(struct llm_conversation *conversation, const json_t *tool)
{
    const json_t *functions = llm_gemini_get(tool, "functionDeclarations");
    for (size_t i = 0; i < llm_piece_count(functions); i++) {
        const json_t *function = llm_piece_at(functions, i);
        llm_conversation_add_tool(
            conversation, function,
            read_schema(conversation, function, "parametersJsonSchema", "parameters"));
    }
    const char *key;
    json_t *settings;
    json_object_foreach ((json_t *)tool, key, settings) {
        if (settings != functions && !json_is_null(settings))
            llm_conversation_add_tool(conversation, settings, NULL)->name =
                llm_conversation_keep(conversation, json_string(key));
    }
}

static void read_settings(struct llm_conversation *conversation, const json_t *body)
{
    const json_t *calling =
        llm_gemini_get(llm_gemini_get(body, "toolConfig"), "functionCallingConfig");
    const json_t *allowed = llm_gemini_get(calling, "allowedFunctionNames");
    struct span mode = jsonx_span(json_object_get(calling, "mode"));
    conversation->forbids_calls = span_is_ignoring_case(mode, "none");
    if (span_is_ignoring_case(mode, "any"))
        llm_conversation_force_call(
            conversation, llm_piece_count(allowed) == 1 ? llm_piece_at(allowed, 0) : NULL);

    const json_t *config = llm_gemini_get(body, "generationConfig");
    conversation->schema =
        read_schema(conversation, config, "responseJsonSchema", "responseSchema");
    conversation->wants_json =
        conversation->schema ||
        span_is(jsonx_span(llm_gemini_get(config, "responseMimeType")), "application/json");
}

/* The model and the streaming are in the target: .../models/MODEL:streamGenerateContent?alt=sse */
static void read_target(struct llm_conversation *conversation, const char *target)
{
    struct span query = span_of(target), path = {0}, model = {0};
    span_split(&query, '?', &path);
    struct span rest = span_from(path, span_find(path, span_of("/models/")));
    span_skip(&rest, "/models/");
    span_split(&rest, ':', &model);
    conversation->model = llm_conversation_keep(conversation, jsonx_string(model));
    conversation->is_streamed = span_is(rest, "streamGenerateContent");
    conversation->streams_a_list = !span_contains(query, "alt=sse");
}

void llm_gemini_read(struct llm_conversation *conversation, const char *target,
                     const struct llm_memory *memory)
{
    (void)memory;
    read_target(conversation, target);
    const json_t *counted = llm_gemini_get(conversation->whole, "generateContentRequest");
    if (counted && span_contains(span_of(target), ":countTokens"))
        conversation->whole = counted;
    const json_t *body = conversation->whole, *tools = llm_gemini_get(body, "tools");
    const json_t *system = llm_gemini_get(body, "systemInstruction"),
                 *parts = llm_gemini_get(system, "parts");
    if (parts)
        llm_conversation_add_system(conversation,
                                    json_is_array(parts) ? parts : json_object_get(parts, "text"));
    read_contents(conversation, llm_gemini_get(body, "contents"));
    for (size_t i = 0; i < llm_piece_count(tools); i++)
        read_tool(conversation, llm_piece_at(tools, i));
    read_settings(conversation, body);
}
