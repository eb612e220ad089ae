#include "src/base/utf8.h"
#include "src/plan/agent/call_state.h"
#include "src/plan/agent/credentials.h"
#include "src/plan/agent/pause_ticket.h"
#include "src/plan/tools/envelope.h"
#include "src/proto/x402.h"
#include "src/proto/x402_failure.h"

/* A request for payment, in any of its forms. */
struct demand {
    const char *form;
    struct span prompt;
    const json_t *required; /* may be NULL */
    const char *header;     /* NULL if the payment goes in the message */
};

json_t *agent_call_redact(const struct agent_call *call, json_t *value)
{
    return credentials_redact(call->credentials, pauses_redact(call->options.pauses, value));
}

static bool is_unknown(const struct agent_call *call)
{
    return call->payment == PAYMENT_SENT || call->payment == PAYMENT_IN_DOUBT;
}

static json_t *optional_string(const char *text)
{
    return text ? jsonx_string(span_of(text)) : NULL;
}

/* Takes `value`, and does nothing if it is NULL. */
static void add_to_payment(struct task_result *result, const char *key, json_t *value)
{
    if (!value)
        return;
    if (!result->payment)
        result->payment = json_object();
    json_object_set_new(result->payment, key, value);
}

static bool is_only_artifacts(const struct agent_call *call, struct span body)
{
    struct buf artifacts = {0};
    a2a_add_artifact_text(&artifacts, &call->task);
    bool is_same = span_equal(body, buf_span(&artifacts));
    buf_release(&artifacts);
    return is_same;
}

/* Fills in what every result has. */
static void conclude(struct agent_call *call, const char *state, struct span body)
{
    const struct plan_agent *agent = call->options.agent;
    struct task_result *result = &call->result;
    struct envelope envelope = {
        .agent = agent->name,
        .did = agent->trust.pinned_did,
        .verified = call->verified,
        .state = a2a_state_is_pause(state) ? state : NULL,
    };
    struct buf content = {0};

    /* A pause or a failure may also show words that no signature covers. */
    if (span_is(span_of(call->verified), "yes") && !span_is(span_of(state), "completed") &&
        !is_only_artifacts(call, body))
        envelope.verified = "unsigned";
    /* After a "no", the body is the gateway's own. */
    if (agent->trust.require_signature && !span_is(span_of(envelope.verified), "yes") &&
        !span_is(span_of(envelope.verified), "no"))
        body = span_of("[the call did not complete, and trust.requireSignature withholds the "
                       "unsigned details]");
    envelope_wrap(&content, &envelope, body);
    result->state = state;
    result->content = jsonx_string(buf_span(&content));
    result->title = jsonx_format("@%s/%s", agent->name, call->options.skill->id);
    result->a2a_state = optional_string(call->task.state);
    result->remote_task_id = optional_string(call->task.task_id);
    add_to_payment(result, "outcome", optional_string(agent_call_outcome(call)));
    add_to_payment(result, "receipts", json_incref(call->receipts));
    buf_release(&content);
    if (is_unknown(call))
        pauses_doubt_payment(call->options.pauses, agent);
    if (call->resumed.payment)
        pauses_end_payment(call->options.pauses, agent);
}

void agent_call_conclude_failure(struct agent_call *call, struct span reason)
{
    struct buf text = {0};

    if (call->payment == PAYMENT_REFUSED)
        buf_add_text(&text, "the payment was refused: ");
    if (is_unknown(call))
        buf_add_text(&text, "the payment was sent and its outcome is unknown; do not pay again: ");
    buf_add(&text, reason);
    call->result.error = jsonx_string(utf8_clip(buf_span(&text), AGENT_MAX_ERROR_BYTES));

    if (call->may_quote_task)
        a2a_add_artifact_text(&text, &call->task);
    conclude(call, "failed", buf_span(&text));
    buf_release(&text);
}

