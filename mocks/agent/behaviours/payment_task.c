/* The forms of the payment agent that demand, take and acknowledge a payment inside a task. */
#include "mocks/agent/behaviours/payment.h"

/* Sets the state, with a status message that has `metadata`, which it takes, and maybe text. */
static void report(struct call *call, const char *state, const char *text, json_t *metadata)
{
    json_t *parts = text ? task_text_parts(span_of(text)) : json_array();
    json_t *message = task_new_message(call->task, parts);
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

static void demand_in_task(const struct shop *shop, struct call *call)
{
    const char *in_status = NULL;
    if (jsonx_is(shop->spec, "prompt_in", "history"))
        task_say(call->task, span_of(shop->prompt));
    else if (jsonx_is(shop->spec, "prompt_in", "artifact"))
        task_add_chunk(call->task, task_text_parts(span_of(shop->prompt)), false, true);
    else
        in_status = shop->prompt;

    json_t *demand = x402_new_demand(shop->seller, "Payment is required");
    json_t *metadata = json_pack("{ss}", X402_STATUS_KEY, "payment-required");
    if (shop->form == SHOP_EMBEDDED)
        task_add_chunk(call->task, new_cart_parts(demand), false, true);
    else
        json_object_set_new(metadata, "x402.payment.required", demand);

    if (shop->form != SHOP_STATE) {
        report(call, "input-required", in_status, metadata);
    } else {
        json_object_set_new(call->task->json, "metadata", metadata);
        if (in_status)
            report(call, "payment-required", in_status, NULL);
        else
            task_set_status(call->task, "payment-required", NULL);
    }
}

static bool verify_submitted(struct shop *shop, struct call *call, const json_t *metadata,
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
static void take_payment(struct shop *shop, struct call *call, const json_t *metadata)
{
    const json_t *payment = json_object_get(metadata, X402_PAYLOAD_KEY);
    struct x402_refusal refusal;
    if (!verify_submitted(shop, call, metadata, &refusal)) {
        json_t *receipt = x402_new_failed_receipt(shop->seller, refusal.code);
        report(call, "failed", refusal.error.message, shop_new_metadata(receipt, refusal.code));
        return;
    }
    json_t *receipt = shop_settle(shop, call->exchange, payment);
    shop_lose_reply(shop, call);
    if (shop_is_paid(receipt)) {
        shop_add_goods(shop, call, payment);
        report(call, "completed", "Payment received.", shop_new_metadata(receipt, NULL));
    } else {
        report(call, "failed", "Settlement failed.", shop_new_metadata(receipt, NULL));
    }
}

/*
 * Google's executor has one code for all that fails verification. It then leaves the task
 * `working`, with the failure at the end of its history. With a good payment it completes the task
 * first.
 */
static void take_payment_as_executor(struct shop *shop, struct call *call, const json_t *metadata)
{
    const json_t *payment = json_object_get(metadata, X402_PAYLOAD_KEY);
    struct x402_refusal refusal;
    if (verify_submitted(shop, call, metadata, &refusal)) {
        call->task->note = jsonx_share(payment); /* to be settled */
        shop_lose_reply(shop, call);
        shop_add_goods(shop, call, payment);
        task_set_status(call->task, "completed", NULL);
        return;
    }
    json_t *receipt = x402_new_failed_receipt(shop->seller, refusal.reason);
    json_t *message = task_new_message(call->task, task_text_parts(span_of("Payment failed.")));
    json_object_set_new(message, "metadata", shop_new_metadata(receipt, "INVALID_SIGNATURE"));
    task_add_message(call->task, message);
    json_decref(message);
    task_set_status(call->task, "working", NULL);
}

/* The executor's settlement, which shows at the first poll. */
static void settle_late(struct shop *shop, struct call *call)
{
    json_t *payment = call->task->note;
    struct x402_refusal refusal;
    if (!payment)
        return;
    json_t *receipt = shop_verify(shop, call->exchange, payment, &refusal)
                          ? shop_settle(shop, call->exchange, payment)
                          : x402_new_failed_receipt(shop->seller, refusal.reason);
    const char *text =
        shop_is_paid(receipt) ? "Payment completed successfully." : "Payment failed.";
    report(call, "completed", text, shop_new_metadata(receipt, NULL));
    call->task->note = NULL;
    json_decref(payment);
}

/* A payment counts only in a message that continues the task that asked for it. */
void shop_sell_in_task(struct shop *shop, struct call *call)
{
    if (!call->message) {
        settle_late(shop, call);
        return;
    }
    bool continues = call->task;
    const json_t *metadata = json_object_get(call->message, "metadata");
    bool pays = continues && (json_object_get(metadata, X402_PAYLOAD_KEY) ||
                              json_object_get(metadata, X402_STATUS_KEY));
    if (continues) {
        json_object_del(call->task->json, "metadata");
        json_object_del(call->task->json, "artifacts");
    }
    struct task *task = shop_accept(call);
    if (pays && shop->form == SHOP_EXECUTOR) {
        take_payment_as_executor(shop, call, metadata);
    } else if (pays) {
        take_payment(shop, call, metadata);
    } else if (continues && json_is_true(json_object_get(shop->spec, "out_of_band"))) {
        shop_add_goods(shop, call, NULL);
        task_set_status(task, "completed", NULL);
    } else {
        demand_in_task(shop, call);
    }
}
