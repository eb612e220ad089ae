/*
 * One step's question to the LLM, made to fit its window. To make room it first has the client's
 * history compacted, which loses the least, and then shortens messages (messages.h).
 *
 * The provider has the last word. If it refuses the request for its size, a smaller one is sent. If
 * it refuses calls in a request that offers no tools, they are retold as text. No tool runs twice
 * for any of this, and nothing is asked again once the LLM has begun to answer.
 */
#ifndef PLAN_LLM_STEP_H
#define PLAN_LLM_STEP_H

#include "src/plan/compaction.h"
#include "src/plan/llm_call.h"
#include "src/plan/messages.h"

/* A history that takes no more than one part in this many of the room is not worth compacting. */
#define LLM_STEP_PAST_SHARE 4

struct llm_step;

/* All of it must outlive the step. */
struct llm_step_options {
    struct scope *scope;
    struct compaction *compaction; /* NULL for a conversation that has no past */
    struct messages *messages;     /* its past may be replaced */
    struct span system;
    struct span tools; /* a list; may be empty */
    struct llm_handler handler;
};

struct llm_step *llm_step_start(const struct llm_step_options *options);
void llm_step_free(struct llm_step *step);

#endif