static void conclude_pause(struct agent_call *call, const char *state, struct span body,
                           const char *payment_header)
{
    const struct agent_call_options *options = &call->options;
    struct pause_ticket ticket = {
        .state = state,
        .task_id = options->task_id,
        .skill = options->skill->id,
        .endpoint = options->agent->endpoint,
        .path = call->path,
        .dialect = call->dialect,
        .tenant = call->tenant,
        .remote_task_id = call->task.task_id,
        .context_id = call->task.context_id,
        .payment_header = payment_header,
        .polling = call->body && call->task.phase == A2A_RUNNING,
        .guessed = call->is_guessing && !call->body,
    };

    /* A paywall may stand before a task that was being continued, and that task still waits. */
    if (!call->body && call->resumed.ticket) {
        ticket.remote_task_id = call->resumed.ticket->remote_task_id;
        ticket.context_id = call->resumed.ticket->context_id;
        ticket.polling = call->resumed.ticket->polling;
    }
    call->result.resume = pause_ticket_write(&ticket);
    pauses_add(options->pauses, options->task_id, options->agent->name, state);
    conclude(call, state, body);
}

/* `text` is all that the agent said, the prompt included. */
static void conclude_demand(struct agent_call *call, const struct demand *demand, struct span text)
{
    struct buf body = {0};

    buf_add(&body, text);
    add_to_payment(&call->result, "form", json_string(demand->form));
    add_to_payment(&call->result, "prompt", jsonx_string(demand->prompt));
    if (demand->required) {
        add_to_payment(&call->result, "required", jsonx_share(demand->required));
        buf_add_text(&body, "\n\nPayment terms: ");
        jsonx_write(&body, demand->required);
    }
    conclude_pause(call, A2A_PAYMENT_REQUIRED, buf_span(&body), demand->header);
    buf_release(&body);
}

/* Adds a clause to a reason, unless the reason says it already. */
static void add_clause(struct buf *reason, struct span clause)
{
    if (clause.size == 0 || span_find(buf_span(reason), clause) != SPAN_NOT_FOUND)
        return;
    if (reason->size > 0)
        buf_add_text(reason, "; ");
    buf_add(reason, clause);
}

/* Agents put the reason why a payment failed in any of four places. */
static void conclude_unpaid(struct agent_call *call, struct span said, struct span code,
                            const json_t *terms)
{
    struct buf reason = {0};

    add_clause(&reason, said);
    add_clause(&reason, code);
    add_clause(&reason, jsonx_span(json_object_get(terms, "error")));
    add_clause(&reason, x402_receipt_reason(agent_call_last_receipt(call)));
    if (reason.size == 0)
        buf_add_text(&reason, "the agent gave no reason");
    agent_call_conclude_failure(call, buf_span(&reason));
    buf_release(&reason);
}

/* A pause would have the client sign a payment that the gateway could not deliver. */
static void conclude_unpayable(struct agent_call *call, const char *form, struct span said)
{
    struct buf reason = {0};

    buf_printf(&reason, "the agent demands payment in a form that the gateway cannot pay (%s)",
               form);
    add_clause(&reason, said);
    add_to_payment(&call->result, "form", json_string("unsupported"));
    add_to_payment(&call->result, "prompt", jsonx_string(said));
    agent_call_conclude_failure(call, buf_span(&reason));
    buf_release(&reason);
}

void agent_call_conclude_402(struct agent_call *call, const json_t *headers, const json_t *body)
{
    struct demand demand = {.form = "http-402"};
    json_t *terms = x402_read_demand(headers, body, &demand.header);
    const char *unpayable = x402_unpayable_402(headers, terms);
    struct buf said = {0};

    /* A body that is not the terms may hold the only link to pay at, so all of it is kept. */
    if (json_is_string(body))
        buf_add(&said, span_trim(jsonx_span(body)));
    else if (json_object_size(body) > 0 && !jsonx_equal(body, terms))
        jsonx_write(&said, body);
    if (x402_is_bindu_demand(terms) && call->dialect == &a2a_bindu)
        call->is_guessing = false;
    terms = agent_call_redact(call, terms);

    /* A task that ran has got past the payment, so a 402 on a poll is a demand for another. */
    if (call->body && call->payment == PAYMENT_SENT)
        call->payment = PAYMENT_ACCEPTED;
    if (!call->body && is_unknown(call))
        agent_call_note_failure(call, buf_span(&said), span_of(NULL), terms ? terms : body);

    if (is_unknown(call) || call->payment == PAYMENT_REFUSED) {
        conclude_unpaid(call, buf_span(&said), span_of(NULL), terms);
    } else if (unpayable) {
        conclude_unpayable(call, unpayable, buf_span(&said));
    } else {
        if (said.size == 0)
            buf_add(&said, jsonx_span(json_object_get(terms, "error")));
        demand.prompt = said.size > 0 ? buf_span(&said) : span_of("Payment is required.");
        demand.required = terms;
        conclude_demand(call, &demand, demand.prompt);
    }
    buf_release(&said);
    json_decref(terms);
}

