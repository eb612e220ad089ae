/* The payment agent: where each form puts its demand, looks for the payment, and says thanks. */
#include "mocks/agent_call.h"
#include "mocks/loose.h"
#include "mocks/price.h"
#include "mocks/x402.h"
#include "src/base/timestamp.h"

#define DEFAULT_PRICE "0.01 USDC"
#define DEFAULT_RESULT "Here is what you paid for."
#define PAYMENT_URL "https://pay.example.com/s/1"

enum form {
    FORM_STATE,
    FORM_A2A_X402,
    FORM_HTTP_V1,
    FORM_HTTP_V2,
    FORM_HTTP_BINDU,
};

struct shop {
    const struct mock_agent *agent;
    const json_t *spec; /* borrowed from the agent */
    char *name;
    enum form form;
    char *prompt;
    struct x402_seller *seller;
};

static enum form read_form(const json_t *spec, struct span x402)
{
    if (jsonx_is(spec, "form", "state"))
        return FORM_STATE;
    if (jsonx_is(spec, "form", "a2a-x402"))
        return FORM_A2A_X402;
    if (span_is(x402, "1"))
        return FORM_HTTP_V1;
    return span_is(x402, "2") ? FORM_HTTP_V2 : FORM_HTTP_BINDU;
}

static void *start(const struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error)
{
    const json_t *spec = options->spec;
    const char *price = jsonx_text(spec, "price") ? jsonx_text(spec, "price") : DEFAULT_PRICE;
    int64_t amount;
    if (!price_parse(span_of(price), &amount)) {
        error_set(error, "\"%s\" is not a price such as " DEFAULT_PRICE, price);
        return NULL;
    }
    char *x402 = loose_text(json_object_get(spec, "x402"));
    struct shop *shop = mem_alloc(sizeof *shop);
    shop->agent = agent;
    shop->spec = spec;
    shop->name = mem_strdup(options->name);
    shop->form = read_form(spec, span_of(x402));
    shop->prompt = mem_strdup(jsonx_text(spec, "prompt"));
    if (!shop->prompt)
        shop->prompt = buf_format("This costs %s. Pay at " PAYMENT_URL " to continue.", price);
    int version = shop->form == FORM_HTTP_BINDU || span_is(span_of(x402), "2") ? 2 : 1;
    shop->seller = x402_seller_new(version, amount, mock_agent_url(agent));
    free(x402);
    return shop;
}

static void stop(void *state)
{
    struct shop *shop = state;
    x402_seller_free(shop->seller);
    free(shop->prompt);
    free(shop->name);
    free(shop);
}

json_t *payment_kind_make_payment(void *state, const json_t *step)
{
    struct shop *shop = state;
    return x402_new_payment(shop->seller, step);
}

static const char *extension(const void *state)
{
    const struct shop *shop = state;
    return shop->form == FORM_A2A_X402 || shop->form == FORM_HTTP_BINDU ? X402_EXTENSION : NULL;
}

/* What all forms share */

static bool accept_payment(struct shop *shop, struct agent_call *call, const json_t *payment,
                           struct x402_refusal *refusal)
{
    bool accepted = x402_accept(shop->seller, payment, timestamp_now_ms() / 1000, refusal);
    visit_note(call->visit, ", %s", accepted ? "paid" : refusal->code);
    return accepted;
}

static json_t *new_paid_metadata(const struct shop *shop, const json_t *payment)
{
    return json_pack("{ss s[o]}", X402_STATUS_KEY, "payment-completed", "x402.payment.receipts",
                     x402_new_receipt(shop->seller, payment));
}

/* Sends the goods in a completed task. `payment` is NULL if it was made out of band. */
static void deliver(const struct shop *shop, struct agent_call *call, const json_t *payment)
{
    const char *after = payment ? jsonx_text(shop->spec, "after_payment") : NULL;
    struct span result = jsonx_span(json_object_get(shop->spec, "result"));
    struct buf text = {0};
    buf_add(&text, result.data ? result : span_of(DEFAULT_RESULT));
    if (span_is(span_of(after), "quote")) {
        char *encoded = x402_encode(payment);
        buf_add_text(&text, "\nPaid with ");
        jsonx_write(&text, payment);
        buf_printf(&text, "\nIn base64: %s", encoded);
        free(encoded);
    }
    task_set_artifact(call->tasks, call->task, task_text_parts(buf_span(&text)));
    buf_release(&text);

    if (visit_ending_named(after) == VISIT_END) {
        agent_call_send_task(call);
        return;
    }
    visit_note(call->visit, ", not answered: %s", after);
    visit_end(call->visit, visit_ending_named(after));
}

/* Payment inside a task */

/* Sets the state, with a status message that has `metadata`, which it takes, and maybe text. */
static void report(struct agent_call *call, const char *state, const char *text, json_t *metadata)
{
    json_t *parts = text ? task_text_parts(span_of(text)) : json_array();
    json_t *message = task_new_message(call->tasks, call->task, parts);
    if (metadata)
        json_object_set_new(message, "metadata", metadata);
    task_set_status(call->task, state, message);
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

    json_t *terms =
        json_pack("{ss so}", X402_STATUS_KEY, "payment-required", "x402.payment.required",
                  x402_new_demand(shop->seller, "Payment is required"));
    if (shop->form == FORM_A2A_X402) {
        report(call, "input-required", in_status, terms);
    } else {
        json_object_set_new(call->task, "metadata", terms);
        if (in_status)
            report(call, "payment-required", in_status, NULL);
        else
            task_set_status(call->task, "payment-required", NULL);
    }
    agent_call_send_task(call);
}

