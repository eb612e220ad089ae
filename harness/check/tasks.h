/*
 * The tasks that probes share, since real agents are slow and cost money. Each is made on first
 * use, once for each interface, with one message. A probe names those that it asks for in its
 * `shares`, and leaves them as they are: one that cancels or continues a task makes its own.
 */
#ifndef CHECK_TASKS_H
#define CHECK_TASKS_H

#include "harness/check/wire.h"

#define TASKS_HINT "give a --prompt for which the agent makes a task"
#define TASKS_OPEN_HINT "give --input-prompt or --long-prompt, for a task that stays open"

/* A shared task. Never NULL. */
const struct task *tasks_shared(struct probe *probe, enum task_kind kind);

/* The same, but if it is lacking, skips the running probe's checks and returns NULL. */
const struct task *tasks_need(struct probe *probe, enum task_kind kind);

/*
 * A task of the probe's own, for one of its `messages`. `request` may be NULL, or add to the
 * message as with a context or a push config; its operation is ignored, and `text` and `waiting`
 * default to the kind's.
 */
struct task tasks_make(struct probe *probe, enum task_kind kind, const struct a2a_request *request);

/* Gets any task, once. */
const struct exchange *tasks_get(struct probe *probe, const char *id);

/*
 * The twin of a bad get: a get of the shared finished task, made now. If the agent made no task, it
 * is the message, since an agent that only answers has nothing to get.
 */
const struct exchange *tasks_get_valid(struct probe *probe);

/* Polls until the task is terminal or interrupted. False if time ran out or a poll failed. */
bool tasks_settle(struct probe *probe, struct task *task);

/* A new object whose keys are the ids of this run's own tasks. */
json_t *tasks_seen(const struct probe *probe);

/* NULL if the user gave none. The plain one falls back on a skill's example, then a greeting. */
const char *tasks_prompt(const struct probe *probe, enum task_kind kind);

#endif
