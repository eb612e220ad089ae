/*
 * An agent's tasks. A task's JSON is in A2A 0.3's spelling, whatever the agent speaks: a dialect
 * respells it on the way out. Generated ids depend only on the agent's name and on how many came
 * before. A task lasts until the agent next charges another.
 *
 * A reply repeats its task's history, so a load test should not send every message to one task.
 */
#ifndef MOCKS_AGENT_TASK_H
#define MOCKS_AGENT_TASK_H

#include <sys/queue.h>

#include "src/base/jsonx.h"

/* Past either of these, the tasks whose status is oldest are forgotten. */
#define TASK_STORE_MAX_TASKS 10000
#define TASK_STORE_MAX_BYTES ((size_t)64 * 1024 * 1024) /* by jsonx_weight */

/* Every reply repeats the history, so without this a task would cost more with each message. */
#define TASK_MAX_HISTORY 100

#define TASK_ARTIFACT_NAME "result"

struct task_store {
    TAILQ_HEAD(task_list, task) list; /* the one whose status changed last comes first */
    void *by_id;                      /* a tsearch tree */
    size_t count, bytes;
    uint64_t ids_made, changes;
};

struct task {
    struct mock_agent *agent;
    TAILQ_ENTRY(task) link;
    json_t *json;
    struct span id, context; /* these two and `state` repeat the JSON, so that a search is quick */
    const char *state;
    int caller;
    size_t bytes;    /* as last charged */
    uint64_t change; /* the number of its latest status, among all the agent's */
    int64_t changed_ms;
    bool was_canceled;       /* by a client */
    LIST_HEAD(, call) calls; /* about it and not yet answered, the newest first */

    struct timer *timer; /* these two are the behaviour's, and are freed with the task */
    json_t *note;

    json_t *configs;        /* id to {id, url, token, authentication}, as the dialect spells them */
    json_t *deleted_config; /* kept only by a fault */
    bool has_created_config; /* as opposed to one that came with a message */
    struct outbox *outbox;
};

/* The store */

/* A `submitted` task. An id that is NULL is generated. */
struct task *task_new(struct mock_agent *agent, int caller, const json_t *id,
                      const json_t *context_id);
void task_free(struct task *task);

struct task *task_find(const struct mock_agent *agent, struct span id);
bool task_context_is_known(const struct mock_agent *agent, const json_t *id);

/* Weighs the task against the limits, dropping its oldest messages or other tasks if need be. */
void task_charge(struct task *task);

/* A new UUID string. */
json_t *task_next_id(struct mock_agent *agent);

/* Changes */

/* Each id must be a string. The history moves to the new context too. */
void task_rename(struct task *task, const json_t *id);
void task_set_context(struct task *task, const json_t *id);

/* Ends the history with a copy of `message`. The oldest makes room, if need be. */
void task_add_message(struct task *task, const json_t *message);

/* Ends the history with this text from the agent, unless it ends so already. */
void task_say(struct task *task, struct span text);

/*
 * These tell watchers and webhooks. A status at rest answers the watchers, so it comes last of the
 * changes. `state` must outlive the task, and `message`, which may be NULL, and `parts` are taken.
 * A chunk replaces the artifact of its name, or is appended to it. The first has the usual name.
 */
void task_set_status(struct task *task, const char *state, json_t *message);
void task_add_chunk(struct task *task, json_t *parts, bool append, bool last);
void task_add_named_chunk(struct task *task, const char *name, json_t *parts, bool append,
                          bool last);

/* Reading */

bool task_is(const struct task *task, const char *state);
bool task_is_finished(const struct task *task);

/* Whether a task in this state has ended or is interrupted, so that nobody need wait on it. */
bool task_rests_in(const char *state);

/* A new copy of the JSON with its latest `history_length` messages; all, if that is negative. */
json_t *task_snapshot(const struct task *task, int64_t history_length);

/* Messages */

/* A new list that holds one text part. */
json_t *task_text_parts(struct span text);

/* A new message from the agent about `task`. Takes `parts`. */
json_t *task_new_message(const struct task *task, json_t *parts);

/* The text parts of a message in any dialect, joined by newlines, as a new JSON string. */
json_t *task_message_text(const json_t *message);

#endif
