/* One JSON-RPC call to a mock agent, from the checks that all kinds share to its reply. */
#ifndef MOCKS_AGENT_CALL_H
#define MOCKS_AGENT_CALL_H

#include "mocks/agent/dialects/dialect.h"
#include "mocks/agent/identity.h"
#include "mocks/agent/kind.h"
#include "mocks/agent/task.h"

struct agent_call {
    struct mock_exchange *exchange;
    const struct dialect *dialect;
    struct task_store *tasks;
    const struct identity *identity;
    const char *tenant; /* may be NULL */
    bool own_contexts;  /* a context that the agent did not give out is refused */

    const json_t *id;
    const json_t *params;
    json_t *message; /* in 0.3's spelling; NULL for a poll */
    json_t *task;    /* the one polled or continued; NULL for a message that would start one */
};

/*
 * Given the first group of members, refuses the call if the dialect would, answers a cancel, and
 * passes the rest to the kind.
 */
void agent_call_dispatch(struct agent_call *call, const struct agent_kind *kind, void *state);

/* For a kind, once: the call's task, which has now taken the call's message if there is one. */
json_t *agent_call_accept(struct agent_call *call);

/* The text parts of a message, joined by newlines, as a new JSON string. */
json_t *agent_call_text(const json_t *message);

/* Tells the journal what a request is. A message's entry gains its text, params and payment. */
void agent_call_classify(struct mock_exchange *exchange, enum journal_kind kind, json_t *params);

/* Answers 404, with a hint for a client that expected another dialect. */
void agent_call_refuse_path(struct mock_exchange *exchange, const struct dialect *dialect);

/* Whether the caller is to be answered only once the task has ended or is interrupted. */
bool agent_call_blocks(const struct agent_call *call);

/* A task or a message as this call's new result, with `patch`, which may be NULL, merged into it.
 */
json_t *agent_call_result(const struct agent_call *call, const json_t *value, const json_t *patch);

/* Takes `value`, and returns a new JSON-RPC response that holds it as `member`. */
json_t *agent_call_envelope(const struct agent_call *call, const char *member, json_t *value);

/* Answers with the call's task as it stands. */
void agent_call_send_task(struct agent_call *call);

#endif
