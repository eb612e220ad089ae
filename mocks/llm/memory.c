#include "mocks/llm/memory.h"

void llm_memory_release(struct llm_memory *memory)
{
    json_decref(memory->values);
    *memory = (struct llm_memory){0};
}

const json_t *llm_memory_get(const struct llm_memory *memory, struct span id)
{
    return memory && id.data ? json_object_getn(memory->values, id.data, id.size) : NULL;
}

static void forget(struct llm_memory *memory, struct span id)
{
    const json_t *value = llm_memory_get(memory, id);
    if (!value)
        return;
    memory->weight -= id.size + jsonx_weight(value);
    json_object_deln(memory->values, id.data, id.size);
}

void llm_memory_put(struct llm_memory *memory, struct span id, json_t *value)
{
    if (!memory->values)
        memory->values = json_object();
    forget(memory, id);
    memory->weight += id.size + jsonx_weight(value);
    json_object_setn_new_nocheck(memory->values, id.data, id.size, value);
    while (json_object_size(memory->values) > LLM_MEMORY_MAX_VALUES ||
           memory->weight > LLM_MEMORY_MAX_WEIGHT) {
        void *oldest = json_object_iter(memory->values);
        forget(memory,
               (struct span){json_object_iter_key(oldest), json_object_iter_key_len(oldest)});
    }
}
