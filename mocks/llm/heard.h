/* What an LLM said in a reply, gathered event by event. All zeros is empty. */
#ifndef MOCKS_LLM_HEARD_H
#define MOCKS_LLM_HEARD_H

#include "src/base/jsonx.h"

struct llm_heard_call {
    int64_t index;
    struct buf id, name, arguments;
};

struct llm_heard {
    struct buf text;
    struct llm_heard_call *calls;
    size_t call_count;
    json_t *facts;
};

/* The call at `index`. Some providers give all calls one index, so a new id starts one as well. */
struct llm_heard_call *llm_heard_call(struct llm_heard *heard, int64_t index, struct span id);

/* Takes `value`. NULL and null change nothing. */
void llm_heard_set(struct llm_heard *heard, const char *key, json_t *value);
void llm_heard_set_usage(struct llm_heard *heard, int64_t prompt, int64_t completion);

/*
 * Releases it, and gives a new object with `text` and `calls`, a list of {id, name, arguments}; and
 * with what was set: `finish` and `usage` as a script has them, and `error`, which has a `message`.
 */
json_t *llm_heard_take(struct llm_heard *heard);

#endif
