/*
 * One call of the `delegate` tool: a second conversation inside the request, which sees nothing of
 * its parent's and whose text goes to its parent, not to the client.
 *
 * It shares the context, so its tokens count in the plan's usage and a pause in it halts the whole
 * plan. It has no deadline but its owner's.
 */
#ifndef PLAN_TOOLS_DELEGATE_H
#define PLAN_TOOLS_DELEGATE_H

#include "src/plan/scope.h"

#define DELEGATE_MAX_PER_REQUEST 8 /* at all depths together */
#define DELEGATE_MAX_AT_ONCE 5     /* likewise */

struct delegation;

/* All of it must outlive the delegation. */
struct delegation_options {
    struct scope *parent;
    const char *task_id;
    const json_t *arguments; /* any object */

    /*
     * Comes once, never from inside delegation_start, and may free the delegation. It takes `text`,
     * a string for the LLM, and `title`, which is NULL if the text says why the child failed.
     */
    void (*on_done)(void *arg, json_t *text, json_t *title);
    void *arg;
};

/* Returns NULL if the call is refused, and appends why, for the LLM. */
struct delegation *delegation_start(const struct delegation_options *options, struct buf *why);

/* Fails the child's calls and cancels their tasks, without on_done. Only freeing may follow. */
void delegation_abandon(struct delegation *delegation, const char *reason);

void delegation_free(struct delegation *delegation);

#endif
