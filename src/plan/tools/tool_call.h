/*
 * One tool call as the client sees it: `task.started`, then `task.artifact` and `task.finished`.
 * A call that has started always gets all three, and always leaves a result for the LLM.
 */
#ifndef PLAN_TOOLS_TOOL_CALL_H
#define PLAN_TOOLS_TOOL_CALL_H

#include "src/plan/scope.h"

struct agent_call;
struct delegation;

#define TOOL_CALL_MAX_ANSWER_BYTES (32 * 1024 * 1024) /* from all of a plan's agents together */

enum tool_call_verdict {
    TOOL_CALL_ALLOWED,
    TOOL_CALL_REPEATED,  /* the loop guard answers it */
    TOOL_CALL_CUT_SHORT, /* the provider stopped the reply before its arguments ended */
    TOOL_CALL_TOO_LATE,  /* it came on a step that offered no tools */
};

struct tool_call {
    /* Set by the owner before the start. All but `input` are borrowed until the release. */
    struct scope *scope;
    const char *id; /* as the LLM knows it */
    struct span name;
    const struct tool *tool;      /* NULL if the name is unknown */
    const struct source *invoked; /* in place of a tool: what a slash name loads */
    json_t *input;                /* the arguments; their text as a string, if they are not JSON */
    enum tool_call_verdict verdict;
    void (*on_done)(void *arg); /* may release the call */
    void *arg;

    json_t *result; /* the string for the LLM; NULL until the call has ended */
    bool failed;
    char *task_id; /* as the client knows it */

    /* What it waits for: at most one of these. */
    struct card_wait card_wait;
    struct agent_call *agent_call;
    struct live_load *fetch;
    struct delegation *delegation;
};

/* Returns true if the call has ended already. Otherwise on_done comes when it does. */
bool tool_call_start(struct tool_call *call);

/* Fails a call that is under way, without on_done, and cancels the agents' tasks. */
void tool_call_abandon(struct tool_call *call, const char *reason);

void tool_call_release(struct tool_call *call);

#endif
