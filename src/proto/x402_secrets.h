/*
 * Whoever holds a signed payment can spend it, so it is taken out of whatever an agent says.
 *
 * What is looked for, in any case of letters: the payment as it was sent, in JSON and in base64;
 * and each string of its payload that is not public, such as the signature and the nonce, both
 * plain and inside base64. Addresses, amounts and times stay, because terms and receipts hold them.
 */
#ifndef PROTO_X402_SECRETS_H
#define PROTO_X402_SECRETS_H

#include "src/base/jsonx.h"

#define X402_REDACTED "[payment removed]"
#define TOKEN_REDACTED "[token removed]"
#define X402_MIN_SECRET_BYTES 8 /* a shorter string would be found in innocent text */

/* `struct x402_secrets secrets = {0}` is empty. */
struct x402_secrets {
    struct buf *patterns; /* in lower case */
    size_t count;
    const char *label; /* what stands in a secret's place; NULL for X402_REDACTED */
};

void x402_secrets_release(struct x402_secrets *secrets);

/* Returns how many secret strings the payment holds. Each makes redacting slower. */
size_t x402_secrets_add(struct x402_secrets *secrets, const json_t *payment);

/* Takes `value`, which may be NULL, and returns it with every string and key redacted. */
json_t *x402_secrets_redact(const struct x402_secrets *secrets, json_t *value);

/* The same for a bearer token, which may be NULL: it is looked for as a payment's signature is. */
json_t *x402_secrets_redact_token(const char *token, json_t *value);

#endif
