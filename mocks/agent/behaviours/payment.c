#include "mocks/agent/behaviours/payment.h"

#include "mocks/x402/price.h"
#include "src/base/timestamp.h"

#define DEFAULT_PRICE "0.01 USDC"
#define DEFAULT_RESULT "Here is what you paid for."
#define PAYMENT_URL "https://pay.example.com/s/1"

static const struct {
    const char *name;
    const char *x402; /* that picks it among the forms of its name; NULL for any */
    int version;      /* of x402, unless the spec asks for 2 */
    void (*sell)(struct shop *shop, struct call *call);
    const char *extension; /* for the card */
} forms[] = {
    [SHOP_STATE] = {"state", NULL, 1, shop_sell_in_task},
    [SHOP_A2A_X402] = {"a2a-x402", NULL, 1, shop_sell_in_task, X402_EXTENSION},
    [SHOP_EXECUTOR] = {"a2a-x402-executor", NULL, 1, shop_sell_in_task, X402_EXTENSION},
    [SHOP_EMBEDDED] = {"a2a-x402-embedded", NULL, 1, shop_sell_in_task, X402_EXTENSION_0_2},
    [SHOP_ROUTE] = {"route", NULL, 2, shop_work_behind_route},
    [SHOP_HTTP_V1] = {"http-402", "1", 1, shop_sell_over_http},
    [SHOP_HTTP_V2] = {"http-402", "2", 2, shop_sell_over_http},
    [SHOP_HTTP_BINDU] = {"http-402", NULL, 2, shop_sell_over_http, X402_EXTENSION},
};

static enum shop_form read_form(const json_t *spec, struct span x402)
{
    enum shop_form form = 0;
    while (form < SHOP_HTTP_BINDU && !(jsonx_is(spec, "form", forms[form].name) &&
                                       (!forms[form].x402 || span_is(x402, forms[form].x402))))
        form++;
    return form;
}

static void *start(struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error)
{
    (void)options;
    const json_t *spec = agent->spec;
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
    shop->form = read_form(spec, span_of(x402));
    shop->prompt = mem_strdup(jsonx_text(spec, "prompt"));
    if (!shop->prompt)
        shop->prompt = buf_format("This costs %s. Pay at " PAYMENT_URL " to continue.", price);
    int version = span_is(span_of(x402), "2") ? 2 : forms[shop->form].version;
    shop->seller = x402_seller_new(version, amount, mock_agent_url(agent));
    free(x402);
    return shop;
}

static void stop(void *state)
{
    struct shop *shop = state;
    x402_seller_free(shop->seller);
    free(shop->prompt);
    free(shop);
}

static json_t *make_payment(void *state, const json_t *step)
{
    struct shop *shop = state;
    return x402_new_payment(shop->seller, step);
}

static void describe(const void *state, struct card_facts *card)
{
    const char *uri = forms[((const struct shop *)state)->form].extension;
    if (uri)
        json_array_append_new(card->extensions,
                              json_pack("{ss sb}", "uri", uri, "required", false));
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

void shop_add_goods(const struct shop *shop, struct call *call, const json_t *payment)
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
    task_add_chunk(call->task, task_text_parts(buf_span(&text)), false, true);
    buf_release(&text);
}

struct task *shop_accept(struct call *call)
{
    struct task *task = call_accept(call);
    if (call_wants_stream(call))
        watch_start(call);
    return task;
}

void shop_lose_reply(const struct shop *shop, struct call *call)
{
    const char *after = jsonx_text(shop->spec, "after_payment");
    if (mock_exchange_ending_named(after) != MOCK_END)
        respond_cut(call, after);
}

static bool admits(void *state, struct call *call)
{
    struct shop *shop = state;
    return shop->form != SHOP_ROUTE || shop_charge_for_route(shop, call);
}

static void answer(void *state, struct call *call)
{
    struct shop *shop = state;
    const char *header = call->agent->dialect->extensions_header;
    const char *uri = forms[shop->form].extension;
    if (uri && span_contains(span_of(call_header(call, header)), uri))
        mock_exchange_add_header(call->exchange, header, uri);
    forms[shop->form].sell(shop, call);
    respond_task(call);
}

