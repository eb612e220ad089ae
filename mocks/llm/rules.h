/* A request, and why a real provider would refuse it. */
#ifndef MOCKS_LLM_RULES_H
#define MOCKS_LLM_RULES_H

#include "mocks/llm/conversation.h"

/* Valid during a callback. */
struct mock_llm_request {
    size_t number;      /* from 1 for each owner, refused requests included */
    const json_t *body; /* NULL only in a refused request that is not JSON */
    const struct llm_conversation *conversation;
    const struct headers *headers;
    const struct journal_entry *entry; /* NULL with no journal. Later says if it was abandoned */
};

struct llm_refusal {
    struct error error; /* starts with `param`, if there is one */
    char param[96];     /* the member at fault, or empty */
    const char *code;   /* OpenAI's word for the fault; NULL where it has none */
};

#endif
