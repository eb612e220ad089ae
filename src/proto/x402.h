/*
 * x402 payments: versions 1 and 2 over HTTP, Bindu's mixture of the two, and the a2a-x402
 * extension. Terms, payments and receipts are carried, never interpreted.
 */
#ifndef PROTO_X402_H
#define PROTO_X402_H

#include "src/proto/a2a_reply.h"

#define X402_EXTENSION_V0_1 "https://github.com/google-a2a/a2a-x402/v0.1"
#define X402_EXTENSION_V0_2                                                                        \
    "https://github.com/google-agentic-commerce/a2a-x402/blob/main/spec/v0.2"
#define X402_V1_PAYMENT_HEADER "X-PAYMENT"
#define X402_V2_PAYMENT_HEADER "PAYMENT-SIGNATURE"

/* Both accept NULL. */
bool x402_is_extension(const char *uri);
bool x402_is_payment_header(const char *name);

/* Over HTTP. `headers` is an object with lower-case names, or NULL. */

/* The terms in a 402 reply, as a new reference or NULL; and the header in which to pay. */
json_t *x402_read_demand(const json_t *headers, const json_t *body, const char **payment_header);

/* What a 402 with these `terms`, or none, wants in place of x402 version 1 or 2. Else NULL. */
const char *x402_unpayable_402(const json_t *headers, const json_t *terms);

/* Whether `terms`, which may be NULL, come from Bindu's own paywall. */
bool x402_is_bindu_demand(const json_t *terms);

/* A new reference to the receipt in a reply's headers, or NULL. */
json_t *x402_read_receipt(const json_t *headers);

/* Appends the value of a payment header. */
void x402_encode_payment(struct buf *out, const json_t *payment);

/* Inside A2A messages. */

enum x402_status {
    X402_UNSTATED,
    X402_REQUIRED,
    X402_VERIFIED,
    X402_SETTLED, /* even if the work then failed */
    X402_FAILED,  /* which need not mean that no money moved: see x402_failure.h */
};

/* Points into the reply. */
struct x402_metadata {
    enum x402_status status;
    const json_t *required; /* the terms, or NULL */
    const json_t *receipts; /* an array that is not empty, or NULL */
    struct span error;
    bool is_fresh; /* `status` is in a message of the agent's that has had no answer */
};

/* Looks for each key in the agent's message, and then in the task, where Bindu puts them. */
struct x402_metadata x402_read_metadata(const struct a2a_reply *reply);

/*
 * Whether a task's demand is in v0.2's embedded flow: its terms lie inside another protocol's
 * object, as its payment must. `extension` is the URI on the agent's card, or NULL.
 */
bool x402_is_embedded(const struct a2a_reply *reply, const char *extension);

/* Adds a payment to the metadata of a message. */
void x402_submit(json_t *metadata, const json_t *payment);

#endif
