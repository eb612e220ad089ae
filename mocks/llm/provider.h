/*
 * What one provider refuses and the next does not: a request past its window, and the habits of
 * OpenAI, OpenRouter and Bedrock. A client cannot know these until it has been refused.
 */
#ifndef MOCKS_LLM_PROVIDER_H
#define MOCKS_LLM_PROVIDER_H

#include "mocks/llm/rules.h"
#include "src/base/shape.h"

#define LLM_PROVIDER_CHARS_PER_TOKEN 4
#define LLM_PROVIDER_MAX_MODELS 3 /* in OpenRouter's `models` */

enum llm_likeness {
    LLM_LIKE_NONE, /* no habits; a window is refused in OpenAI's words */
    LLM_LIKE_OPENAI,
    LLM_LIKE_OPENROUTER,
    LLM_LIKE_BEDROCK,
};

/* All zero, it refuses nothing. */
struct llm_provider {
    enum llm_likeness like;
    int64_t window;           /* in tokens; 0 for none */
    int64_t chars_per_token;  /* of ASCII; 0 for LLM_PROVIDER_CHARS_PER_TOKEN */
    int64_t allowed_refusals; /* how many of its refusals the mock's owner is not told of */
};

/* A scenario's `provider`, and the provider that a value of that shape, or NULL, describes. */
extern const struct shape llm_provider_shape;
struct llm_provider llm_provider_read(const json_t *spec);

/* False if `name` is none of openai, openrouter and bedrock. */
bool llm_likeness_named(const char *name, enum llm_likeness *like);

/*
 * Judges a request that its API has passed. With a window, *tokens is the size of its messages
 * and tools: ASCII at the provider's rate, half a token for a character of two bytes, and one for
 * any longer. With none it is 0.
 */
bool llm_provider_check(const struct llm_provider *provider,
                        const struct llm_conversation *conversation, int64_t *tokens,
                        struct llm_refusal *refusal);

#endif
