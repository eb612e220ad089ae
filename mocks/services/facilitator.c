/* An x402 facilitator: one seller, who takes on the terms that come with each request. */
#include <string.h>

#include "mocks/services/kind.h"
#include "mocks/x402/x402.h"
#include "src/base/timestamp.h"

struct facilitator {
    struct x402_seller *seller;
    json_t *kinds; /* what it supports: each scheme on each network */
};

/* A new list of the spec's names, of which there may be one without a list. Takes `usual`. */
static json_t *new_names(const json_t *spec, const char *key, json_t *usual)
{
    const json_t *given = json_object_get(spec, key);
    if (!given)
        return usual;
    json_decref(usual);
    return json_is_array(given) ? jsonx_share(given) : json_pack("[O]", given);
}

static void *start(const json_t *spec)
{
    struct facilitator *facilitator = mem_alloc(sizeof *facilitator);
    json_t *networks =
        new_names(spec, "networks", json_pack("[ss]", x402_network(1), x402_network(2)));
    json_t *schemes = new_names(spec, "schemes", json_pack("[s]", "exact"));
    json_t *network, *scheme;
    size_t i, j;

    facilitator->seller = x402_seller_new(2, 0, "");
    facilitator->kinds = json_array();
    json_array_foreach (networks, i, network) {
        /* Version 2 names a network as CAIP-2 does, with a colon. */
        int version = span_contains(jsonx_span(network), ":") ? 2 : 1;
        json_array_foreach (schemes, j, scheme)
            json_array_append_new(facilitator->kinds,
                                  json_pack("{si sO sO}", "x402Version", version, "scheme", scheme,
                                            "network", network));
    }
    json_decref(schemes);
    json_decref(networks);
    return facilitator;
}

static void stop(void *state)
{
    struct facilitator *facilitator = state;
    x402_seller_free(facilitator->seller);
    json_decref(facilitator->kinds);
    free(facilitator);
}

static void list_supported(const struct service_call *call)
{
    const struct facilitator *facilitator = call->state;
    service_respond(
        call->exchange, 200,
        json_pack("{sO s[] s{}}", "kinds", facilitator->kinds, "extensions", "signers"));
}

static const json_t *payment_of(const struct service_call *call)
{
    return json_object_get(mock_exchange_json(call->exchange), "paymentPayload");
}

static const json_t *offer_of(const struct service_call *call)
{
    return json_object_get(mock_exchange_json(call->exchange), "paymentRequirements");
}

static bool is_whole(const struct service_call *call)
{
    return json_is_object(payment_of(call)) && json_is_object(offer_of(call));
}

static bool check_kind(const json_t *kinds, int64_t version, const json_t *offer,
                       struct x402_refusal *refusal)
{
    bool has_network = false;
    for (size_t i = 0; i < json_array_size(kinds); i++) {
        const json_t *kind = json_array_get(kinds, i);
        if (jsonx_integer(kind, "x402Version", 0) != version ||
            !json_equal(json_object_get(kind, "network"), json_object_get(offer, "network")))
            continue;
        if (json_equal(json_object_get(kind, "scheme"), json_object_get(offer, "scheme")))
            return true;
        has_network = true;
    }
    if (has_network)
        return x402_refuse(refusal, X402_UNSUPPORTED_SCHEME,
                           "the offer's scheme is not among the facilitator's schemes");
    return x402_refuse(
        refusal, X402_WRONG_NETWORK,
        "the offer's network is not among the facilitator's networks for this version");
}

static bool check_request(const struct service_call *call, struct x402_refusal *refusal)
{
    struct facilitator *facilitator = call->state;
    int64_t version = jsonx_integer(payment_of(call), "x402Version", 0);
    if (!mock_exchange_json(call->exchange))
        return x402_refuse(refusal, X402_BAD_PAYLOAD, mock_exchange_json_flaw(call->exchange));
    if (!is_whole(call))
        return x402_refuse(refusal, X402_BAD_PAYLOAD,
                           "paymentPayload and paymentRequirements must be objects");
    return x402_adopt_offer(facilitator->seller, version, offer_of(call), refusal) &&
           check_kind(facilitator->kinds, version, offer_of(call), refusal) &&
           x402_verify(facilitator->seller, payment_of(call), timestamp_now_ms() / 1000, refusal) &&
           (!span_is(jsonx_span(call->fault), "unfunded") ||
            x402_refuse(refusal, X402_NO_FUNDS, "the payer has too little"));
}

/* Returns NULL if the payment passes, or else what is wrong with it, in words. */
static const char *judge(const struct service_call *call, struct x402_refusal *refusal)
{
    if (check_request(call, refusal))
        return NULL;
    mock_exchange_note(call->exchange, ", %s", refusal->reason);
    return refusal->error.message + strlen(refusal->code) + strlen(": ");
}

/* Takes `verdict`, which is a 200 either way, unless there was nothing to judge. */
static void respond(const struct service_call *call, json_t *verdict)
{
    service_respond(call->exchange, is_whole(call) ? 200 : 400, verdict);
}

static void verify(const struct service_call *call)
{
    struct x402_refusal refusal;
    const char *why = judge(call, &refusal);
    const char *payer = jsonx_text(payment_of(call), "payload.authorization.from");
    respond(call, json_pack("{sb ss* ss* ss*}", "isValid", !why, "invalidReason",
                            why ? refusal.reason : NULL, "invalidMessage", why, "payer", payer));
}

static void settle(const struct service_call *call)
{
    struct facilitator *facilitator = call->state;
    struct x402_refusal refusal;
    const char *why = judge(call, &refusal);
    if (!why) {
        respond(call,
                x402_settle(facilitator->seller, payment_of(call), json_string_value(call->fault)));
        return;
    }
    json_t *receipt = x402_new_failed_receipt(facilitator->seller, refusal.reason);
    json_object_set_new(receipt, "errorMessage", json_string(why));
    respond(call, receipt);
}

const struct service_kind facilitator_kind = {
    .name = "facilitator",
    .routes =
        (const struct service_route[]){
            {"supported", "GET", "/supported", list_supported},
            {"verify", "POST", "/verify", verify},
            {"settle", "POST", "/settle", settle},
            {0},
        },
    .start = start,
    .stop = stop,
};
