#include "harness/load/soak/agent.h"

#include <sys/queue.h>

#include "mocks/x402/x402.h"
#include "src/net/http_server.h"

#define MAX_BODY_BYTES 65536

/* A request that is never answered. */
struct stall {
    LIST_ENTRY(stall) link;
    struct http_exchange *exchange;
};

struct soak_agent {
    struct ledger *ledger;
    struct http_server *server;
    bool speaks_0_3;
    LIST_HEAD(, stall) stalls;
};

struct rpc {
    struct soak_agent *agent;
    struct account *account;
    struct http_exchange *exchange;
    const struct headers *headers;
    const json_t *body;
};

static void end_stall(void *arg)
{
    struct stall *stall = arg;
    LIST_REMOVE(stall, link);
    http_abort(stall->exchange, HTTP_ABORT_NOW);
    free(stall);
}

static void begin_stall(const struct rpc *rpc)
{
    struct stall *stall = mem_alloc(sizeof *stall);
    stall->exchange = rpc->exchange;
    LIST_INSERT_HEAD(&rpc->agent->stalls, stall, link);
    http_on_client_gone(rpc->exchange, end_stall, stall);
}

/* Takes `body`. */
static void respond(struct http_exchange *exchange, int status, json_t *body)
{
    http_respond_json(exchange, status, body);
    json_decref(body);
}

/* Takes `metadata`, which may be NULL, for its status message. */
static void send_task_with(const struct rpc *rpc, const char *id, const char *state,
                           json_t *metadata)
{
    size_t number = ledger_number(rpc->agent->ledger, rpc->account);
    bool is_large =
        rpc->account->fate.overflow == OVERFLOW_RESULT && span_is(span_of(state), "completed");
    json_t *message =
        metadata ? json_pack("{ss s[] so}", "role", "agent", "parts", "metadata", metadata) : NULL;
    json_t *task = json_pack(
        "{ss ss* s{ss so*} s[{ss s[{ss so}]}]}", "kind", "task", "id", id, "status", "state", state,
        "message", message, "artifacts", "artifactId", "result", "parts", "kind", "text", "text",
        jsonx_format("result of %0*zu.", is_large ? LEDGER_OVERFLOW_BYTES : 1, number));
    respond(rpc->exchange, 200,
            json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", json_object_get(rpc->body, "id"),
                      "result", task));
}

static void send_task(const struct rpc *rpc, const char *id, const char *state)
{
    send_task_with(rpc, id, state, NULL);
}

static void answer(const struct rpc *rpc, enum mishap mishap, const char *id, const char *state)
{
    switch (mishap) {
    case MISHAP_NONE:
        send_task(rpc, id, state);
        break;
    case MISHAP_RESET:
        http_abort(rpc->exchange, HTTP_ABORT_RESET);
        break;
    case MISHAP_CUT:
        http_stream_begin(rpc->exchange, 200, "application/json");
        http_stream_write(rpc->exchange, span_of("{\"jsonrpc\":\"2.0\",\"result\":{"));
        http_abort(rpc->exchange, HTTP_ABORT_CLOSE);
        break;
    case MISHAP_STALL:
        begin_stall(rpc);
        break;
    }
}

/*
 * Payments. In A2A 0.3 the agent stands behind a paywall that charges for every request. In Bindu's
 * dialect it is paid in its task, and behaves as Google's executor does.
 */

