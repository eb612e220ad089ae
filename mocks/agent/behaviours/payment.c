#include "mocks/agent/behaviours/payment.h"

#include "mocks/x402/price.h"
#include "src/base/timestamp.h"

#define DEFAULT_PRICE "0.01 USDC"
#define DEFAULT_RESULT "Here is what you paid for."
#define PAYMENT_URL "https://pay.example.com/s/1"

static enum shop_form read_form(const json_t *spec, struct span x402)
{
    static const char *const names[] = {
        [SHOP_STATE] = "state",
        [SHOP_A2A_X402] = "a2a-x402",
        [SHOP_EXECUTOR] = "a2a-x402-executor",
        [SHOP_EMBEDDED] = "a2a-x402-embedded",
        [SHOP_ROUTE] = "route",
    };
    for (enum shop_form form = 0; form < COUNT_OF(names); form++) {
        if (names[form] && jsonx_is(spec, "form", names[form]))
            return form;
    }
    if (span_is(x402, "1"))
        return SHOP_HTTP_V1;
    return span_is(x402, "2") ? SHOP_HTTP_V2 : SHOP_HTTP_BINDU;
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
    char *x402 = jsonx_as_text(json_object_get(spec, "x402"));
    struct shop *shop = mem_alloc(sizeof *shop);
    shop->agent = agent;
    shop->spec = spec;
    shop->name = mem_strdup(options->name);
    shop->form = read_form(spec, span_of(x402));
    shop->prompt = mem_strdup(jsonx_text(spec, "prompt"));
    if (!shop->prompt)
        shop->prompt = buf_format("This costs %s. Pay at " PAYMENT_URL " to continue.", price);
    int version =
        shop->form == SHOP_HTTP_BINDU || shop->form == SHOP_ROUTE || span_is(span_of(x402), "2")
            ? 2
            : 1;
    shop->seller = x402_seller_new(version, amount, mock_agent_url(agent));
    shop->unsettled = json_object();
    free(x402);
    return shop;
}

static void stop(void *state)
{
    struct shop *shop = state;
    x402_seller_free(shop->seller);
    json_decref(shop->unsettled);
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
    switch (shop->form) {
    case SHOP_A2A_X402:
    case SHOP_EXECUTOR:
    case SHOP_HTTP_BINDU:
        return X402_EXTENSION;
    case SHOP_EMBEDDED:
        return X402_EXTENSION_0_2;
    case SHOP_STATE:
    case SHOP_HTTP_V1:
    case SHOP_HTTP_V2:
    case SHOP_ROUTE:
        break;
    }
    return NULL;
}

bool shop_verify(struct shop *shop, struct mock_exchange *exchange, const json_t *payment,
                 struct x402_refusal *refusal)
{
    if (x402_verify(shop->seller, payment, timestamp_now_ms() / 1000, refusal))
        return true;
    mock_exchange_note(exchange, ", %s", refusal->code);
    return false;
}

bool shop_is_paid(const json_t *receipt)
{
    return json_is_true(json_object_get(receipt, "success"));
}

json_t *shop_settle(struct shop *shop, struct mock_exchange *exchange, const json_t *payment)
{
    json_t *receipt = x402_settle(shop->seller, payment, jsonx_text(shop->spec, "settlement"));
    mock_exchange_note(exchange, ", %s",
                       shop_is_paid(receipt) ? "paid" : jsonx_text(receipt, "errorReason"));
    return receipt;
}

json_t *shop_new_metadata(json_t *receipt, const char *code)
{
    if (!code && !shop_is_paid(receipt))
        code = jsonx_is(receipt, "errorReason", "insufficient_funds") ? "INSUFFICIENT_FUNDS"
                                                                      : "SETTLEMENT_FAILED";
    return json_pack("{ss ss* s[o]}", X402_STATUS_KEY,
                     code ? "payment-failed" : "payment-completed", "x402.payment.error", code,
                     "x402.payment.receipts", receipt);
}

void shop_add_goods(const struct shop *shop, struct agent_call *call, const json_t *payment)
{
    struct span result = jsonx_span(json_object_get(shop->spec, "result"));
    struct buf text = {0};
    buf_add(&text, result.data ? result : span_of(DEFAULT_RESULT));
    if (payment && jsonx_is(shop->spec, "after_payment", "quote")) {
        char *encoded = x402_encode(payment);
        buf_add_text(&text, "\nPaid with ");
        jsonx_write(&text, payment);
        buf_printf(&text, "\nIn base64: %s", encoded);
        free(encoded);
    }
    task_set_artifact(call->tasks, call->task, task_text_parts(buf_span(&text)));
    buf_release(&text);
}

void shop_reply(const struct shop *shop, struct agent_call *call)
{
    const char *after = jsonx_text(shop->spec, "after_payment");
    if (mock_exchange_ending_named(after) == MOCK_END) {
        agent_call_send_task(call);
        return;
    }
    mock_exchange_note(call->exchange, ", not answered: %s", after);
    mock_exchange_end(call->exchange, mock_exchange_ending_named(after));
}

static bool admits(void *state, struct mock_exchange *exchange)
{
    struct shop *shop = state;
    return shop->form != SHOP_ROUTE || shop_charge_for_route(shop, exchange);
}

static void answer(void *state, struct agent_call *call)
{
    struct shop *shop = state;
    const char *header = call->dialect->extensions_header;
    const char *asked = headers_get(&mock_exchange_request(call->exchange)->headers, header);
    if (extension(shop) && span_contains(span_of(asked), extension(shop)))
        mock_exchange_add_header(call->exchange, header, extension(shop));

    switch (shop->form) {
    case SHOP_STATE:
    case SHOP_A2A_X402:
    case SHOP_EXECUTOR:
    case SHOP_EMBEDDED:
        shop_sell_in_task(shop, call);
        break;
    case SHOP_HTTP_V1:
    case SHOP_HTTP_V2:
    case SHOP_HTTP_BINDU:
        shop_sell_over_http(shop, call);
        break;
    case SHOP_ROUTE:
        shop_work_behind_route(shop, call);
        break;
    }
}

const struct agent_kind payment_kind = {
    .name = "payment",
    .start = start,
    .stop = stop,
    .admits = admits,
    .answer = answer,
    .extension = extension,
};
