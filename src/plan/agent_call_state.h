/*
 * The inside of an agent call, for its two halves: agent_call.c, which sends and polls, and
 * agent_call_result.c, which decides what the last reply means.
 */
#ifndef PLAN_AGENT_CALL_STATE_H
#define PLAN_AGENT_CALL_STATE_H

#include "src/base/crypto.h"
#include "src/plan/agent_call.h"
#include "src/proto/a2a_reply.h"

/* What is known of the payment that a call carries. */
enum payment_outcome {
    PAYMENT_NONE,
    PAYMENT_NOT_SENT,
    PAYMENT_UNKNOWN,
    PAYMENT_REFUSED,
    PAYMENT_ACCEPTED, /* the agent went on, but gave no word of settlement */
    PAYMENT_SETTLED,
};

struct agent_call {
    struct agent_call_options options;
    char *task_id; /* the copies that options points to */
    char *context_id;
    json_t *arguments;
    struct resumption resumed; /* empty for a new task */
    const struct a2a_dialect *dialect;
    const char *path;
    const char *tenant;
    struct uuid new_task_id;  /* for a dialect in which the client names the task */
    const char *sent_task_id; /* the task that the message names, or NULL */

    uint64_t pending; /* the one request or timer that is open */
    uint64_t wait_ms; /* before the next poll */
    unsigned poll_failures;
    size_t task_id_key; /* an index into the dialect's task_id_keys */

    json_t *body;          /* the last reply that held a task or message, redacted; or NULL */
    struct a2a_reply task; /* points into body */
    enum payment_outcome payment;
    json_t *receipts;

    struct agent_result result; /* its state is NULL while the call is open */
};

/* Notes what call->task, or a receipt from a header, says of the payment. Takes `receipt`. */
void agent_call_note_task(struct agent_call *call);
void agent_call_note_receipt(struct agent_call *call, json_t *receipt);

/* Each of these fills call->result. */

/* From call->task, which is not running. */
void agent_call_conclude_task(struct agent_call *call);

/* From an HTTP 402. `body` is redacted: the reply's JSON, or else its text as a string. */
void agent_call_conclude_402(struct agent_call *call, const json_t *headers, const json_t *body);

void agent_call_conclude_failure(struct agent_call *call, struct span reason);

#endif
