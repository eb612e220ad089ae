/* What an LLM said in a reply, gathered event by event. All zeros is empty. */
#ifndef MOCKS_LLM_HEARD_H
#define MOCKS_LLM_HEARD_H

#include "mocks/llm/reply.h"

struct llm_heard_call {
    int64_t index;
    struct buf id, name, arguments;
};

struct llm_heard {
    struct buf text, reasoning;
    struct llm_heard_call *calls;
    size_t call_count;
    json_t *facts;
};

/* The call at `index`. Some providers give all calls one index, so a new id starts one as well. */
struct llm_heard_call *llm_heard_call(struct llm_heard *heard, int64_t index, struct span id);

/* Takes `value`. NULL and null change nothing. */
void llm_heard_set(struct llm_heard *heard, const char *key, json_t *value);
void llm_heard_set_usage(struct llm_heard *heard, int64_t prompt, int64_t completion);

/* Sets `finish` to the script's word for an API's own. An absent one changes nothing. */
void llm_heard_set_finish(struct llm_heard *heard, const struct llm_word *words, struct span own);

/* Lists a string that the client may send back, such as a signature. Any other value is passed
 * over. */
void llm_heard_note_given(struct llm_heard *heard, const json_t *value);

/* A count of tokens under `key`, or 0 if it is none that a script could hold. */
int64_t llm_heard_count(const json_t *usage, const char *key);

/*
 * Releases it, and gives a new object with `text` and `calls`, a list of {id, name, arguments}.
 * If the reply had them, it also has `reasoning`, `finish` and `usage` as a script has them,
 * `error` with a `message`, and the list `given`.
 */
json_t *llm_heard_take(struct llm_heard *heard);

#endif
