/*
 * A seller's side of x402, in versions 1 and 2: one offer, and the payments that have been made for
 * it. A payment in the scheme `exact` on an EVM chain must have a real signature: see
 * x402_signature.h. In any other scheme, the payload is only checked for being new.
 */
#ifndef MOCKS_X402_X402_H
#define MOCKS_X402_X402_H

#include "src/net/headers.h"

#define X402_MAX_NONCES 100000 /* past this, the oldest is forgotten */

#define X402_EXTENSION "https://github.com/google-a2a/a2a-x402/v0.1"
#define X402_EXTENSION_0_2 "https://github.com/google-agentic-commerce/a2a-x402/blob/main/spec/v0.2"
#define X402_STATUS_KEY "x402.payment.status"
#define X402_PAYLOAD_KEY "x402.payment.payload"
#define X402_V1_HEADER "X-PAYMENT"
#define X402_V2_HEADER "PAYMENT-SIGNATURE"

/* The code of the refusal of something that is no payment for this version and scheme at all. */
#define X402_MALFORMED "INVALID_PAYLOAD"

struct x402_seller;

enum x402_flaw {
    X402_BAD_PAYLOAD,
    X402_BAD_VERSION,
    X402_BAD_OFFER,
    X402_UNSUPPORTED_SCHEME,
    X402_WRONG_SCHEME,
    X402_WRONG_NETWORK,
    X402_WRONG_PAYEE,
    X402_WRONG_AMOUNT,
    X402_TOO_EARLY,
    X402_TOO_LATE,
    X402_BAD_SIGNATURE,
    X402_NONCE_USED,
    X402_NO_FUNDS,
};

struct x402_refusal {
    const char *code;   /* as a2a-x402 has them, such as INVALID_AMOUNT */
    const char *reason; /* as x402 has them, such as invalid_network */
    struct error error; /* starts with the code, and quotes nothing from the payment */
};

/* Its offer is `amount` of USDC on Base Sepolia, in the scheme `exact`. */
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

/* Whether a payment in version 2 repeats the whole offer, by which a seller finds that offer. */
bool x402_repeats_offer(const struct x402_seller *seller, const json_t *payment);

/* Checks a payment, which may be anything or NULL. It leaves the nonce unused. */
bool x402_verify(struct x402_seller *seller, const json_t *payment, int64_t now_s,
                 struct x402_refusal *refusal);

/* Uses up the nonce, with no check. */
void x402_spend(struct x402_seller *seller, const json_t *payment);

/* Fills in a refusal, and returns false. */
bool x402_refuse(struct x402_refusal *refusal, enum x402_flaw flaw, const char *why);

/*
 * Settles a payment that has been verified, and returns a new receipt. `mishap` is NULL, or one of
 * the words below. After `pending` the payment may be settled again, and gives the same
 * transaction.
 */
#define X402_MISHAPS "pending", "reverted", "lost", "timeout", "unfunded"
json_t *x402_settle(struct x402_seller *seller, const json_t *payment, const char *mishap);

/* A new receipt for a payment that was refused. */
json_t *x402_new_failed_receipt(const struct x402_seller *seller, const char *reason);

/* Base64 JSON, as headers carry it. A value that is not that is decoded to itself, as a string. */
char *x402_encode(const json_t *value);
json_t *x402_decode(const char *value);

/* Whether a message's metadata or either header holds a payment, good or not. */
bool x402_has_payment(const json_t *message, const struct headers *headers);

/* A new reference to the payment in a message's metadata or in either header, or NULL. */
json_t *x402_find_payment(const json_t *message, const struct headers *headers);

#endif
