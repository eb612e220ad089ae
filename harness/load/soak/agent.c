#include "harness/load/soak/agent.h"

#include "mocks/agent/behaviour.h"
#include "mocks/x402/x402.h"

/* The account of the plan at whose endpoint the call has arrived, or NULL. */
static struct account *account_of(const struct ledger *ledger, const struct call *call)
{
    struct span path = span_from(span_of(mock_exchange_request(call->exchange)->path), 1);
    struct span number = {0};
    span_split(&path, '/', &number);
    return ledger_find(ledger, number);
}

/* ERRAND_COUNT for a message that is none. */
static enum errand errand_of(const struct call *call)
{
    int64_t errand;
    bool is_number =
        span_to_integer(jsonx_span(jsonx_get(call->params, "message.parts.0.text")), &errand);
    return is_number && errand >= 0 && errand < ERRAND_COUNT ? (enum errand)errand : ERRAND_COUNT;
}

/* Answers with the task in this state. Takes `metadata`, which may be NULL, for its status. */
static void send_task(const struct ledger *ledger, struct call *call, const char *state,
                      json_t *metadata)
{
    const struct account *account = account_of(ledger, call);
    bool is_large =
        account->fate.overflow == OVERFLOW_RESULT && span_is(span_of(state), "completed");
    char *result = buf_format("result of %0*zu.", is_large ? LEDGER_OVERFLOW_BYTES : 1,
                              ledger_number(ledger, account));
    json_t *message = metadata ? task_new_message(call->task, json_array()) : NULL;
    if (message)
        json_object_set_new(message, "metadata", metadata);
    task_add_chunk(call->task, task_text_parts(span_of(result)), false, true);
    task_set_status(call->task, state, message);
    respond_task(call);
    free(result);
}

/* False if there is no mishap, and the call is still to be answered. */
static bool befall(struct call *call, enum mishap mishap)
{
    static const char *const endings[] = {
        [MISHAP_RESET] = "reset", [MISHAP_CUT] = "close", [MISHAP_STALL] = "hang"};
    if (mishap == MISHAP_CUT) {
        mock_exchange_begin(call->exchange, 200, "application/json");
        mock_exchange_write(call->exchange, span_of("{\"jsonrpc\":\"2.0\",\"result\":{"));
    }
    if (mishap != MISHAP_NONE)
        respond_cut(call, endings[mishap]);
    return mishap != MISHAP_NONE;
}

/*
 * Payments. In A2A 0.3 the agent stands behind a paywall that charges for every request. In Bindu's
 * dialect it is paid in its task, and behaves as Google's executor does.
 */

static void demand_over_http(struct call *call)
{
    struct x402_seller *seller = x402_seller_new(1, 10000, "soak");
    respond_in_http(call, 402, x402_new_demand(seller, "This has a fee."));
    x402_seller_free(seller);
}

/* Of the payment that came last. */
static enum settlement settlement_of(const struct account *account)
{
    return account->payments[LEDGER_ROUNDS - 1] ? SETTLEMENT_DONE : account->fate.settlement;
}

static json_t *new_receipt(enum settlement settlement)
{
    static const char *const mishaps[] = {[SETTLEMENT_PENDING] = "pending",
                                          [SETTLEMENT_LOST] = "lost",
                                          [SETTLEMENT_REFUSED] = "unfunded"};
    struct x402_seller *seller = x402_seller_new(1, 10000, "soak");
    json_t *payment = json_pack("{s{}}", "payload");
    json_t *receipt = x402_settle(seller, payment, mishaps[settlement]);
    json_decref(payment);
    x402_seller_free(seller);
    return receipt;
}

static void send_receipt_in_task(const struct ledger *ledger, struct call *call,
                                 enum settlement settlement)
{
    send_task(ledger, call, settlement == SETTLEMENT_REFUSED ? "working" : "completed",
              json_pack("{ss s[o]}", X402_STATUS_KEY,
                        settlement == SETTLEMENT_DONE ? "payment-completed" : "payment-failed",
                        "x402.payment.receipts", new_receipt(settlement)));
}

static void send_receipt_in_header(const struct ledger *ledger, struct call *call,
                                   enum settlement settlement)
{
    json_t *receipt = new_receipt(settlement);
    char *encoded = x402_encode(receipt);
    mock_exchange_add_header(call->exchange, "X-PAYMENT-RESPONSE", encoded);
    if (settlement == SETTLEMENT_DONE)
        send_task(ledger, call, call_blocks(call) ? "completed" : "working", NULL);
    else
        respond_in_http(call, 402, json_object());
    free(encoded);
    json_decref(receipt);
}

