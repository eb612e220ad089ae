/*
 * A request, why a real provider would refuse it, and the checks that several APIs share. Every
 * check returns false if it refuses.
 *
 * No rule was tried against a live service. The head of each API's rules.c gives their sources:
 *
 * - "SDK" is the types and comments of the provider's Python SDK: openai 3.76.1, anthropic 2.25.0
 *   and google-genai 3.12.0.
 * - OWNER/REPOSITORY#NUMBER is a GitHub thread that quotes the provider's error.
 * - "Reports" is errors that users have published in many places.
 */
#ifndef MOCKS_LLM_RULES_H
#define MOCKS_LLM_RULES_H

#include "mocks/llm/conversation.h"
#include "mocks/llm/memory.h"

#define LLM_MAX_MODEL_BYTES 256 /* every event of a stream repeats the name */

/* OpenAI's codes. */
#define LLM_MISSING "missing_required_parameter"
#define LLM_INVALID_TYPE "invalid_type"
#define LLM_INVALID_VALUE "invalid_value"

/* Valid during a callback. */
struct mock_llm_request {
    size_t number; /* from 1 for each owner, refused ones included; 0 if it asks for no reply */
    const char *target;
    struct span bytes;                           /* of its body */
    const json_t *body;                          /* NULL if it is not JSON */
    const struct llm_conversation *conversation; /* NULL if its API is not served */
    const struct headers *headers;
    const struct journal_entry *entry; /* NULL with no journal. Later says if it was abandoned */
    const struct llm_provider *provider;
    struct llm_memory *memory;
};

/* It starts as all zeros. */
struct llm_refusal {
    struct error error;
    char param[96];   /* the member at fault, or empty */
    const char *code; /* OpenAI's word for the fault; NULL where it has none */
    int status;       /* 0 for 400 */
};

/* Says "PARAM PROBLEM". */
bool llm_refuse(struct llm_refusal *refusal, const char *code, const char *problem,
                const char *param_format, ...) PRINTF_LIKE(4, 5);

/* Says it in the provider's own words, which clients look for. */
bool llm_refuse_saying(struct llm_refusal *refusal, const char *code, const char *param,
                       const char *format, ...) PRINTF_LIKE(4, 5);

/* A string of 1 to `max_bytes`; and one that also keeps to ^[a-zA-Z0-9_-]+$. */
bool llm_check_text(const json_t *text, size_t max_bytes, struct llm_refusal *refusal,
                    const char *param_format, ...) PRINTF_LIKE(4, 5);
bool llm_check_name(const json_t *name, size_t max_bytes, struct llm_refusal *refusal,
                    const char *param_format, ...) PRINTF_LIKE(4, 5);

/* The model is named, `stream` is a boolean or left out, and `tools` a list or left out. */
bool llm_check_basics(const struct llm_conversation *conversation, struct llm_refusal *refusal);

/*
 * Adds `change` to the count of an id in a JSON object, which holds no zeros. It is a count since
 * some providers give parallel calls one id. Returns the count before.
 */
json_int_t llm_tally(json_t *counts, struct span id, json_int_t change);

/* Whether `word` is one of `words`, which spaces divide. */
bool llm_is_one_of(struct span word, const char *words);

/*
 * Visits a JSON Schema and each one inside it, until `visit` returns false. `path` then leads to
 * that one, as ".properties.a.items" does.
 */
typedef bool llm_schema_visitor(void *arg, json_t *schema);
bool llm_schema_walk(const json_t *schema, llm_schema_visitor *visit, void *arg, struct buf *path);

#endif
