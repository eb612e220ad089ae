/*
 * The requests that Gemini refuses. Parts and members that are not known here pass.
 *
 * The sources, as ../rules.h explains them:
 *
 * - An unknown role; a result with no name, or whose response is no object: SDK
 * - No contents, or a content with no parts: reports
 * - A function's illegal name; both `parameters` and `parametersJsonSchema`: SDK
 * - `$schema`, `propertyNames` or `additionalProperties` in a schema: openswarm-ai/openswarm#24
 * - `const` or a list of types in a schema: zed-industries/zed#44875 and #53919
 * - Fewer or more results than calls: google-gemini/gemini-cli#3814
 * - A call that starts the conversation: google-gemini/gemini-cli#11814
 * - A result that follows no call: langchain-ai/langchain#27799
 * - From Gemini 3 on, a first call without its `thoughtSignature`: nanbingxyz/5ire#405
 */
#include "mocks/llm/gemini/gemini.h"

#include <ctype.h>

#define FIRST_VERSION_WITH_SIGNATURES 3

/* Tools */

static bool is_name(struct span name)
{
    if (!name.size || name.size > LLM_GEMINI_MAX_NAME_BYTES ||
        !(isalpha((unsigned char)name.data[0]) || name.data[0] == '_'))
        return false;
    for (size_t i = 0; i < name.size; i++)
        if (!isalnum((unsigned char)name.data[i]) &&
            !llm_is_one_of(span_slice(name, i, i + 1), "_ . : -"))
            return false;
    return true;
}

struct schema_check {
    const char *unknown_keys;
    const char *found;
};

static bool is_googles(void *arg, json_t *schema)
{
    struct schema_check *check = arg;
    json_t *value;
    json_object_foreach (schema, check->found, value) {
        if (llm_is_one_of(span_of(check->found), check->unknown_keys) ||
            (json_is_array(value) && span_is(span_of(check->found), "type")))
            return false;
    }
    return true;
}

/* Vertex AI, whose paths name a publisher, knows additionalProperties. */
static bool check_schema(const struct mock_llm_request *request, const json_t *schema,
                         struct buf *path, struct llm_refusal *refusal)
{
    bool is_vertex = span_contains(span_of(request->target), "/publishers/");
    struct schema_check check = {
        is_vertex ? "$schema const propertyNames"
                  : "$schema const propertyNames additionalProperties additional_properties"};
    return llm_schema_walk(schema, is_googles, &check, path) ||
           error_set(&refusal->error,
                     "Invalid JSON payload received. Unknown name \"%s\" at '%s': %s", check.found,
                     buf_text(path),
                     span_is(span_of(check.found), "type")
                         ? "Proto field is not repeating, cannot start list."
                         : "Cannot find field.");
}

/* `path` leads to the function. */
static bool check_function(const struct mock_llm_request *request, const json_t *function,
                           struct buf *path, struct llm_refusal *refusal)
{
    const json_t *parameters = llm_gemini_get(function, "parameters");
    if (!is_name(jsonx_span(json_object_get(function, "name"))))
        return error_set(
            &refusal->error,
            "%s.name: Invalid function name. Must start with a letter or an underscore, have only "
            "a-z, A-Z, 0-9, underscores, dots, colons and dashes, and be at most %d long.",
            buf_text(path), LLM_GEMINI_MAX_NAME_BYTES);
    if (parameters && llm_gemini_get(function, "parametersJsonSchema"))
        return error_set(&refusal->error,
                         "%s: parameters and parameters_json_schema exclude each other.",
                         buf_text(path));
    buf_add_text(path, ".parameters");
    return check_schema(request, parameters, path, refusal);
}

static bool check_schemas(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const json_t *tools = llm_gemini_get(request->body, "tools");
    struct buf path = {0};
    buf_add_text(&path, "generation_config.response_schema");
    bool ok = check_schema(
        request,
        llm_gemini_get(llm_gemini_get(request->body, "generationConfig"), "responseSchema"), &path,
        refusal);
    for (size_t i = 0; ok && i < llm_piece_count(tools); i++) {
        const json_t *functions = llm_gemini_get(llm_piece_at(tools, i), "functionDeclarations");
        for (size_t n = 0; ok && n < llm_piece_count(functions); n++) {
            buf_truncate(&path, 0);
            buf_printf(&path, "tools[%zu].function_declarations[%zu]", i, n);
            ok = check_function(request, llm_piece_at(functions, n), &path, refusal);
        }
    }
    buf_release(&path);
    return ok;
}