static void answer_payment(const struct ledger *ledger, const struct account *account,
                           struct call *call)
{
    if (befall(call, account->fate.message))
        return;
    if (account->fate.speaks_0_3)
        send_receipt_in_header(ledger, call, settlement_of(account));
    else if (settlement_of(account) == SETTLEMENT_REFUSED)
        send_receipt_in_task(ledger, call, SETTLEMENT_REFUSED);
    else
        send_task(ledger, call, "completed", NULL);
}

/* The ledger counts each attempt, even one that the engine goes on to refuse. */

static void count_payment(const struct ledger *ledger, struct account *account,
                          const json_t *payment)
{
    int64_t round = jsonx_integer(payment, "payload.round", 0);
    if (round < 1 || round >= LEDGER_ROUNDS)
        ledger_blame(ledger, account, "frames", "the agent got a payment that no client wrote");
    else if (account->payments[round]++ > 0)
        ledger_blame(ledger, account, "once", "its payment was sent twice");
    else if (settlement_of(account) != SETTLEMENT_REFUSED && account->charges++ > 0)
        ledger_blame(ledger, account, "once", "it was paid for twice");
}

static void count_message(const struct ledger *ledger, struct account *account,
                          const struct call *call)
{
    json_t *payment = x402_find_payment(json_object_get(call->params, "message"),
                                        &mock_exchange_request(call->exchange)->headers);
    if (payment)
        count_payment(ledger, account, payment);
    json_decref(payment);
    if (errand_of(call) == ERRAND_COUNT)
        ledger_blame(ledger, account, "frames", "the agent got a message that no LLM wrote");
    else if (account->messages[errand_of(call)]++ > 0)
        ledger_blame(ledger, account, "once", "a message was sent twice");
}

static bool count(void *ledger, struct call *call)
{
    struct account *account = account_of(ledger, call);
    struct span named = jsonx_span(call->agent->dialect->task_id_in(call->params));
    if (!account)
        return refuse(call, REFUSE_PARAMS, "no plan has this endpoint");
    if (call->operation == OPERATION_SEND)
        count_message(ledger, account, call);
    /* A cancel may overtake its message, on another connection. */
    if (call->operation == OPERATION_CANCEL &&
        (!account->task_id || span_is(named, account->task_id)))
        account->cancelled = true;
    return true;
}

/* Messages and polls */

static void start_work(const struct ledger *ledger, struct account *account, struct call *call)
{
    const struct fate *fate = &account->fate;
    free(account->task_id);
    account->task_id = span_copy(call->task->id);
    if (fate->task == TASK_PAID && fate->speaks_0_3) {
        demand_over_http(call);
    } else if (fate->task == TASK_PAID) {
        send_task(ledger, call, "payment-required", NULL);
    } else {
        account->task_known = !fate->speaks_0_3;
        account->running = fate->task != TASK_AT_ONCE;
        if (!befall(call, fate->message))
            send_task(ledger, call, account->running ? "working" : "completed", NULL);
    }
}

static void take_message(void *ledger, struct call *call)
{
    struct account *account = account_of(ledger, call);
    call_accept(call);
    if (errand_of(call) == ERRAND_WORK)
        start_work(ledger, account, call);
    else if (errand_of(call) == ERRAND_PAY || errand_of(call) == ERRAND_PAY_AGAIN)
        answer_payment(ledger, account, call);
    else
        send_task(ledger, call, "completed", NULL);
}

static void poll_work(const struct ledger *ledger, struct account *account, struct call *call)
{
    bool endless = account->fate.task == TASK_ENDLESS;
    account->task_known = true;
    if (befall(call, account->polls++ == 0 || endless ? account->fate.poll : MISHAP_NONE))
        return;
    if (!endless)
        account->running = false;
    send_task(ledger, call, account->running ? "working" : "completed", NULL);
}

static void take_poll(void *ledger, struct call *call)
{
    struct account *account = account_of(ledger, call);
    if (account->fate.task != TASK_PAID)
        poll_work(ledger, account, call);
    else if (account->fate.speaks_0_3)
        demand_over_http(call);
    else
        send_receipt_in_task(ledger, call, settlement_of(account));
}

struct mock_agent *soak_agent_new(struct ledger *ledger, bool speaks_0_3, struct error *error)
{
    static const struct behaviour behaviour = {
        .admits = count, .take_message = take_message, .take_poll = take_poll};
    json_t *spec = json_pack("{ss}", "dialect", speaks_0_3 ? "0.3" : "bindu");
    const struct mock_agent_options options = {.name = "soak",
                                               .spec = spec,
                                               .behaviour = &behaviour,
                                               .state = ledger,
                                               .has_many_endpoints = true};
    struct mock_agent *agent = mock_agent_new(ledger->rig->loop, &options, error);
    json_decref(spec);
    return agent;
}
