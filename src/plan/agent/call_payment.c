/* What a call knows of its payment, and how each reply changes that. */
#include "src/plan/agent/call_state.h"
#include "src/plan/agent/pause_ticket.h"
#include "src/proto/x402.h"
#include "src/proto/x402_failure.h"

const char *agent_call_outcome(const struct agent_call *call)
{
    switch (call->payment) {
    case PAYMENT_NONE:
        break;
    case PAYMENT_NOT_SENT:
        return "not-sent";
    case PAYMENT_SENT:
    case PAYMENT_IN_DOUBT:
        return "unknown";
    case PAYMENT_REFUSED:
        return "refused";
    case PAYMENT_ACCEPTED:
        return "accepted";
    case PAYMENT_SETTLED:
        return "settled";
    }
    return NULL;
}

const json_t *agent_call_last_receipt(const struct agent_call *call)
{
    return json_array_get(call->receipts, json_array_size(call->receipts) - 1);
}

void agent_call_note_failure(struct agent_call *call, struct span said, struct span code,
                             const json_t *terms)
{
    struct x402_failure failure = {agent_call_last_receipt(call), code, terms, said};

    /* No reason is good enough from an agent that has already said that it was paid. */
    call->was_said_to_settle |= call->payment == PAYMENT_SETTLED;
    bool is_final = x402_failure_is_final(&failure) && !call->was_said_to_settle;
    call->payment = is_final ? PAYMENT_REFUSED : PAYMENT_IN_DOUBT;
}

/* An agent that refuses the method has not read the message, but a paywall has read the headers. */
void agent_call_note_rejection(struct agent_call *call, const struct agent_answer *answer)
{
    bool is_unread = answer->rpc.code == JSONRPC_METHOD_NOT_FOUND ||
                     answer->rpc.code == A2A_VERSION_NOT_SUPPORTED;
    struct span said = answer->rpc.is_error ? answer->rpc.message : jsonx_span(answer->body);

    if (is_unread && !call->resumed.ticket->payment_header)
        call->payment = PAYMENT_REFUSED;
    else
        agent_call_note_failure(call, said, span_of(NULL), answer->body);
}

void agent_call_note_receipt(struct agent_call *call, json_t *receipt)
{
    if (!receipt)
        return;

    json_decref(call->receipts);
    call->receipts = json_pack("[o]", agent_call_redact(call, receipt));
    const json_t *success = json_object_get(agent_call_last_receipt(call), "success");
    if (call->payment == PAYMENT_NONE || !json_is_boolean(success))
        return;
    if (json_is_true(success))
        call->payment = PAYMENT_SETTLED;
    else
        agent_call_note_failure(call, span_of(NULL), span_of(NULL), NULL);
}

/*
 * A task keeps its metadata and receipts for life, so while it runs they may be about an earlier
 * payment. Only a new message can then say that this one failed.
 */
static bool reports_failure(const struct agent_call *call, const struct x402_metadata *x402)
{
    return x402->status == X402_FAILED && (call->task.phase != A2A_RUNNING || x402->is_fresh);
}

void agent_call_note_task(struct agent_call *call)
{
    struct x402_metadata x402 = x402_read_metadata(&call->task);
    if (x402.receipts) {
        json_decref(call->receipts);
        call->receipts = jsonx_share(x402.receipts);
    }
    if (call->payment == PAYMENT_NONE || call->task.is_stale)
        return;

    const json_t *receipt = call->task.phase == A2A_RUNNING ? NULL : agent_call_last_receipt(call);
    const json_t *success = json_object_get(receipt, "success");
    if (reports_failure(call, &x402)) {
        struct buf said = {0};
        a2a_add_message_text(&said, &call->task);
        agent_call_note_failure(call, buf_span(&said), x402.error, x402.required);
        buf_release(&said);
        /* Google's executor leaves the task `working`, and will never touch it again. */
        if (call->task.phase == A2A_RUNNING)
            call->task.phase = A2A_FAILED;
    } else if (x402.status == X402_SETTLED || json_is_true(success)) {
        call->payment = PAYMENT_SETTLED;
    } else if (json_is_false(success) && call->payment == PAYMENT_SENT) {
        call->payment = PAYMENT_IN_DOUBT;
    }
}

bool agent_call_awaits_receipt(const struct agent_call *call)
{
    return call->payment == PAYMENT_SENT && !call->resumed.ticket->payment_header &&
           call->task.phase == A2A_COMPLETED && call->task.state;
}
