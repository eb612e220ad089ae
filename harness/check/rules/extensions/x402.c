/*
 * A demand for payment, in any dialect. Nothing is ever paid, so only the demand is judged:
 *
 *     x402 v1     HTTP 402, with the terms as the body
 *     x402 v2     HTTP 402, with the terms as base64 in PAYMENT-REQUIRED
 *     a2a-x402    a task that waits for input, with either version's terms in its status message
 *     Bindu's     HTTP 402, with v2's terms, less `resource`, as the body
 *
 * Terms inside an artifact (a2a-x402 v0.2) are not judged, nor is a 402 with no sign of x402.
 */
#include <string.h>

#include "harness/check/member.h"
#include "harness/check/tasks.h"
#include "mocks/x402/x402.h"

#define TERMS_HEADER "PAYMENT-REQUIRED"
#define LOWER_CASE_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"

#define UNPAID "the agent demanded no payment; if a skill costs money, give a --prompt for it"
#define NOT_IN_TASK "the agent demanded no payment inside a task"
#define NOT_V2 "the agent demanded no payment in x402 v2"
#define IN_A2A(level, source)                                                                      \
    {level, source},                                                                               \
    {                                                                                              \
        level, source                                                                              \
    }
#define EVERYWHERE(level, source)                                                                  \
    IN_A2A(level, source),                                                                         \
    {                                                                                              \
        level, source                                                                              \
    }

static const struct check checks[] = {
    {"x402.demand",
     "A demand for payment states its terms",
     {EVERYWHERE(LEVEL_MUST, "x402")},
     "Send a JSON object with `x402Version` and `accepts`; in a header, as base64",
     UNPAID},
    {"x402.place",
     "The terms are where clients of that version of x402 look for them",
     {IN_A2A(LEVEL_MUST, "x402, transports")},
     "With HTTP 402, v1 goes in the body and v2 in " TERMS_HEADER ". In a task, use the metadata "
     "of the status message",
     UNPAID},
    {"x402.version",
     "The terms give their version of x402 as a number",
     {EVERYWHERE(LEVEL_MUST, "x402")},
     "Set `x402Version` to 1 or 2",
     UNPAID},
    {"x402.accepts",
     "The terms offer at least one way to pay",
     {EVERYWHERE(LEVEL_MUST, "x402")},
     "List the offers in `accepts`",
     UNPAID},
    {"x402.offer",
     "Each offer has the members that its version requires",
     {EVERYWHERE(LEVEL_MUST, "x402, PaymentRequirements")},
     "Add the member. The price is `maxAmountRequired` in v1 and `amount` in v2",
     UNPAID},
    {"x402.amount",
     "A price is a whole number of the asset's smallest unit, in a string",
     {EVERYWHERE(LEVEL_MUST, "x402, PaymentRequirements")},
     "Write 0.01 USDC as \"10000\"",
     UNPAID},
    {"x402.network",
     "In v2, a network is named by its CAIP-2 id",
     {EVERYWHERE(LEVEL_MUST, "x402 v2, PaymentRequirements")},
     "Write base-sepolia as \"eip155:84532\"",
     NOT_V2},
    {"x402.address",
     "An exact payment on an EVM network names its asset and payee by address",
     {EVERYWHERE(LEVEL_SHOULD, "x402, the scheme exact")},
     "Give the token's contract and the wallet, each as 0x and 40 hexadecimal digits",
     "the agent demanded no exact payment on an EVM network"},
    {"x402.resource",
     "In v2, the terms name the resource that is sold",
     {IN_A2A(LEVEL_MUST, "x402 v2, PaymentRequired")},
     "Add `resource`, with its `url`",
     NOT_V2},
    {"x402.task-state",
     "A task that demands payment waits for input",
     {IN_A2A(LEVEL_MUST, "a2a-x402 v0.1, 4.3")},
     "Set the state to input-required",
     NOT_IN_TASK},
    {"x402.status",
     "Terms inside a task come with a payment status",
     {EVERYWHERE(LEVEL_MUST, "a2a-x402 v0.1, 6")},
     "Set \"" VIEW_PAYMENT_STATUS "\" to \"payment-required\" beside them",
     NOT_IN_TASK},
    {"x402.declared",
     "An agent that demands payment inside a task declares the extension",
     {IN_A2A(LEVEL_MUST, "a2a-x402 v0.1, 3")},
     "Add " VIEW_X402_0_1 " to `capabilities.extensions`",
     NOT_IN_TASK},
    {"x402.activated",
     "A reply repeats the URI of the payment extension that the client activated",
     {{LEVEL_SHOULD, "a2a-x402 v0.1, 7"}, {LEVEL_MUST, "a2a-x402 v0.1, 7"}},
     "Name the URI in the reply's A2A-Extensions header; in 0.3, X-A2A-Extensions",
     "the agent demanded no payment under a2a-x402 v0.1"},
    {0},
};