static void conclude_failed_task(struct agent_call *call, struct span said)
{
    struct buf reason = {0};

    buf_printf(&reason, "the task ended as %s", call->task.state);
    if (said.size > 0) {
        buf_add_text(&reason, ": ");
        buf_add(&reason, said);
    }
    add_clause(&reason, x402_read_metadata(&call->task).error);
    agent_call_conclude_failure(call, buf_span(&reason));
    buf_release(&reason);
}

/* The form of the task's demand for payment, or NULL if it makes none. */
static const char *demand_form(const struct a2a_reply *task, const struct x402_metadata *x402)
{
    if (span_is(span_of(task->state), A2A_PAYMENT_REQUIRED))
        return "state";

    bool can_ask = !task->state || span_is(span_of(task->state), "input-required");
    bool asks = x402->status == X402_REQUIRED || (x402->status == X402_FAILED && x402->required);
    return can_ask && asks ? "a2a-x402" : NULL;
}

/* For a task that has completed or paused. `said` is the agent's last word. */
static void conclude_answer(struct agent_call *call, struct span said, struct demand *demand)
{
    const struct a2a_reply *task = &call->task;
    bool is_pause = demand->form || task->phase == A2A_PAUSED;
    struct buf text = {0};

    /* Beside an answer in artifacts the last word is only a remark, or a copy of the answer. */
    if (is_pause)
        buf_add(&text, said);
    a2a_add_artifact_text(&text, task);
    if (text.size == 0)
        buf_add(&text, said);
    if (text.size == 0)
        buf_printf(&text, "[task %s %s — no text output]", task->task_id ? task->task_id : "-",
                   task->state ? task->state : "completed");

    if (call->payment == PAYMENT_SENT)
        call->payment = PAYMENT_ACCEPTED;
    demand->prompt = buf_span(&text);
    if (demand->form)
        conclude_demand(call, demand, buf_span(&text));
    else if (is_pause)
        conclude_pause(call, task->state, buf_span(&text), NULL);
    else
        conclude(call, "completed", buf_span(&text));
    buf_release(&text);
}

void agent_call_conclude_task(struct agent_call *call)
{
    struct x402_metadata x402 = x402_read_metadata(&call->task);
    struct demand demand = {.form = demand_form(&call->task, &x402), .required = x402.required};
    struct buf said = {0};

    a2a_add_message_text(&said, &call->task);
    /* To ask again with no receipt is to fail it. Pausing would have the client pay for ever. */
    if (demand.form && call->payment == PAYMENT_SENT)
        agent_call_note_failure(call, buf_span(&said), x402.error, x402.required);

    bool has_answered = !demand.form && call->task.phase == A2A_COMPLETED;
    if (call->payment == PAYMENT_REFUSED || (call->payment == PAYMENT_IN_DOUBT && !has_answered))
        conclude_unpaid(call, buf_span(&said), x402.error, x402.required);
    else if (demand.form && x402_is_embedded(&call->task, call->options.card->x402_extension))
        conclude_unpayable(call, "a2a-x402's embedded flow", buf_span(&said));
    else if (call->task.phase == A2A_FAILED)
        conclude_failed_task(call, buf_span(&said));
    else
        conclude_answer(call, buf_span(&said), &demand);
    buf_release(&said);
}
