#include "mocks/llm/provider.h"

#include <inttypes.h>

#include "mocks/core/form.h"
#include "mocks/llm/api.h"

/* In the order of enum llm_likeness, from its second. */
static const char *const likeness_names[] = {"openai",    "openrouter", "bedrock",
                                             "anthropic", "google",     NULL};

static const struct shape likeness = {.words = likeness_names};
static const struct shape window = {.scalars = SHAPE_INTEGER, .min = 1, .max = INT32_MAX};
static const struct shape rate = {.scalars = SHAPE_INTEGER, .min = 1, .max = 16};

const struct shape llm_provider_shape = {
    .fields = FIELDS(
        {"like", &likeness, "Also refuse the requests that this provider refuses, with its errors"},
        {"window", &window, "The context window: requests with more tokens are refused"},
        {"chars_per_token", &rate, "How many ASCII characters count as one token. Default: 4"},
        {"allowed_refusals", &shape_count,
         "How many requests may be refused by like or window before the scenario fails. Default: "
         "0"},
        {"fixture", &shape_text,
         "A folder of recorded embeddings, token counts and model lists, from assay record"},
        {"models", &shape_texts, "The names in the list of models. Default: mock"}),
};

bool llm_likeness_named(const char *name, enum llm_likeness *like)
{
    for (int i = 0; likeness_names[i]; i++) {
        if (span_is(span_of(name), likeness_names[i])) {
            *like = (enum llm_likeness)(LLM_LIKE_OPENAI + i);
            return true;
        }
    }
    return false;
}

struct llm_provider llm_provider_read(const json_t *spec)
{
    struct llm_provider provider = {
        .window = jsonx_integer(spec, "window", 0),
        .chars_per_token = jsonx_integer(spec, "chars_per_token", 0),
        .allowed_refusals = jsonx_integer(spec, "allowed_refusals", 0),
        .models = json_object_get(spec, "models"),
    };
    llm_likeness_named(jsonx_text(spec, "like"), &provider.like);
    return provider;
}

/* The window */

/* Characters, by their length in UTF-8. */
struct census {
    int64_t ascii, two_bytes, longer;
};

static void count_text(struct census *census, struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        census->ascii += byte < 0x80;
        census->two_bytes += byte >= 0xC0 && byte < 0xE0;
        census->longer += byte >= 0xE0;
    }
}

/* Keys count too: they stand for the tokens that a chat template puts around each message. */
static void count_value(struct census *census, json_t *value)
{
    count_text(census, jsonx_span(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        count_value(census, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        count_text(census, span_of(key));
        count_value(census, member);
    }
}

int64_t llm_provider_count(const struct llm_provider *provider,
                           const struct llm_conversation *conversation)
{
    struct census census = {0};
    for (const char *const *key = conversation->api->content_keys; *key; key++)
        count_value(&census, json_object_get(conversation->whole, *key));
    int64_t chars =
        provider->chars_per_token ? provider->chars_per_token : LLM_PROVIDER_CHARS_PER_TOKEN;
    return (census.ascii + chars - 1) / chars + census.two_bytes / 2 + census.longer;
}

/* OpenRouter and Bedrock have their own words for it, whatever the API. */
static bool check_size(const struct llm_provider *provider,
                       const struct llm_conversation *conversation, struct llm_refusal *refusal)
{
    int64_t tokens = provider->window ? llm_provider_count(provider, conversation) : 0;
    if (tokens <= provider->window || conversation->may_be_truncated)
        return true;
    if (provider->like == LLM_LIKE_BEDROCK)
        return error_set(&refusal->error, "Input is too long for requested model.");
    if (provider->like == LLM_LIKE_OPENROUTER)
        return error_set(&refusal->error,
                         "This endpoint's maximum context length is %" PRId64
                         " tokens. However, you requested about %" PRId64 " tokens.",
                         provider->window, tokens);
    return conversation->api->refuse_size(tokens, provider->window, refusal);
}

/* Habits */

static bool check_members(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const char *key;
    const json_t *member;
    json_object_foreach ((json_t *)request->body, key, member) {
        if (!llm_is_one_of(span_of(key), request->conversation->api->known_keys))
            return error_set(&refusal->error, "Unrecognized request argument supplied: %s", key);
    }
    return true;
}

static bool check_habits(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const struct llm_conversation *conversation = request->conversation;
    switch (request->provider->like) {
    case LLM_LIKE_OPENAI:
    case LLM_LIKE_ANTHROPIC:
    case LLM_LIKE_GOOGLE:
        return check_members(request, refusal);
    case LLM_LIKE_OPENROUTER:
        return json_array_size(json_object_get(request->body, "models")) <=
                   LLM_PROVIDER_MAX_MODELS ||
               error_set(&refusal->error, "'models' array must have %d items or fewer.",
                         LLM_PROVIDER_MAX_MODELS);
    case LLM_LIKE_BEDROCK:
        return conversation->tool_count || !llm_conversation_last(conversation, LLM_TOOL) ||
               error_set(&refusal->error, "The toolConfig field must be defined when using "
                                          "toolUse and toolResult content blocks.");
    case LLM_LIKE_NONE:
        break;
    }
    return true;
}

bool llm_provider_check(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    return check_habits(request, refusal) &&
           check_size(request->provider, request->conversation, refusal);
}

/* Models */

void llm_provider_add_models(const struct llm_provider *provider, llm_model_writer *add,
                             struct buf *out)
{
    buf_add_char(out, '[');
    if (!provider->models)
        add(span_of(LLM_PROVIDER_MODEL), out);
    for (size_t i = 0; i < llm_piece_count(provider->models); i++) {
        llm_add_comma(out);
        add(jsonx_span(llm_piece_at(provider->models, i)), out);
    }
    buf_add_char(out, ']');
}

bool llm_provider_add_model(const struct mock_llm_request *request, llm_model_writer *add,
                            struct buf *out, struct llm_refusal *refusal)
{
    struct span path = span_slice(span_of(request->target), 0, strcspn(request->target, "?"));
    path = span_from(path, span_find(path, span_of("/models/")));
    span_skip(&path, "/models/");
    json_t *name = form_decode_segment(path);
    bool ok = llm_check_text(name, LLM_MAX_MODEL_BYTES, refusal, "model");
    if (ok)
        add(jsonx_span(name), out);
    json_decref(name);
    return ok;
}
