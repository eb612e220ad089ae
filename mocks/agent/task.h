/*
 * Tasks, and the store in which an agent keeps them. A task is JSON in A2A 0.3's spelling, whatever
 * the agent speaks: a dialect respells it on the way out. Generated ids depend only on the store's
 * seed and on how many came before.
 */
#ifndef MOCKS_AGENT_TASK_H
#define MOCKS_AGENT_TASK_H

#include "src/base/jsonx.h"

/* Past either of these, the tasks that have gone longest without a message are forgotten. */
#define TASK_STORE_MAX_TASKS 10000
#define TASK_STORE_MAX_BYTES ((size_t)64 * 1024 * 1024) /* by jsonx_weight */

/* Every reply repeats the history, so without this a task would cost more with each message. */
#define TASK_MAX_HISTORY 100

struct task_store;

struct task_store *task_store_new(const char *seed);
void task_store_free(struct task_store *store);

/* Tasks are borrowed from the store until it next takes a message. */
json_t *task_store_find(const struct task_store *store, struct span id);

bool task_store_has_context(const struct task_store *store, const json_t *id);

/*
 * Adds a copy of a user's message to the task that its `taskId` names. If there is none, it starts
 * one as `submitted`, with the message's ids or new ones.
 */
json_t *task_store_take_message(struct task_store *store, const json_t *message);

/* Gives a task another id, which must be a string. */
void task_store_rename(struct task_store *store, json_t *task, const json_t *id);

/* Moves a task and its history to another context. `id` must be a string. */
void task_set_context(json_t *task, const json_t *id);

/* A new list that holds one text part. */
json_t *task_text_parts(struct span text);

/* A new message from the agent about `task`. Takes `parts`. */
json_t *task_new_message(struct task_store *store, const json_t *task, json_t *parts);

/* Replaces the status. Takes `message`, which may be NULL. */
void task_set_status(json_t *task, const char *state, json_t *message);

/* Makes `parts`, which it takes, the task's only artifact. NULL leaves it with none. */
void task_set_artifact(struct task_store *store, json_t *task, json_t *parts);

/* Takes `message`, and ends the history with it. The oldest makes room, if need be. */
void task_add_message(json_t *task, json_t *message);

/* Drops old messages from a task that is too heavy for a store, and returns its jsonx_weight. */
size_t task_fit(json_t *task);

/* Ends the history with this text from the agent, unless it ends so already. */
void task_say(struct task_store *store, json_t *task, struct span text);

/* Gives a task a new history of its latest `length` messages, unless `length` is negative. */
void task_trim_history(json_t *task, int64_t length);

const char *task_state(const json_t *task);
bool task_is_finished(const json_t *task);

#endif
