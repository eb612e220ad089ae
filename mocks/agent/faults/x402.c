/* Faults in a demand for payment. fault.h explains a row. */
#include "mocks/agent/faults/fault.h"

#define PAID(form, version)                                                                        \
    "{'kind': 'payment', 'dialect': '1.0', 'form': '" form "', 'x402': " version "}"
#define V1_OVER_HTTP PAID("http-402", "1")
#define V2_IN_TASK PAID("a2a-x402", "2")
#define METADATA "status/message/metadata/"
#define TERMS METADATA "x402.payment.required/"

const struct fault x402_faults[] = {
    {"x402.demand",
     "PAYMENT-REQUIRED is not base64.",
     PAID("http-402", "2"),
     {{"send", .header = "PAYMENT-REQUIRED", .to = "0.01 USDC, please"}}},
    {"x402.place",
     "Terms of v2 are only in the body.",
     PAID("http-402", "'bindu'"),
     {{"send", .when = "accepts", .set = "resource", .to = "{'url': 'urn:answer'}"}}},
    {"x402.version",
     "The version is a string.",
     V1_OVER_HTTP,
     {{"send", .when = "accepts", .set = "x402Version", .to = "'1'"}}},
    {"x402.accepts", "The terms hold no offer.", V1_OVER_HTTP, {{"send", .remove = "accepts/*"}}},
    {"x402.offer",
     "An offer of v1 gives its price under v2's name.",
     V1_OVER_HTTP,
     {{"send", .rename = "accepts/0/maxAmountRequired", .to = "amount"}}},
    {"x402.amount",
     "The price is in dollars.",
     V1_OVER_HTTP,
     {{"send", .set = "accepts/0/maxAmountRequired", .to = "'0.01'"}}},
    {"x402.address",
     "The asset is named by its symbol.",
     V1_OVER_HTTP,
     {{"send", .set = "accepts/0/asset", .to = "'USDC'"}}},
    {"x402.network",
     "An offer of v2 names its network as v1 does.",
     V2_IN_TASK,
     {{"send|get", .in = "task", .set = TERMS "accepts/0/network", .to = "'base-sepolia'"}}},
    {"x402.resource",
     "Terms of v2 name no resource.",
     V2_IN_TASK,
     {{"send|get", .in = "task", .remove = TERMS "resource"}}},
    {"x402.task-state",
     "A task that demands payment waits for authorization.",
     V2_IN_TASK,
     {{"send|get", .in = "task", .when = METADATA "x402.payment.required", .set = "status/state",
       .to = "'TASK_STATE_AUTH_REQUIRED'"}}},
    {"x402.status",
     "Terms come without a payment status.",
     V2_IN_TASK,
     {{"send|get", .in = "task", .remove = METADATA "x402.payment.status"}}},
    {"x402.declared",
     "The card does not declare the payment extension.",
     V2_IN_TASK,
     {{"card", .remove = "capabilities/extensions"}}},
    {"x402.activated",
     "A reply does not repeat the payment extension's URI.",
     V2_IN_TASK,
     {{"send", .header = "A2A-Extensions"}}},
    {0},
};
