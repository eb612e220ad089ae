/* The forms of the payment agent that stand behind an HTTP paywall. */
#include "mocks/agent/behaviours/payment.h"

static bool uses_v2_headers(const struct shop *shop)
{
    return shop->form == SHOP_HTTP_V2 || shop->form == SHOP_ROUTE;
}

/* Takes `value`. */
static void add_encoded_header(struct mock_exchange *exchange, const char *name, json_t *value)
{
    char *encoded = x402_encode(value);
    mock_exchange_add_header(exchange, name, encoded);
    free(encoded);
    json_decref(value);
}

/* Bindu names the agent, and writes null for the members that it does not use. */
static json_t *new_bindu_members(const struct shop *shop)
{
    return json_pack("{sn sn s{ss ss ss ss}}", "resource", "extensions", "agent", "name",
                     shop->agent->name, "description", "A mock agent", "agentCard",
                     dialect_bindu.card_path, "did", mock_agent_did(shop->agent));
}

static void demand_over_http(const struct shop *shop, struct call *call, int status,
                             const char *why)
{
    json_t *demand = x402_new_demand(shop->seller, why);
    if (shop->form == SHOP_HTTP_BINDU)
        json_object_update_new(demand, new_bindu_members(shop));
    if (uses_v2_headers(shop)) {
        add_encoded_header(call->exchange, "PAYMENT-REQUIRED", demand);
        demand = json_object();
    }
    respond_in_http(call, status, demand);
}

/* A new reference to the request's payment, or NULL once it has demanded one. */
static json_t *find_payment(const struct shop *shop, struct call *call)
{
    const char *header = call_header(call, uses_v2_headers(shop) ? X402_V2_HEADER : X402_V1_HEADER);
    if (!header)
        demand_over_http(shop, call, 402, shop->prompt);
    return header ? x402_decode(header) : NULL;
}

/* Settles, with the receipt in a header. If that fails, it answers: version 2 with no new terms. */
static bool settle_in_header(struct shop *shop, struct call *call, const json_t *payment)
{
    json_t *receipt = shop_settle(shop, call->exchange, payment);
    bool is_paid = shop_is_paid(receipt);
    add_encoded_header(call->exchange,
                       uses_v2_headers(shop) ? "PAYMENT-RESPONSE" : "X-PAYMENT-RESPONSE",
                       json_incref(receipt));
    if (!is_paid && uses_v2_headers(shop)) {
        respond_in_http(call, 402, json_object());
    } else if (!is_paid) {
        demand_over_http(shop, call, 402, jsonx_text(receipt, "errorReason"));
    }
    json_decref(receipt);
    return is_paid;
}

/* A charge for each message */

static void deliver(const struct shop *shop, struct call *call, const json_t *payment)
{
    shop_lose_reply(shop, call);
    shop_add_goods(shop, call, payment);
    task_set_status(call->task, "completed", NULL);
}

/* Bindu settles inside the task. If that fails, it keeps only the reason, with no receipt. */
static void settle_as_bindu(struct shop *shop, struct call *call, const json_t *payment)
{
    struct task *task = shop_accept(call);
    json_t *receipt = shop_settle(shop, call->exchange, payment);
    if (shop_is_paid(receipt)) {
        json_object_set_new(task->json, "metadata", shop_new_metadata(receipt, NULL));
        deliver(shop, call, payment);
        return;
    }
    json_object_set_new(task->json, "metadata",
                        json_pack("{ss ss}", X402_STATUS_KEY, "payment-failed",
                                  "x402.payment.error", jsonx_text(receipt, "errorReason")));
    json_decref(receipt);
    shop_lose_reply(shop, call);
    task_set_status(task, "failed", NULL);
}

void shop_sell_over_http(struct shop *shop, struct call *call)
{
    json_t *payment = call->message ? find_payment(shop, call) : NULL;
    struct x402_refusal refusal;
    if (!payment)
        return;
    if (!shop_verify(shop, call->exchange, payment, &refusal)) {
        bool malformed = span_is(span_of(refusal.code), X402_MALFORMED);
        int status = malformed && shop->form != SHOP_HTTP_BINDU ? 400 : 402;
        demand_over_http(shop, call, status, refusal.error.message);
    } else if (shop->form == SHOP_HTTP_BINDU) {
        settle_as_bindu(shop, call, payment);
    } else if (settle_in_header(shop, call, payment)) {
        shop_accept(call);
        deliver(shop, call, payment);
    }
    json_decref(payment);
}

/* A charge for each request, whatever it asks and even if the agent then refuses it */

bool shop_charge_for_route(struct shop *shop, struct call *call)
{
    json_t *payment = find_payment(shop, call);
    struct x402_refusal refusal;
    bool is_paid = false;
    if (!payment)
        return false;
    if (!json_is_object(payment))
        demand_over_http(shop, call, 402, shop->prompt);
    else if (!x402_repeats_offer(shop->seller, payment))
        demand_over_http(shop, call, 402, "No matching payment requirements");
    else if (!shop_verify(shop, call->exchange, payment, &refusal))
        demand_over_http(shop, call, 402, refusal.reason);
    else
        is_paid = settle_in_header(shop, call, payment);
    json_decref(payment);
    return is_paid;
}

/* A message that does not wait gets its task before the work is done, and a poll the result. */
void shop_work_behind_route(struct shop *shop, struct call *call)
{
    json_t *payment = x402_decode(call_header(call, X402_V2_HEADER));
    if (call->message)
        shop_accept(call);
    if (task_is_finished(call->task) || (call->message && !call_blocks(call)))
        shop_lose_reply(shop, call);
    else
        deliver(shop, call, payment);
    json_decref(payment);
}
