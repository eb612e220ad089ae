/* The forms of the payment agent that demand, take and acknowledge a payment inside a task. */
#include "mocks/agent/behaviours/payment.h"

/* Sets the state, with a status message that has `metadata`, which it takes, and maybe text. */
static void report(struct agent_call *call, const char *state, const char *text, json_t *metadata)
{
    json_t *parts = text ? task_text_parts(span_of(text)) : json_array();
    json_t *message = task_new_message(call->tasks, call->task, parts);
    if (metadata)
        json_object_set_new(message, "metadata", metadata);
    task_set_status(call->task, state, message);
}

/* The terms, inside an AP2 cart. */
static json_t *new_cart_parts(json_t *demand)
{
    return json_pack("[{ss s{s{ss s{s[{ss so}]}}}}]", "kind", "data", "data",
                     "ap2.mandates.CartMandate", "id", "cart-1", "payment_request", "method_data",
                     "supported_methods", "https://www.x402.org/", "data", demand);
}

static void demand_in_task(const struct shop *shop, struct agent_call *call)
{
    const char *in_status = NULL;
    if (jsonx_is(shop->spec, "prompt_in", "history"))
        task_say(call->tasks, call->task, span_of(shop->prompt));
    else if (jsonx_is(shop->spec, "prompt_in", "artifact"))
        task_set_artifact(call->tasks, call->task, task_text_parts(span_of(shop->prompt)));
    else
        in_status = shop->prompt;

    json_t *demand = x402_new_demand(shop->seller, "Payment is required");
    json_t *metadata = json_pack("{ss}", X402_STATUS_KEY, "payment-required");
    if (shop->form == SHOP_EMBEDDED)
        task_set_artifact(call->tasks, call->task, new_cart_parts(demand));
    else
        json_object_set_new(metadata, "x402.payment.required", demand);

    if (shop->form != SHOP_STATE) {
        report(call, "input-required", in_status, metadata);
    } else {
        json_object_set_new(call->task, "metadata", metadata);
        if (in_status)
            report(call, "payment-required", in_status, NULL);
        else
            task_set_status(call->task, "payment-required", NULL);
    }
    agent_call_send_task(call);
}

static bool verify_submitted(struct shop *shop, struct agent_call *call, const json_t *metadata,
                             struct x402_refusal *refusal)
{
    if (!span_is(jsonx_span(json_object_get(metadata, X402_STATUS_KEY)), "payment-submitted"))
        return x402_refuse(refusal, X402_BAD_PAYLOAD, X402_STATUS_KEY " is not payment-submitted");
    if (shop->form == SHOP_EMBEDDED)
        return x402_refuse(refusal, X402_BAD_PAYLOAD,
                           "the embedded flow takes no payment in metadata");
    return shop_verify(shop, call->exchange, json_object_get(metadata, X402_PAYLOAD_KEY), refusal);
}

/* As the specification has it: the task ends, and its status says how the payment went. */
static void take_payment(struct shop *shop, struct agent_call *call, const json_t *metadata)
{
    const json_t *payment = json_object_get(metadata, X402_PAYLOAD_KEY);
    struct x402_refusal refusal;
    if (!verify_submitted(shop, call, metadata, &refusal)) {
        json_t *receipt = x402_new_failed_receipt(shop->seller, refusal.code);
        report(call, "failed", refusal.error.message, shop_new_metadata(receipt, refusal.code));
        agent_call_send_task(call);
        return;
    }
    json_t *receipt = shop_settle(shop, call->exchange, payment);
    if (shop_is_paid(receipt)) {
        report(call, "completed", "Payment received.", shop_new_metadata(receipt, NULL));
        shop_add_goods(shop, call, payment);
    } else {
        report(call, "failed", "Settlement failed.", shop_new_metadata(receipt, NULL));
    }
    shop_reply(shop, call);
}

/*
 * Google's executor has one code for all that fails verification. It then leaves the task
 * `working`, with the failure at the end of its history. With a good payment it completes the task
 * first.
 */
static void take_payment_as_executor(struct shop *shop, struct agent_call *call,
                                     const json_t *metadata)
{
    const json_t *payment = json_object_get(metadata, X402_PAYLOAD_KEY);
    struct x402_refusal refusal;
    if (verify_submitted(shop, call, metadata, &refusal)) {
        if (json_object_size(shop->unsettled) == TASK_STORE_MAX_TASKS)
            json_object_del(shop->unsettled,
                            json_object_iter_key(json_object_iter(shop->unsettled)));
        json_object_set_new(shop->unsettled, jsonx_text(call->task, "id"), jsonx_share(payment));
        task_set_status(call->task, "completed", NULL);
        shop_add_goods(shop, call, payment);
        shop_reply(shop, call);
        return;
    }
    json_t *receipt = x402_new_failed_receipt(shop->seller, refusal.reason);
    json_t *message =
        task_new_message(call->tasks, call->task, task_text_parts(span_of("Payment failed.")));
    json_object_set_new(message, "metadata", shop_new_metadata(receipt, "INVALID_SIGNATURE"));
    task_add_message(call->task, message);
    task_set_status(call->task, "working", NULL);
    agent_call_send_task(call);
}

/* The executor's settlement, which shows at the first poll. */
static void settle_late(struct shop *shop, struct agent_call *call)
{
    const char *id = jsonx_text(call->task, "id");
    const json_t *payment = json_object_get(shop->unsettled, id);
    struct x402_refusal refusal;
    if (!payment)
        return;
    json_t *receipt = shop_verify(shop, call->exchange, payment, &refusal)
                          ? shop_settle(shop, call->exchange, payment)
                          : x402_new_failed_receipt(shop->seller, refusal.reason);
    const char *text =
        shop_is_paid(receipt) ? "Payment completed successfully." : "Payment failed.";
    report(call, "completed", text, shop_new_metadata(receipt, NULL));
    json_object_del(shop->unsettled, id);
}

/* A payment counts only in a message that continues the task that asked for it. */
void shop_sell_in_task(struct shop *shop, struct agent_call *call)
{
    if (!call->message) {
        settle_late(shop, call);
        agent_call_send_task(call);
        return;
    }
    bool continues = call->task;
    const json_t *metadata = json_object_get(call->message, "metadata");
    bool pays = continues && (json_object_get(metadata, X402_PAYLOAD_KEY) ||
                              json_object_get(metadata, X402_STATUS_KEY));
    json_t *task = agent_call_accept(call);
    json_object_del(task, "metadata");
    task_set_artifact(call->tasks, task, NULL);
    if (pays && shop->form == SHOP_EXECUTOR) {
        take_payment_as_executor(shop, call, metadata);
    } else if (pays) {
        take_payment(shop, call, metadata);
    } else if (continues && json_is_true(json_object_get(shop->spec, "out_of_band"))) {
        task_set_status(task, "completed", NULL);
        shop_add_goods(shop, call, NULL);
        agent_call_send_task(call);
    } else {
        demand_in_task(shop, call);
    }
}
