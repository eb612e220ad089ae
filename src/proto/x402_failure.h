/*
 * Whether a payment that a seller calls failed is sure to have moved no money. Sellers say "failed"
 * also when a transaction is still pending, or when they lost their facilitator's reply. So a
 * failure is final only for a reason that is on a list, and then only if nothing beside it raises
 * doubt.
 */
#ifndef PROTO_X402_FAILURE_H
#define PROTO_X402_FAILURE_H

#include "src/base/jsonx.h"

/* All that a seller has said of a failure. Any member may be absent. */
struct x402_failure {
    const json_t *receipt; /* one that does not say "success" */
    struct span code;      /* a2a-x402's, or whatever else is in x402.payment.error */
    const json_t *terms;   /* of a new demand, which has an `error` */
    struct span said;      /* the seller's own words */
};

bool x402_failure_is_final(const struct x402_failure *failure);

/* The reason in a receipt, which may be NULL. */
struct span x402_receipt_reason(const json_t *receipt);

#endif