static void demand_payment(const struct rpc *rpc)
{
    if (!rpc->agent->speaks_0_3) {
        send_task(rpc, rpc->account->task_id, "payment-required");
        return;
    }
    struct x402_seller *seller = x402_seller_new(1, 10000, "soak");
    respond(rpc->exchange, 402, x402_new_demand(seller, "This has a fee."));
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

static void send_receipt_in_task(const struct rpc *rpc, const char *state)
{
    enum settlement settlement = settlement_of(rpc->account);
    send_task_with(rpc, rpc->account->task_id, state,
                   json_pack("{ss s[o]}", X402_STATUS_KEY,
                             settlement == SETTLEMENT_DONE ? "payment-completed" : "payment-failed",
                             "x402.payment.receipts", new_receipt(settlement)));
}

static void send_receipt_in_header(const struct rpc *rpc)
{
    enum settlement settlement = settlement_of(rpc->account);
    bool waits = !json_is_false(jsonx_get(rpc->body, "params.configuration.blocking"));
    json_t *receipt = new_receipt(settlement);
    char *encoded = x402_encode(receipt);
    http_add_header(rpc->exchange, "X-PAYMENT-RESPONSE", encoded);
    if (settlement == SETTLEMENT_DONE)
        send_task(rpc, "paid", waits ? "completed" : "working");
    else
        respond(rpc->exchange, 402, json_object());
    free(encoded);
    json_decref(receipt);
}

static void count_payment(const struct rpc *rpc, const json_t *payment)
{
    const struct ledger *ledger = rpc->agent->ledger;
    struct account *account = rpc->account;
    int64_t round = jsonx_integer(payment, "payload.round", 0);
    if (round < 1 || round >= LEDGER_ROUNDS)
        ledger_blame(ledger, account, "frames", "the agent got a payment that no client wrote");
    else if (account->payments[round]++ > 0)
        ledger_blame(ledger, account, "once", "its payment was sent twice");
    else if (settlement_of(account) != SETTLEMENT_REFUSED && account->charges++ > 0)
        ledger_blame(ledger, account, "once", "it was paid for twice");
}

static void answer_payment(const struct rpc *rpc)
{
    const struct account *account = rpc->account;
    if (account->fate.message != MISHAP_NONE)
        answer(rpc, account->fate.message, NULL, NULL);
    else if (rpc->agent->speaks_0_3)
        send_receipt_in_header(rpc);
    else if (settlement_of(account) == SETTLEMENT_REFUSED)
        send_receipt_in_task(rpc, "working");
    else
        send_task(rpc, account->task_id, "completed");
}

/* Messages, polls and cancels */

static void start_work(const struct rpc *rpc, const char *given_id)
{
    struct account *account = rpc->account;
    const struct fate *fate = &account->fate;
    free(account->task_id);
    account->task_id = given_id
                           ? mem_strdup(given_id)
                           : buf_format("task-%zu", ledger_number(rpc->agent->ledger, account));
    if (fate->task == TASK_PAID) {
        demand_payment(rpc);
        return;
    }
    account->task_known = given_id != NULL;
    account->running = fate->task != TASK_AT_ONCE;
    answer(rpc, fate->message, account->task_id, account->running ? "working" : "completed");
}

static void take_message(const struct rpc *rpc)
{
    const struct ledger *ledger = rpc->agent->ledger;
    struct account *account = rpc->account;
    const json_t *message = jsonx_get(rpc->body, "params.message");
    const char *given_id = jsonx_text(message, "taskId");
    json_t *payment = x402_find_payment(message, rpc->headers);
    int64_t errand;

    if (payment)
        count_payment(rpc, payment);
    json_decref(payment);
    if (!span_to_integer(jsonx_span(jsonx_get(message, "parts.0.text")), &errand) || errand < 0 ||
        errand >= ERRAND_COUNT) {
        ledger_blame(ledger, account, "frames", "the agent got a message that no LLM wrote");
        errand = ERRAND_EXTRA;
    }
    if (account->messages[errand]++ > 0)
        ledger_blame(ledger, account, "once", "a message was sent twice");

    if (errand == ERRAND_WORK)
        start_work(rpc, given_id);
    else if (errand == ERRAND_EXTRA)
        send_task(rpc, given_id ? given_id : "extra", "completed");
    else
        answer_payment(rpc);
}

static void take_paid_poll(const struct rpc *rpc)
{
    if (rpc->agent->speaks_0_3)
        demand_payment(rpc);
    else
        send_receipt_in_task(rpc, settlement_of(rpc->account) == SETTLEMENT_REFUSED ? "working"
                                                                                    : "completed");
}

static void take_poll(const struct rpc *rpc)
{
    struct account *account = rpc->account;
    bool endless = account->fate.task == TASK_ENDLESS;
    enum mishap mishap = account->polls++ == 0 || endless ? account->fate.poll : MISHAP_NONE;
    account->task_known = true;
    if (mishap == MISHAP_NONE && !endless)
        account->running = false;
    answer(rpc, mishap, account->task_id, account->running ? "working" : "completed");
}

static void take_cancel(const struct rpc *rpc)
{
    const char *id = rpc->account->task_id;
    /* A cancel may overtake its message, on another connection. */
    if (!id || jsonx_is(rpc->body, "params.id", id) || jsonx_is(rpc->body, "params.taskId", id))
        rpc->account->cancelled = true;
    send_task(rpc, id, "canceled");
}

static json_t *new_card(const struct soak_agent *agent)
{
    json_t *card = json_pack("{ss ss ss}", "name", "soak", "url", "http://127.0.0.1/",
                             "protocolVersion", "0.3.0");
    if (!agent->speaks_0_3)
        json_object_set_new(card, "agentTrust", json_object());
    return card;
}

static void on_request(void *arg, struct http_exchange *exchange,
                       const struct http_request *request)
{
    struct soak_agent *agent = arg;
    struct span path = span_from(span_of(request->path), 1), first = {0};
    span_split(&path, '/', &first);
    struct account *account = ledger_find(agent->ledger, first);
    if (!account || span_is(span_of(request->method), "GET")) {
        respond(exchange, 200, new_card(agent));
        return;
    }
    struct error ignored;
    json_t *body = jsonx_parse(buf_span(&request->body), &ignored);
    const struct rpc rpc = {agent, account, exchange, &request->headers, body};
    if (jsonx_is(body, "method", "tasks/get") && account->fate.task == TASK_PAID)
        take_paid_poll(&rpc);
    else if (jsonx_is(body, "method", "tasks/get"))
        take_poll(&rpc);
    else if (jsonx_is(body, "method", "tasks/cancel"))
        take_cancel(&rpc);
    else
        take_message(&rpc);
    json_decref(body);
}

struct soak_agent *soak_agent_new(struct ledger *ledger, bool speaks_0_3, struct error *error)
{
    struct soak_agent *agent = mem_alloc(sizeof *agent);
    const struct http_server_options options = {
        .max_body_bytes = MAX_BODY_BYTES, .handler = on_request, .arg = agent};
    agent->ledger = ledger;
    agent->speaks_0_3 = speaks_0_3;
    agent->server = http_server_new(ledger->rig->loop, &options, error);
    if (agent->server)
        return agent;
    free(agent);
    return NULL;
}

void soak_agent_free(struct soak_agent *agent)
{
    if (!agent)
        return;
    for (struct stall *stall = LIST_FIRST(&agent->stalls), *next; stall; stall = next) {
        next = LIST_NEXT(stall, link);
        end_stall(stall);
    }
    http_server_free(agent->server);
    free(agent);
}

char *soak_agent_endpoint(const struct soak_agent *agent, size_t number)
{
    return buf_format("http://127.0.0.1:%d/%zu", http_server_port(agent->server), number);
}