static void take_payment_in_task(struct shop *shop, struct agent_call *call, const json_t *metadata)
{
    const json_t *payment = json_object_get(metadata, X402_PAYLOAD_KEY);
    struct x402_refusal refusal;
    if (!span_is(jsonx_span(json_object_get(metadata, X402_STATUS_KEY)), "payment-submitted")) {
        x402_refuse(&refusal, X402_MALFORMED, X402_STATUS_KEY " is not payment-submitted");
    } else if (accept_payment(shop, call, payment, &refusal)) {
        report(call, "completed", "Payment received.", new_paid_metadata(shop, payment));
        deliver(shop, call, payment);
        return;
    }
    report(call, "failed", refusal.error.message,
           json_pack("{ss ss s[o]}", X402_STATUS_KEY, "payment-failed", "x402.payment.error",
                     refusal.code, "x402.payment.receipts",
                     x402_new_failed_receipt(shop->seller, refusal.code)));
    agent_call_send_task(call);
}

/* A payment counts only in a message that continues the task that asked for it. */
static void sell_in_task(struct shop *shop, struct agent_call *call)
{
    bool continues = call->task;
    const json_t *metadata = json_object_get(call->message, "metadata");
    json_t *task = agent_call_accept(call);
    json_object_del(task, "metadata");
    task_set_artifact(call->tasks, task, NULL);
    if (continues && (json_object_get(metadata, X402_PAYLOAD_KEY) ||
                      json_object_get(metadata, X402_STATUS_KEY))) {
        take_payment_in_task(shop, call, metadata);
    } else if (continues && json_is_true(json_object_get(shop->spec, "out_of_band"))) {
        task_set_status(task, "completed", NULL);
        deliver(shop, call, NULL);
    } else {
        demand_in_task(shop, call);
    }
}

/* Payment over HTTP */

/* Takes `value`. */
static void add_encoded_header(struct visit *visit, const char *name, json_t *value)
{
    char *encoded = x402_encode(value);
    visit_add_header(visit, name, encoded);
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

static void demand_over_http(const struct shop *shop, struct visit *visit, int status,
                             const char *why)
{
    json_t *demand = x402_new_demand(shop->seller, why);
    visit_note(visit, ", answered HTTP %d", status);
    if (shop->form == FORM_HTTP_BINDU)
        json_object_update_new(demand, new_bindu_members(shop));
    if (shop->form == FORM_HTTP_V2) {
        add_encoded_header(visit, "PAYMENT-REQUIRED", demand);
        demand = json_object();
    }
    visit_respond_json(visit, status, demand);
}

static void deliver_over_http(const struct shop *shop, struct agent_call *call,
                              const json_t *payment)
{
    json_t *task = agent_call_accept(call);
    task_set_status(task, "completed", NULL);
    if (shop->form == FORM_HTTP_BINDU)
        json_object_set_new(task, "metadata", new_paid_metadata(shop, payment));
    else
        add_encoded_header(call->visit,
                           shop->form == FORM_HTTP_V1 ? "X-PAYMENT-RESPONSE" : "PAYMENT-RESPONSE",
                           x402_new_receipt(shop->seller, payment));
    deliver(shop, call, payment);
}

static void sell_over_http(struct shop *shop, struct agent_call *call)
{
    const char *header = headers_get(&visit_request(call->visit)->headers,
                                     shop->form == FORM_HTTP_V2 ? X402_V2_HEADER : X402_V1_HEADER);
    if (!header) {
        demand_over_http(shop, call->visit, 402, shop->prompt);
        return;
    }
    json_t *payment = x402_decode(header);
    struct x402_refusal refusal;
    if (accept_payment(shop, call, payment, &refusal)) {
        deliver_over_http(shop, call, payment);
    } else {
        bool malformed = span_is(span_of(refusal.code), X402_MALFORMED);
        int status = malformed && shop->form != FORM_HTTP_BINDU ? 400 : 402;
        demand_over_http(shop, call->visit, status, refusal.error.message);
    }
    json_decref(payment);
}

static void answer(void *state, struct agent_call *call)
{
    struct shop *shop = state;
    const char *header = call->dialect->extensions_header;
    const char *asked = headers_get(&visit_request(call->visit)->headers, header);
    if (extension(shop) && span_contains(span_of(asked), X402_EXTENSION))
        visit_add_header(call->visit, header, X402_EXTENSION);
    if (!call->message)
        agent_call_send_task(call);
    else if (shop->form == FORM_STATE || shop->form == FORM_A2A_X402)
        sell_in_task(shop, call);
    else
        sell_over_http(shop, call);
}

const struct agent_kind payment_kind = {
    .name = "payment",
    .start = start,
    .stop = stop,
    .answer = answer,
    .extension = extension,
};
