/* An x402 facilitator: one seller, who takes on the terms that come with each request. */
#include <ctype.h>

#include "mocks/service_kind.h"
#include "mocks/x402.h"
#include "src/base/timestamp.h"

static void *start(const json_t *spec)
{
    (void)spec;
    return x402_seller_new(2, 0, "");
}

static void stop(void *seller)
{
    x402_seller_free(seller);
}

static void list_supported(const struct service_call *call)
{
    json_t *kinds = json_array();
    for (int version = 1; version <= 2; version++)
        json_array_append_new(kinds, json_pack("{si ss ss}", "x402Version", version, "scheme",
                                               "exact", "network", x402_network(version)));
    service_respond(call->visit, 200,
                    json_pack("{so s[] s{}}", "kinds", kinds, "extensions", "signers"));
}

static const json_t *payment_of(const struct service_call *call)
{
    return json_object_get(visit_json(call->visit), "paymentPayload");
}

static const json_t *offer_of(const struct service_call *call)
{
    return json_object_get(visit_json(call->visit), "paymentRequirements");
}

static bool is_whole(const struct service_call *call)
{
    return json_is_object(payment_of(call)) && json_is_object(offer_of(call));
}

/* Returns NULL if the payment passes, or else the reason, for the caller to free. */
static char *judge(const struct service_call *call,
                   bool (*check)(struct x402_seller *, const json_t *, int64_t,
                                 struct x402_refusal *),
                   struct x402_refusal *refusal)
{
    const json_t *payment = payment_of(call);
    int64_t version = jsonx_integer(payment, "x402Version", 0);
    if (!visit_json(call->visit))
        x402_refuse(refusal, X402_MALFORMED, visit_json_fault(call->visit));
    else if (!is_whole(call))
        x402_refuse(refusal, X402_MALFORMED,
                    "paymentPayload and paymentRequirements must be objects");
    else if (x402_adopt_offer(call->state, version, offer_of(call), refusal) &&
             check(call->state, payment, timestamp_now_ms() / 1000, refusal))
        return NULL;
    visit_note(call->visit, ", %s", refusal->error.message);
    char *reason = mem_strdup(refusal->code);
    for (char *c = reason; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return reason;
}

/* Takes `verdict`, which is a 200 either way, unless there was nothing to judge. */
static void respond(const struct service_call *call, json_t *verdict)
{
    service_respond(call->visit, is_whole(call) ? 200 : 400, verdict);
}

static void verify(const struct service_call *call)
{
    struct x402_refusal refusal;
    char *reason = judge(call, x402_verify, &refusal);
    const char *payer = jsonx_text(payment_of(call), "payload.authorization.from");
    respond(call,
            json_pack("{sb ss* ss* ss*}", "isValid", !reason, "invalidReason", reason,
                      "invalidMessage", reason ? refusal.error.message : NULL, "payer", payer));
    free(reason);
}

static void settle(const struct service_call *call)
{
    struct x402_refusal refusal;
    char *reason = judge(call, x402_accept, &refusal);
    json_t *receipt = reason ? x402_new_failed_receipt(call->state, reason)
                             : x402_new_receipt(call->state, payment_of(call));
    if (reason)
        json_object_set_new(receipt, "errorMessage", json_string(refusal.error.message));
    respond(call, receipt);
    free(reason);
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
