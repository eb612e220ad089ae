/*
 * Loads the sources that the question names as /name, one after another, before the first step.
 * The client sees each as a call of `load`. One that fails is left out, and the plan goes on.
 */
#ifndef PLAN_TOOLS_INVOCATION_H
#define PLAN_TOOLS_INVOCATION_H

#include "src/plan/messages.h"

struct invocation;

/* `scope` must outlive the invocation. */
struct invocation *invocation_new(struct scope *scope, void (*on_done)(void *arg), void *arg);
void invocation_free(struct invocation *invocation);

/* on_done comes once: from inside this call, unless a remote skill has to be fetched. */
void invocation_run(struct invocation *invocation);

/* Fails a load that is under way, without on_done. Only freeing may follow. */
void invocation_abandon(struct invocation *invocation, const char *reason);

/* Adds what was loaded: files to the system prompt, and remote skills as the user's messages. */
void invocation_add_results(const struct invocation *invocation, struct buf *system,
                            struct messages *messages);

#endif
