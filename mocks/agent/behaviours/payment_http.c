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
                     shop->name, "description", "A mock agent", "agentCard",
                     dialect_bindu.card_path, "did", mock_agent_did(shop->agent));
}

static void demand_over_http(const struct shop *shop, struct mock_exchange *exchange, int status,
                             const char *why)
{
    json_t *demand = x402_new_demand(shop->seller, why);
    mock_exchange_note(exchange, ", answered HTTP %d", status);
    if (shop->form == SHOP_HTTP_BINDU)
        json_object_update_new(demand, new_bindu_members(shop));
    if (uses_v2_headers(shop)) {
        add_encoded_header(exchange, "PAYMENT-REQUIRED", demand);
        demand = json_object();
    }
    mock_exchange_respond_json(exchange, status, demand);
}

/* A new reference to the request's payment, or NULL once it has demanded one. */
static json_t *find_payment(const struct shop *shop, struct mock_exchange *exchange)
{
    const char *header = headers_get(&mock_exchange_request(exchange)->headers,
                                     uses_v2_headers(shop) ? X402_V2_HEADER : X402_V1_HEADER);
    if (!header)
        demand_over_http(shop, exchange, 402, shop->prompt);
    return header ? x402_decode(header) : NULL;
}

/* Settles, with the receipt in a header. If that fails, it answers: version 2 with no new terms. */
static bool settle_in_header(struct shop *shop, struct mock_exchange *exchange,
                             const json_t *payment)
{
    json_t *receipt = shop_settle(shop, exchange, payment);
    bool is_paid = shop_is_paid(receipt);
    add_encoded_header(exchange, uses_v2_headers(shop) ? "PAYMENT-RESPONSE" : "X-PAYMENT-RESPONSE",
                       json_incref(receipt));
    if (!is_paid && uses_v2_headers(shop)) {
        mock_exchange_note(exchange, ", answered HTTP 402");
        mock_exchange_respond_json(exchange, 402, json_object());
    } else if (!is_paid) {
        demand_over_http(shop, exchange, 402, jsonx_text(receipt, "errorReason"));
    }
    json_decref(receipt);
    return is_paid;
}

/* A charge for each message */

static void deliver(const struct shop *shop, struct agent_call *call, const json_t *payment)
{
    task_set_status(call->task, "completed", NULL);
    shop_add_goods(shop, call, payment);
    shop_reply(shop, call);
}

/* Bindu settles inside the task. If that fails, it keeps only the reason, with no receipt. */
static void settle_as_bindu(struct shop *shop, struct agent_call *call, const json_t *payment)
{
    json_t *task = agent_call_accept(call), *receipt = shop_settle(shop, call->exchange, payment);
    if (shop_is_paid(receipt)) {
        json_object_set_new(task, "metadata", shop_new_metadata(receipt, NULL));
        deliver(shop, call, payment);
        return;
    }
    json_object_set_new(task, "metadata",
                        json_pack("{ss ss}", X402_STATUS_KEY, "payment-failed",
                                  "x402.payment.error", jsonx_text(receipt, "errorReason")));
    json_decref(receipt);
    task_set_status(task, "failed", NULL);
    shop_reply(shop, call);
}

void shop_sell_over_http(struct shop *shop, struct agent_call *call)
{
    if (!call->message) {
        agent_call_send_task(call);
        return;
    }
    json_t *payment = find_payment(shop, call->exchange);
    struct x402_refusal refusal;
    if (!payment)
        return;
    if (!shop_verify(shop, call->exchange, payment, &refusal)) {
        bool malformed = span_is(span_of(refusal.code), X402_MALFORMED);
        int status = malformed && shop->form != SHOP_HTTP_BINDU ? 400 : 402;
        demand_over_http(shop, call->exchange, status, refusal.error.message);
    } else if (shop->form == SHOP_HTTP_BINDU) {
        settle_as_bindu(shop, call, payment);
    } else if (settle_in_header(shop, call->exchange, payment)) {
        agent_call_accept(call);
        deliver(shop, call, payment);
    }
    json_decref(payment);
}

/* A charge for each request, whatever it asks and even if the agent then refuses it */

bool shop_charge_for_route(struct shop *shop, struct mock_exchange *exchange)
{
    json_t *payment = find_payment(shop, exchange);
    struct x402_refusal refusal;
    bool is_paid = false;
    if (!payment)
        return false;
    if (!json_is_object(payment))
        demand_over_http(shop, exchange, 402, shop->prompt);
    else if (!x402_repeats_offer(shop->seller, payment))
        demand_over_http(shop, exchange, 402, "No matching payment requirements");
    else if (!shop_verify(shop, exchange, payment, &refusal))
        demand_over_http(shop, exchange, 402, refusal.reason);
    else
        is_paid = settle_in_header(shop, exchange, payment);
    json_decref(payment);
    return is_paid;
}

/* The official SDKs wait in 0.3 too, unless they are asked not to. */
static bool waits(const struct agent_call *call)
{
    return call->dialect->blocks
               ? agent_call_blocks(call)
               : !json_is_false(jsonx_get(call->params, "configuration.blocking"));
}

/* A message that does not wait gets its task before the work is done, and the next poll the result.
 */
void shop_work_behind_route(struct shop *shop, struct agent_call *call)
{
    json_t *payment =
        x402_decode(headers_get(&mock_exchange_request(call->exchange)->headers, X402_V2_HEADER));
    agent_call_accept(call);
    if (task_is_finished(call->task) || (call->message && !waits(call)))
        shop_reply(shop, call);
    else
        deliver(shop, call, payment);
    json_decref(payment);
}
