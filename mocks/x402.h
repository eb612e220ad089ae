/*
 * A seller's side of x402, scheme `exact`, in versions 1 and 2: one offer, and the nonces that have
 * paid for it. A payment must have a real signature: see x402_signature.h.
 */
#ifndef MOCKS_X402_H
#define MOCKS_X402_H

#include "src/net/headers.h"

#define X402_MAX_NONCES 100000 /* past this, the oldest is forgotten */

#define X402_EXTENSION "https://github.com/google-a2a/a2a-x402/v0.1"
#define X402_STATUS_KEY "x402.payment.status"
#define X402_PAYLOAD_KEY "x402.payment.payload"
#define X402_V1_HEADER "X-PAYMENT"
#define X402_V2_HEADER "PAYMENT-SIGNATURE"

/* The code of the refusal of something that is no payment for this version and scheme at all. */
#define X402_MALFORMED "INVALID_PAYLOAD"

struct x402_seller;

struct x402_refusal {
    const char *code;
    struct error error; /* starts with the code, and quotes nothing from the payment */
};

struct x402_seller *x402_seller_new(int version, int64_t amount, const char *resource);
void x402_seller_free(struct x402_seller *seller);

/* Base Sepolia, as that version names it. */
const char *x402_network(int version);

/* For a facilitator: replaces the seller's offer with another's, and keeps the nonces. */
bool x402_adopt_offer(struct x402_seller *seller, int64_t version, const json_t *offer,
                      struct x402_refusal *refusal);

/* The new object that states the terms, with `why` as its `error`. */
json_t *x402_new_demand(const struct x402_seller *seller, const char *why);

/* A buyer's new payment, good unless the members of a `pay` step spoil it. */
json_t *x402_new_payment(struct x402_seller *seller, const json_t *step);

/* Checks a payment, which may be anything or NULL. Only one that passes uses up its nonce. */
bool x402_accept(struct x402_seller *seller, const json_t *payment, int64_t now_s,
                 struct x402_refusal *refusal);

/* The same check, which leaves the nonce unused. */
bool x402_verify(struct x402_seller *seller, const json_t *payment, int64_t now_s,
                 struct x402_refusal *refusal);

/* Uses up the nonce, with no check. */
void x402_spend(struct x402_seller *seller, const json_t *payment);

/* Fills in a refusal, and returns false. */
bool x402_refuse(struct x402_refusal *refusal, const char *code, const char *reason);

/* A new receipt: for an accepted payment, or for a refusal. */
json_t *x402_new_receipt(const struct x402_seller *seller, const json_t *payment);
json_t *x402_new_failed_receipt(const struct x402_seller *seller, const char *code);

/* Base64 JSON, as headers carry it. A value that is not that is decoded to itself, as a string. */
char *x402_encode(const json_t *value);
json_t *x402_decode(const char *value);

/* Whether a message's metadata or either header holds a payment, good or not. */
bool x402_has_payment(const json_t *message, const struct headers *headers);

/* A new reference to the payment in a message's metadata or in either header, or NULL. */
json_t *x402_find_payment(const json_t *message, const struct headers *headers);

#endif