/* Its spec */

static bool check_price(const struct yamlx *node, struct error *error)
{
    int64_t amount;
    return price_parse(yamlx_span(node), &amount) ||
           spec_fail_at(
               node, "a price is a number above 0 with at most 12 digits and 6 decimals, then USDC",
               error);
}

static bool check_spec(const struct yamlx *agent, struct error *error)
{
    if (!agent_spec_check(agent, error))
        return false;
    bool by_route = spec_member_is(agent, "form", "route");
    if (by_route && !spec_member_is(agent, "dialect", "0.3") &&
        !spec_member_is(agent, "dialect", "1.0"))
        return spec_fail_at(
            yamlx_get(agent, "form"),
            "\"form: route\" needs the dialect 0.3 or 1.0, in which a message can wait", error);
    if (by_route && yamlx_get(agent, "x402") && !spec_member_is(agent, "x402", "2"))
        return spec_fail_at(yamlx_get(agent, "x402"), "\"form: route\" speaks only x402 version 2",
                            error);
    if (by_route || spec_member_is(agent, "form", "http-402"))
        return spec_excludes(agent, "form", WORDS("prompt_in", "out_of_band"), error) ||
               error_prefix(error, "an HTTP 402 has no task");
    if (spec_member_is(agent, "x402", "bindu"))
        return spec_fail_at(yamlx_get(agent, "x402"), "\"x402: bindu\" needs \"form: http-402\"",
                            error);
    return true;
}

static const struct shape form_shape = {.words = WORDS("state", "a2a-x402", "a2a-x402-executor",
                                                       "a2a-x402-embedded", "http-402", "route")};
static const struct shape x402_shape = {.words = WORDS("1", "2", "bindu")};
static const struct shape price_shape = {.scalars = SHAPE_TEXT, .check = check_price};
static const struct shape prompt_place = {.words = WORDS("status", "history", "artifact")};
static const struct shape settlement = {.words = WORDS(X402_MISHAPS)};
static const struct shape after_payment = {.words = WORDS("close", "reset", "hang", "quote")};

static const struct shape_field fields[] = {
    LIVE_AGENT_FIELDS,
    {"form", &form_shape, "How the agent asks for and receives a payment", .required = true},
    {"x402", &x402_shape,
     "The version of x402. Default: bindu for http-402, 2 for route, otherwise 1"},
    {"price", &price_shape, "The price. Default: 0.01 USDC"},
    {"prompt", &shape_text,
     "The text that asks for payment. Default: a sentence with the price and a link"},
    {"prompt_in", &prompt_place, "Where in the task the prompt goes. Default: status"},
    {"result", &shape_text, "The agent's answer once it is paid"},
    {"out_of_band", &shape_boolean,
     "true to treat a task that is continued with no payment as paid at the link"},
    {"settlement", &settlement, "Makes the settlement of a valid payment fail in this way"},
    {"after_payment", &after_payment,
     "After a valid payment: close or reset the connection, hang, or quote the payment in the "
     "answer"},
    {0},
};

const struct shape pay_shape = {
    .fields = FIELDS(
        {"agent", &shape_text, "The payment agent to pay", .required = true},
        {"as", &shape_text, "The name under which to save the payment, for use as ${name}",
         .required = true},
        {"amount", &spec_text_or_integer,
         "Pay this amount instead of the price, in the currency's smallest unit"},
        {"pay_to", &shape_text, "Pay this address instead of the agent's"},
        {"network", &shape_text, "Pay on this network instead of the one offered"},
        {"valid_after", &spec_text_or_integer, "When the payment becomes valid, in Unix seconds"},
        {"valid_before", &spec_text_or_integer, "When the payment expires, in Unix seconds"},
        {"nonce", &spec_text_or_integer, "The payment's nonce. Default: a new one"}),
};

const struct behaviour payment_behaviour = {
    .shape = {.fields = fields, .check = check_spec},
    .start = start,
    .stop = stop,
    .describe = describe,
    .admits = admits,
    .take_message = answer,
    .take_poll = answer,
    .make_payment = make_payment,
};
