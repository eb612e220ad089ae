/*
 * What one provider refuses and the next does not: a request past its window, and the habits of
 * each. A client cannot know these until it has been refused.
 *
 * The habits come from errors that users have published, and were not tried against a live service.
 * A known key is one that the API's official SDK has.
 */
#ifndef MOCKS_LLM_PROVIDER_H
#define MOCKS_LLM_PROVIDER_H

#include "mocks/llm/rules.h"
#include "src/base/shape.h"

#define LLM_PROVIDER_CHARS_PER_TOKEN 4
#define LLM_PROVIDER_MODEL "mock"
#define LLM_PROVIDER_MAX_MODELS 3 /* in OpenRouter's `models` */

enum llm_likeness {
    LLM_LIKE_NONE, /* no habits; a window is refused in the API's own words */
    LLM_LIKE_OPENAI,
    LLM_LIKE_OPENROUTER,
    LLM_LIKE_BEDROCK,
    LLM_LIKE_ANTHROPIC,
    LLM_LIKE_GOOGLE,
};

/* All zero, it refuses nothing. */
struct llm_provider {
    enum llm_likeness like;
    int64_t window;           /* in tokens; 0 for none */
    int64_t chars_per_token;  /* of ASCII; 0 for LLM_PROVIDER_CHARS_PER_TOKEN */
    int64_t allowed_refusals; /* how many of its refusals the mock's owner is not told of */
    const json_t *models;     /* the names that it lists, borrowed; NULL for LLM_PROVIDER_MODEL */
};

/* A scenario's `provider`, and the provider that a value of that shape, or NULL, describes. */
extern const struct shape llm_provider_shape;
struct llm_provider llm_provider_read(const json_t *spec);

/* False if `name` is no provider's. */
bool llm_likeness_named(const char *name, enum llm_likeness *like);

/*
 * The tokens of a request's messages and tools: ASCII at the provider's rate, half a token for a
 * character of two bytes, and one for any longer.
 */
int64_t llm_provider_count(const struct llm_provider *provider,
                           const struct llm_conversation *conversation);

/* Judges a request that its API has passed. */
bool llm_provider_check(const struct mock_llm_request *request, struct llm_refusal *refusal);

/* Appends the list of its models; or the one that a request's path names, which may be any. */
typedef void llm_model_writer(struct span name, struct buf *out);
void llm_provider_add_models(const struct llm_provider *provider, llm_model_writer *add,
                             struct buf *out);
bool llm_provider_add_model(const struct mock_llm_request *request, llm_model_writer *add,
                            struct buf *out, struct llm_refusal *refusal);

#endif
