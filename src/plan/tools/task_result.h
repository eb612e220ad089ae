/*
 * How a tool call ended. The members are named as in its frames, and one that does not apply is
 * NULL. The gateway's own tools use only the first four.
 */
#ifndef PLAN_TOOLS_TASK_RESULT_H
#define PLAN_TOOLS_TASK_RESULT_H

#include "src/base/jsonx.h"

struct task_result {
    const char *state;      /* "completed", "failed" or a pause, such as "payment-required" */
    json_t *content;        /* a string, never NULL: for the LLM and task.artifact */
    json_t *title;          /* a string, such as @AGENT/SKILL */
    json_t *error;          /* a string, if and only if the state is "failed" */
    json_t *a2a_state;      /* a string: the task's last state, as A2A 0.3 spells it */
    json_t *remote_task_id; /* a string */
    json_t *payment;        /* {form, prompt, required} for a demand; {outcome, receipts} after */
    json_t *resume;         /* an object, if and only if the state is a pause */
    json_t *warning;        /* a string: what the agent did wrong, and the gateway worked round */
    json_t *signatures;     /* an object: what came of checking the artifacts (see verify.h) */
    bool reached_agent;     /* the message may have arrived, so the agent may have acted */
};

void task_result_release(struct task_result *result);

#endif
