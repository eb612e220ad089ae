#include "mocks/llm/provider.h"

#include <inttypes.h>
#include <stdio.h>

#include "mocks/llm/api.h"

/* In the order of enum llm_likeness, from its second. */
static const char *const likeness_names[] = {"openai", "openrouter", "bedrock", NULL};

static const struct shape likeness = {.words = likeness_names};
static const struct shape window = {.scalars = SHAPE_INTEGER, .min = 1, .max = INT32_MAX};
static const struct shape rate = {.scalars = SHAPE_INTEGER, .min = 1, .max = 16};

const struct shape llm_provider_shape = {
    .fields = FIELDS({"like", &likeness, "Whose refusals to imitate"},
                     {"window", &window, "The most tokens that a request may have"},
                     {"chars_per_token", &rate, "How much ASCII makes a token"},
                     {"allowed_refusals", &shape_count,
                      "How many of this provider's refusals do not fail the scenario"}),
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

static int64_t count_tokens(const struct llm_provider *provider,
                            const struct llm_conversation *conversation)
{
    struct census census = {0};
    for (const char *const *key = conversation->api->content_keys; *key; key++)
        count_value(&census, json_object_get(conversation->whole, *key));
    int64_t chars =
        provider->chars_per_token ? provider->chars_per_token : LLM_PROVIDER_CHARS_PER_TOKEN;
    return (census.ascii + chars - 1) / chars + census.two_bytes / 2 + census.longer;
}

/* Only OpenAI has a code for it, and Bedrock gives no figures either. */
static bool refuse_size(const struct llm_provider *provider, int64_t tokens,
                        struct llm_refusal *refusal)
{
    switch (provider->like) {
    case LLM_LIKE_BEDROCK:
        return error_set(&refusal->error, "Input is too long for requested model.");
    case LLM_LIKE_OPENROUTER:
        return error_set(&refusal->error,
                         "This endpoint's maximum context length is %" PRId64
                         " tokens. However, you requested about %" PRId64 " tokens.",
                         provider->window, tokens);
    case LLM_LIKE_OPENAI:
    case LLM_LIKE_NONE:
        break;
    }
    snprintf(refusal->param, sizeof refusal->param, "messages");
    refusal->code = "context_length_exceeded";
    return error_set(&refusal->error,
                     "This model's maximum context length is %" PRId64
                     " tokens. However, your messages resulted in %" PRId64 " tokens.",
                     provider->window, tokens);
}

/* Habits */

static bool is_known_to_openai(const char *key)
{
    static const char known[] =
        "audio frequency_penalty function_call functions logit_bias logprobs "
        "max_completion_tokens max_tokens messages metadata modalities model n "
        "parallel_tool_calls prediction presence_penalty prompt_cache_key prompt_cache_retention "
        "reasoning_effort response_format safety_identifier seed service_tier stop store stream "
        "stream_options temperature tool_choice tools top_logprobs top_p user verbosity "
        "web_search_options";
    struct span rest = span_of(known);
    for (struct span word; span_split(&rest, ' ', &word);) {
        if (span_is(word, key))
            return true;
    }
    return false;
}

static bool check_members(const json_t *body, struct llm_refusal *refusal)
{
    const char *key;
    const json_t *member;
    json_object_foreach ((json_t *)body, key, member) {
        if (!is_known_to_openai(key))
            return error_set(&refusal->error, "Unrecognized request argument supplied: %s", key);
    }
    return true;
}

static bool check_habits(enum llm_likeness like, const struct llm_conversation *conversation,
                         struct llm_refusal *refusal)
{
    const json_t *body = conversation->whole;
    switch (like) {
    case LLM_LIKE_OPENAI:
        return check_members(body, refusal);
    case LLM_LIKE_OPENROUTER:
        return json_array_size(json_object_get(body, "models")) <= LLM_PROVIDER_MAX_MODELS ||
               error_set(&refusal->error, "'models' array must have %d items or fewer.",
                         LLM_PROVIDER_MAX_MODELS);
    case LLM_LIKE_BEDROCK:
        return conversation->tool_count || !llm_conversation_last(conversation, LLM_TOOL) ||
               error_set(&refusal->error, "The toolConfig field must be defined when using toolUse "
                                          "and toolResult content blocks.");
    case LLM_LIKE_NONE:
        break;
    }
    return true;
}

bool llm_provider_check(const struct llm_provider *provider,
                        const struct llm_conversation *conversation, int64_t *tokens,
                        struct llm_refusal *refusal)
{
    refusal->param[0] = '\0';
    refusal->code = NULL;
    *tokens = provider->window ? count_tokens(provider, conversation) : 0;
    return check_habits(provider->like, conversation, refusal) &&
           (*tokens <= provider->window || refuse_size(provider, *tokens, refusal));
}