struct demand {
    const struct exchange *exchange;
    const json_t *terms;
    bool in_task;
    int64_t version;
};

/* The terms */

static bool is_made_of(struct span text, const char *characters, size_t least, size_t most)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!text.data[i] || !strchr(characters, text.data[i]))
            return false;
    }
    return text.size >= least && text.size <= most;
}

static bool is_caip_2(struct span id)
{
    struct span family;
    return span_split(&id, ':', &family) && is_made_of(family, LOWER_CASE_AND_DIGITS "-", 3, 8) &&
           is_made_of(id, LOWER_CASE_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_", 1, 32);
}

static void look_at_addresses(struct probe *probe, const struct demand *demand, const json_t *offer)
{
    static const char *const keys[] = {"asset", "payTo"};
    struct span network = span_of(jsonx_text(offer, "network"));
    bool is_evm = span_starts_with(network, "eip155:") || span_is(network, "base") ||
                  span_is(network, "base-sepolia");
    for (size_t i = 0; is_evm && jsonx_is(offer, "scheme", "exact") && i < COUNT_OF(keys); i++) {
        struct span address = jsonx_span(json_object_get(offer, keys[i]));
        check_that(probe, "x402.address",
                   span_skip(&address, "0x") &&
                       is_made_of(address, "0123456789abcdefABCDEF", 40, 40),
                   demand->exchange, offer, keys[i], "`%s` is no address", keys[i]);
    }
}

static void look_at_offer(struct probe *probe, const struct demand *demand, const json_t *offer)
{
    bool is_v1 = demand->version == 1;
    const char *price = is_v1 ? "maxAmountRequired" : "amount";
    /* a2a-x402 asks less of a v1 offer than x402 itself does. */
    const struct member members[] = {
        {"scheme", TEXT | NEEDED},
        {"network", TEXT | NEEDED},
        {price, TEXT | NEEDED},
        {"asset", TEXT | NEEDED},
        {"payTo", TEXT | NEEDED},
        {"maxTimeoutSeconds", NUMBER | (is_v1 && demand->in_task ? 0 : NEEDED)},
        {0},
    };
    static const struct member v1_over_http[] = {
        {"resource", TEXT | NEEDED}, {"description", TEXT | NEEDED}, {0}};
    if (!members_hold(probe, "x402.offer", demand->exchange, offer, members))
        return;
    if (is_v1 && !demand->in_task)
        members_hold(probe, "x402.offer", demand->exchange, offer, v1_over_http);
    struct span amount = jsonx_span(view_get(offer, price));
    struct span network = jsonx_span(json_object_get(offer, "network"));
    check_that(probe, "x402.amount", is_made_of(amount, "0123456789", 1, SIZE_MAX),
               demand->exchange, offer, price, "the price is \"%.*s\"", SPAN_ARGS(amount));
    if (!is_v1)
        check_that(probe, "x402.network", is_caip_2(network), demand->exchange, offer, "network",
                   "the network is \"%.*s\"", SPAN_ARGS(network));
    look_at_addresses(probe, demand, offer);
}

/* Returns the version of the terms, or 0 if they cannot be judged. */
static int64_t look_at_terms(struct probe *probe, struct demand demand)
{
    const struct exchange *exchange = demand.exchange;
    const json_t *terms = demand.terms, *offers = json_object_get(terms, "accepts");
    demand.version = jsonx_integer(terms, "x402Version", 0);
    if (!check_that(probe, "x402.version", demand.version > 0, exchange, terms, "x402Version",
                    "`x402Version` is missing, or no positive integer"))
        return 0;
    if (demand.version > 2) {
        check_skip(probe, "x402.offer", "only versions 1 and 2 of x402 are known");
        return 0;
    }
    check_that(probe, "x402.accepts", json_array_size(offers), exchange, terms, "accepts",
               "`accepts` is no array, or an empty one");
    for (size_t i = 0; i < json_array_size(offers); i++)
        look_at_offer(probe, &demand, json_array_get(offers, i));
    if (demand.version == 2)
        check_that(probe, "x402.resource", jsonx_text(terms, "resource.url"), exchange, terms,
                   "resource", "there is no `resource.url`");
    return demand.version;
}

/* Over HTTP */

static bool looks_like_terms(const json_t *body)
{
    return json_object_get(body, "x402Version") || json_object_get(body, "accepts");
}

static void look_at_402(struct probe *probe, const struct exchange *exchange)
{
    const char *header = headers_get(&exchange->headers, TERMS_HEADER);
    const json_t *body = looks_like_terms(exchange->reply.json) ? exchange->reply.json : NULL;
    /* Other schemes of payment, and spent quotas, use the status too. */
    if (!header && !body && probe_dialect(probe) != DIALECT_BINDU) {
        check_skip(probe, "x402.demand", "the reply of HTTP 402 shows no sign of x402");
        return;
    }
    json_t *decoded = header ? x402_decode(header) : NULL;
    const json_t *terms = header ? decoded : body;
    if (check_that(probe, "x402.demand", json_is_object(terms), exchange, NULL, NULL, "%s",
                   header ? TERMS_HEADER " is no JSON object in base64"
                          : "neither the body nor " TERMS_HEADER " holds terms")) {
        int64_t version = look_at_terms(probe, (struct demand){exchange, terms});
        if (version)
            check_that(probe, "x402.place", version == 1 ? body != NULL : header != NULL, exchange,
                       body, NULL, "%s",
                       version == 1 ? "terms of v1 are only in a header"
                                    : "terms of v2 are only in the body");
    }
    json_decref(decoded);
}

/* Inside a task */

static void look_at_extension(struct probe *probe, const struct exchange *exchange)
{
    const struct agent *agent = probe->agent;
    const char *name = DIALECT_EXTENSIONS_HEADER(probe_dialect(probe));
    check_that(probe, "x402.declared", view_payment_extension(agent->card), agent->card_exchange,
               agent->card, "capabilities.extensions",
               "the card declares neither version of a2a-x402");
    if (exchange->operation != OP_SEND ||
        !span_contains(span_of(headers_get(&exchange->request.headers, name)), VIEW_X402_0_1))
        return;
    bool repeated = false;
    for (size_t i = 0; i < exchange->headers.count; i++) {
        const struct header *field = &exchange->headers.fields[i];
        repeated |=
            strcasestr(field->name, "A2A-Extensions") && strstr(field->value, VIEW_X402_0_1);
    }
    check_that(probe, "x402.activated", repeated, exchange, NULL, NULL, "%s does not name it",
               name);
}

static void look_at_task(struct probe *probe, const struct exchange *exchange, const json_t *item)
{
    const json_t *metadata = view_payment_demand(item);
    const json_t *terms = json_object_get(metadata, VIEW_PAYMENT_TERMS);
    if (!metadata)
        return;
    look_at_extension(probe, exchange);
    check_that(probe, "x402.task-state", view_state(item) == STATE_INPUT_REQUIRED, exchange, item,
               "status.state", "the task is %s", state_name(view_state(item)));
    check_that(probe, "x402.place", metadata != json_object_get(item, "metadata"), exchange,
               metadata, NULL, "the demand is in the task's own metadata");
    if (!terms && span_is(span_of(view_payment_extension(probe->agent->card)), VIEW_X402_0_2)) {
        check_skip(probe, "x402.demand", "terms that are embedded in an artifact are not checked");
        return;
    }
    check_that(probe, "x402.status", json_is_string(json_object_get(metadata, VIEW_PAYMENT_STATUS)),
               exchange, metadata, NULL, "there is no \"" VIEW_PAYMENT_STATUS "\"");
    if (check_that(probe, "x402.demand", json_is_object(terms), exchange, metadata, NULL,
                   "\"" VIEW_PAYMENT_TERMS "\" is missing, or no object"))
        look_at_terms(probe, (struct demand){exchange, terms, .in_task = true});
}

/* Observers and probes */

static void on_exchange(struct probe *probe, const struct exchange *exchange)
{
    if (view_error(exchange) == ERROR_PAYMENT_REQUIRED && exchange->ending == ENDING_COMPLETE)
        look_at_402(probe, exchange);
    else if (exchange->operation != OP_CANCEL)
        look_at_task(probe, exchange, exchange->reply.item);
}

static void on_event(struct probe *probe, const struct event *event)
{
    look_at_task(probe, event->exchange, event->payload.item);
}

/* An agent need not demand payment of a client that has not activated the extension. */
static void probe_extension(struct probe *probe)
{
    const char *uri = view_payment_extension(probe->agent->card);
    struct draft usual =
        wire_draft(probe, &(struct a2a_request){OP_SEND, .waiting = WAITING_BLOCK});
    const char *name = DIALECT_EXTENSIONS_HEADER(probe_dialect(probe));
    const char *required = headers_get(&usual.headers, name);
    char *uris = required ? buf_format("%s,%s", required, uri) : mem_strdup(uri);
    if (!span_contains(span_of(required), uri))
        draft_set_header(&usual, name, uris);
    free(uris);
    wire_send(probe, &usual);
}

static void probe_demand(struct probe *probe)
{
    tasks_shared(probe, TASK_FINISHED);
}

static const struct probe_spec probes[] = {
    {probe_demand, "x402.*", .shares = SHARES(TASK_FINISHED)},
    {probe_extension, "x402.*", .messages = 1, .needs = NEED_PAYMENT, .scope = SCOPE_ONCE},
    {0},
};

const struct topic x402_topic = {checks, probes, on_event, on_exchange};
