/* What the mock LLM keeps between requests, for as long as it has one owner. All zeros is empty. */
#ifndef MOCKS_LLM_MEMORY_H
#define MOCKS_LLM_MEMORY_H

#include "src/base/jsonx.h"

/* Past either, the oldest values are forgotten. */
#define LLM_MEMORY_MAX_VALUES 10000
#define LLM_MEMORY_MAX_WEIGHT (64 * 1024 * 1024)

struct llm_memory {
    json_t *values; /* by id, oldest first */
    size_t weight;
    bool has_sent_raw; /* so a client may hold signatures that the mock did not make */
};

void llm_memory_release(struct llm_memory *memory);

/* Takes `value`, which must not change afterwards. It replaces any other of that id. */
void llm_memory_put(struct llm_memory *memory, struct span id, json_t *value);

/* Valid until the next put; or NULL. `memory` may be NULL. */
const json_t *llm_memory_get(const struct llm_memory *memory, struct span id);

#endif