/* Contents */

static bool check_content(const json_t *content, size_t at, struct llm_refusal *refusal)
{
    const json_t *role = llm_gemini_get(content, "role"), *parts = llm_gemini_get(content, "parts");
    if (json_string_length(role) && !llm_is_one_of(jsonx_span(role), "user model function"))
        return error_set(&refusal->error,
                         "contents[%zu].role: Please use a valid role: user, model.", at);
    if (!llm_piece_count(parts))
        return error_set(&refusal->error, "contents[%zu].parts: contents.parts must not be empty.",
                         at);
    for (size_t i = 0; i < llm_piece_count(parts); i++) {
        const json_t *result = llm_gemini_get(llm_piece_at(parts, i), "functionResponse");
        const json_t *response = llm_gemini_get(result, "response");
        if (result && (!json_string_length(json_object_get(result, "name")) ||
                       (response && !json_is_object(response))))
            return error_set(&refusal->error,
                             "contents[%zu].parts[%zu].function_response: it needs a name, and a "
                             "response that is an object.",
                             at, i);
    }
    return true;
}

/* The results that one content holds, from `first` on. */
static size_t count_results(const struct llm_conversation *conversation, size_t first)
{
    const struct llm_message *messages = conversation->messages;
    size_t end = first;
    while (end < conversation->message_count && messages[end].role == LLM_TOOL &&
           messages[end].at == messages[first].at)
        end++;
    return end - first;
}

static bool check_order(const struct llm_conversation *conversation, struct llm_refusal *refusal)
{
    for (size_t i = 0; i < conversation->message_count; i++) {
        const struct llm_message *message = &conversation->messages[i];
        if (message->role == LLM_TOOL)
            return error_set(&refusal->error,
                             "contents[%zu]: Please ensure that function response turn comes "
                             "immediately after a function call turn.",
                             message->at);
        if (!message->call_count)
            continue;
        if (message->at == 0)
            return error_set(&refusal->error,
                             "contents[0]: Please ensure that function call turn comes immediately "
                             "after a user turn or after a function response turn.");
        if (count_results(conversation, i + 1) != message->call_count)
            return error_set(
                &refusal->error,
                "contents[%zu]: Please ensure that the number of function response parts is equal "
                "to the number of function call parts of the function call turn.",
                message->at);
        i += message->call_count;
    }
    return true;
}

static bool needs_signatures(struct span model)
{
    return span_skip(&model, "gemini-") &&
           strtol(model.data, NULL, 10) >= FIRST_VERSION_WITH_SIGNATURES;
}

static bool first_call_is_signed(const struct llm_message *message)
{
    const json_t *parts = json_object_get(message->source, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (llm_gemini_get(json_array_get(parts, i), "functionCall"))
            return json_string_length(
                       llm_gemini_get(json_array_get(parts, i), "thoughtSignature")) > 0;
    return true;
}

/* Only the calls since the user last spoke are held to this. */
static bool check_signatures(const struct llm_conversation *conversation,
                             struct llm_refusal *refusal)
{
    const struct llm_message *messages = conversation->messages;
    if (!needs_signatures(jsonx_span(conversation->model)))
        return true;
    for (size_t i = conversation->message_count; i-- > 0 && messages[i].role != LLM_USER;)
        if (messages[i].call_count && !first_call_is_signed(&messages[i]))
            return error_set(&refusal->error,
                             "contents[%zu]: Function call is missing a thought_signature in "
                             "functionCall parts.",
                             messages[i].at);
    return true;
}

bool llm_gemini_check(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const struct llm_conversation *conversation = request->conversation;
    const json_t *contents = llm_gemini_get(request->body, "contents");
    if (!llm_piece_count(contents))
        return error_set(&refusal->error,
                         "GenerateContentRequest.contents: contents is not specified");
    for (size_t i = 0; i < llm_piece_count(contents); i++)
        if (!check_content(llm_piece_at(contents, i), i, refusal))
            return false;
    return llm_check_text(conversation->model, LLM_MAX_MODEL_BYTES, refusal, "model") &&
           check_schemas(request, refusal) && check_order(conversation, refusal) &&
           check_signatures(conversation, refusal);
}
