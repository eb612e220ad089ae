/*
 * The inside of an agent call, for its four parts: call.c decides what to do next,
 * call_wire.c writes requests and reads replies, call_payment.c follows what becomes
 * of a payment, and call_result.c says what the last reply means.
 */
#ifndef PLAN_AGENT_CALL_STATE_H
#define PLAN_AGENT_CALL_STATE_H

#include "src/plan/agent/call.h"
#include "src/plan/io.h"
#include "src/proto/a2a_reply.h"
#include "src/proto/jsonrpc.h"

/* What is known of the payment that a call carries. */
enum payment_outcome {
    PAYMENT_NONE,
    PAYMENT_NOT_SENT,
    PAYMENT_SENT,     /* and no word of it has come */
    PAYMENT_IN_DOUBT, /* the agent says that it failed, but the money may have moved */
    PAYMENT_REFUSED,  /* for a reason that is known to be final */
    PAYMENT_ACCEPTED, /* the agent went on, but gave no word of settlement */
    PAYMENT_SETTLED,
};

struct agent_call {
    struct agent_call_options options;
    char *task_id; /* the copies that options points to */
    char *context_id;
    json_t *arguments;
    struct resumption resumed; /* empty for a new task */
    struct pause_hold hold;
    struct credentials *credentials; /* NULL until the call may send */
    const struct a2a_dialect *dialect;
    const char *path;
    const char *tenant;
    bool is_guessing;         /* neither a card nor the agent has borne out those three */
    struct uuid new_task_id;  /* for a dialect in which the client names the task */
    const char *sent_task_id; /* the task that the message names, or NULL */

    bool has_sent;
    uint64_t pending;  /* the one request or timer that is open */
    uint64_t wait_ms;  /* before the next poll */
    uint64_t retry_ms; /* in its place while polls fail, so that an outage slows no later poll */
    unsigned poll_failures;
    unsigned stale_replies;
    size_t task_id_key; /* an index into the dialect's task_id_keys */

    json_t *body;          /* the last reply that held a task or message, redacted; or NULL */
    struct a2a_reply task; /* points into body */
    enum payment_outcome payment;
    bool was_said_to_settle; /* before it was said to have failed */
    json_t *receipts;
    unsigned receipt_polls; /* of a task that has completed with no word of its payment */

    struct verify *verify;
    json_t *raw_body;          /* the reply that is being verified, not redacted */
    struct a2a_reply raw_task; /* points into raw_body */
    const char *verified;      /* for the envelope */
    bool may_quote_task;       /* false while the task's text has a signature check yet to pass */

    struct task_result result; /* its state is NULL while the call is open */
};

/* call_wire.c */

typedef void agent_reply_fn(void *call, const struct io_reply *http);

/* The message, with any payment; or the poll that a resumed call paused at, with the payment. */
void agent_call_post_first(struct agent_call *call, agent_reply_fn *on_end);
void agent_call_post_poll(struct agent_call *call, agent_reply_fn *on_end);

/* Does nothing unless a task may be running and its id is known. Nobody waits for the reply. */
void agent_call_post_cancel(struct agent_call *call);

/* An HTTP reply, parsed and with no payment or token in it. */
struct agent_answer {
    const struct io_reply *http;
    json_t *body; /* its JSON, or else its text as a string; NULL if it did not arrive whole */
    struct jsonrpc_reply rpc;
    struct buf flaw; /* why it gave no task; empty if it did */
};

/* Every reply passes through here, and is redacted. A task in it becomes call->task. */
struct agent_answer agent_call_receive(struct agent_call *call, const struct io_reply *http);
void agent_answer_release(struct agent_answer *answer);

/* Whether the agent understood a request and turned it down, so that nothing came of it. */
bool agent_answer_is_rejection(const struct agent_answer *answer);

/* call_payment.c */

/* Notes what call->task, or a receipt from a header, says of the payment. Takes `receipt`. */
void agent_call_note_task(struct agent_call *call);
void agent_call_note_receipt(struct agent_call *call, json_t *receipt);

/* Notes that the payment did not go through. The last receipt and these say how surely. */
void agent_call_note_failure(struct agent_call *call, struct span said, struct span code,
                             const json_t *terms);

/* The same, for a request that was turned down with no task and no 402. */
void agent_call_note_rejection(struct agent_call *call, const struct agent_answer *answer);

/* Whether call->task has completed, and its agent may yet report the settlement in it. */
bool agent_call_awaits_receipt(const struct agent_call *call);

/* `payment.outcome`, and the last of `payment.receipts`. Either may be NULL. */
const char *agent_call_outcome(const struct agent_call *call);
const json_t *agent_call_last_receipt(const struct agent_call *call);

/* call_result.c */

/* Takes what a header held. Unlike the body, it still has any payment or token that it quotes. */
json_t *agent_call_redact(const struct agent_call *call, json_t *value);

/* Each of these fills call->result. */

/* From call->task, which is not running. */
void agent_call_conclude_task(struct agent_call *call);

/* From an HTTP 402. `body` is redacted: the reply's JSON, or else its text as a string. */
void agent_call_conclude_402(struct agent_call *call, const json_t *headers, const json_t *body);

void agent_call_conclude_failure(struct agent_call *call, struct span reason);

#endif
