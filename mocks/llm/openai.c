#include "mocks/llm/openai.h"

#include <inttypes.h>

#include "mocks/llm/embedding.h"
#include "src/base/tokens.h"

#define USUAL_DIMENSIONS 1536

void llm_openai_read_format(struct llm_conversation *conversation, const json_t *format,
                            const json_t *schema)
{
    conversation->schema = schema;
    conversation->wants_json = schema || jsonx_is(format, "type", "json_object");
}

void llm_openai_read_choice(struct llm_conversation *conversation, const json_t *choice,
                            const json_t *name)
{
    conversation->forbids_calls = span_is(jsonx_span(choice), "none");
    if (name || span_is(jsonx_span(choice), "required"))
        llm_conversation_force_call(conversation, name);
}

/* Structured output */

static bool lists(const json_t *list, const char *word)
{
    for (size_t i = 0; i < llm_piece_count(list); i++)
        if (span_is(jsonx_span(llm_piece_at(list, i)), word))
            return true;
    return false;
}

static bool is_strict(void *error, json_t *schema)
{
    if (!lists(json_object_get(schema, "type"), "object"))
        return true;
    if (!json_is_false(json_object_get(schema, "additionalProperties")))
        return error_set(error,
                         "'additionalProperties' is required to be supplied and to be false.");
    json_t *required = json_object(), *name, *properties = json_object_get(schema, "properties");
    size_t i;
    json_array_foreach (json_object_get(schema, "required"), i, name)
        json_object_set_new(required, json_string_value(name), json_true());
    void *at = json_object_iter(properties);
    while (at && json_object_get(required, json_object_iter_key(at)))
        at = json_object_iter_next(properties, at);
    json_decref(required);
    return !at || error_set(error,
                            "'required' is required to be supplied and to be an array including "
                            "every key in properties. Missing '%s'.",
                            json_object_iter_key(at));
}

/* `holder` has the schema's `name` and `strict`. */
static bool check_strict(const json_t *holder, const json_t *schema, const char *param,
                         const char *code, struct llm_refusal *refusal)
{
    if (!json_is_true(json_object_get(holder, "strict")))
        return true;
    struct buf path = {0};
    struct error fault;
    bool ok = llm_schema_walk(schema, is_strict, &fault, &path) ||
              llm_refuse_saying(refusal, code, param, "Invalid schema for %s '%.*s': at $%s, %s",
                                param, SPAN_ARGS(jsonx_span(json_object_get(holder, "name"))),
                                buf_text(&path), fault.message);
    buf_release(&path);
    return ok;
}

static bool mentions_json(const struct llm_conversation *conversation)
{
    for (size_t i = 0; i < conversation->message_count; i++)
        if (strcasestr(json_string_value(conversation->messages[i].text), "json"))
            return true;
    return false;
}

bool llm_openai_check_formats(const struct llm_conversation *conversation, const json_t *holder,
                              const char *param, struct llm_refusal *refusal)
{
    for (size_t i = 0; i < conversation->tool_count; i++) {
        const struct llm_tool *tool = &conversation->tools[i];
        if (!check_strict(tool->source, tool->parameters, "tools", "invalid_function_parameters",
                          refusal))
            return false;
    }
    const char *list = conversation->api->content_keys[0];
    if (conversation->wants_json && !conversation->schema && !mentions_json(conversation))
        return llm_refuse_saying(refusal, NULL, list,
                                 "'%s' must contain the word 'json' in some form, to use '%s' of "
                                 "type 'json_object'.",
                                 list, param);
    return check_strict(holder, conversation->schema, param, "invalid_json_schema", refusal);
}

/* Errors */

static const char *error_type(int status)
{
    if (status == 429)
        return "rate_limit_error";
    return status >= 500 ? "server_error" : "invalid_request_error";
}

