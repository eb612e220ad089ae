/* The requests that a real Chat Completions provider refuses with HTTP 400. */
#ifndef MOCKS_LLM_RULES_H
#define MOCKS_LLM_RULES_H

#include "src/base/jsonx.h"

struct llm_refusal {
    struct error error; /* starts with `param`, if there is one */
    char param[96];     /* the member at fault, or empty */
    const char *code;   /* OpenAI's word for the fault; NULL where it has none */
};

/* Members that it does not know pass. Time is linear in the request. `body` may be NULL. */
bool llm_rules_check(const json_t *body, struct llm_refusal *refusal);

#endif