void llm_openai_add_error_member(const struct llm_error *error, struct buf *out)
{
    llm_add_text(out, "\"error\":{\"message\":", error->message);
    if (error->openrouter) {
        buf_printf(out, ",\"code\":%d%s}", error->status,
                   error->is_scripted ? ",\"metadata\":{\"provider_name\":\"Assay\"}" : "");
        return;
    }
    buf_printf(out, ",\"type\":\"%s\"", error_type(error->status));
    llm_add_text(out, ",\"param\":", span_of(error->param));
    llm_add_text(out, ",\"code\":", span_of(error->code));
    buf_add_char(out, '}');
}

void llm_openai_add_error(const struct llm_error *error, struct buf *out)
{
    buf_add_char(out, '{');
    llm_openai_add_error_member(error, out);
    buf_add_char(out, '}');
}

/* Models and embeddings */

static void add_model(struct span name, struct buf *out)
{
    llm_add_text(out, "{\"id\":", name);
    buf_add_text(out, ",\"object\":\"model\",\"created\":" LLM_CREATED ",\"owned_by\":\"assay\"}");
}

bool llm_openai_list_models(const struct mock_llm_request *request, struct buf *out,
                            struct llm_refusal *refusal)
{
    (void)refusal;
    buf_add_text(out, "{\"object\":\"list\",\"data\":");
    llm_provider_add_models(request->provider, add_model, out);
    buf_add_char(out, '}');
    return true;
}

bool llm_openai_get_model(const struct mock_llm_request *request, struct buf *out,
                          struct llm_refusal *refusal)
{
    return llm_provider_add_model(request, add_model, out, refusal);
}

/* An input is a string, or a list of tokens. Returns how many tokens it has. */
static int64_t add_embedding(const json_t *input, size_t dimensions,
                             const struct mock_llm_request *request, struct buf *out)
{
    if (!json_string_length(input) && !json_array_size(input))
        return 0;
    struct buf text = {0};
    jsonx_add_as_text(&text, input);
    llm_embedding_add(buf_span(&text), dimensions,
                      jsonx_is(request->body, "encoding_format", "base64"), out);
    buf_release(&text);
    return json_is_array(input) ? (int64_t)json_array_size(input)
                                : tokens_estimate(jsonx_span(input));
}

bool llm_openai_embed(const struct mock_llm_request *request, struct buf *out,
                      struct llm_refusal *refusal)
{
    const json_t *input = json_object_get(request->body, "input");
    const json_t *model = json_object_get(request->body, "model");
    size_t dimensions = span_ends_with(jsonx_span(model), "-large") ? LLM_EMBEDDING_MAX_DIMENSIONS
                                                                    : USUAL_DIMENSIONS;
    if (!llm_check_text(model, LLM_MAX_MODEL_BYTES, refusal, "model") ||
        !llm_embedding_read_dimensions(jsonx_given(request->body, "dimensions"), "dimensions",
                                       &dimensions, refusal))
        return false;
    bool is_one = !json_array_size(input) || json_is_integer(json_array_get(input, 0));
    size_t count = is_one ? 1 : json_array_size(input);
    if (count > LLM_OPENAI_MAX_EMBEDDINGS)
        return llm_refuse_saying(refusal, "array_above_max_length", "input",
                                 "input has more than %d items", LLM_OPENAI_MAX_EMBEDDINGS);
    buf_add_text(out, "{\"object\":\"list\",\"data\":[");
    int64_t tokens = 0;
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "%s{\"object\":\"embedding\",\"index\":%zu,\"embedding\":", i ? "," : "",
                   i);
        int64_t own =
            add_embedding(is_one ? input : json_array_get(input, i), dimensions, request, out);
        tokens += own;
        if (!own)
            return llm_refuse(refusal, LLM_INVALID_VALUE,
                              "must be texts or tokens, none of them empty", "input");
        buf_add_char(out, '}');
    }

    llm_add_text(out, "],\"model\":", jsonx_span(model));
    buf_printf(out, ",\"usage\":{\"prompt_tokens\":%" PRId64 ",\"total_tokens\":%" PRId64 "}}",
               tokens, tokens);
    return true;
}
