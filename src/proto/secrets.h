/*
 * Takes tokens, keys and payments out of what a peer says, since a peer may quote what it was sent.
 * This is the gateway's only such code. Use it before a text is cut: half a secret is not found.
 *
 * A token is looked for in any case of letters: plain, percent-encoded, escaped for JSON, and
 * inside base64. So is each string of a payment's payload that is not public, such as the signature
 * and the nonce, and the whole payment as it was sent. Addresses, amounts and times stay, because
 * terms and receipts hold them.
 */
#ifndef PROTO_SECRETS_H
#define PROTO_SECRETS_H

#include "src/base/jsonx.h"

#define SECRETS_PAYMENT_REMOVED "[payment removed]"
#define SECRETS_TOKEN_REMOVED "[token removed]"
#define SECRETS_MIN_BYTES 8 /* a shorter string would be found in innocent text */

/* `struct secrets secrets = {0}` is empty. */
struct secrets {
    struct secret_pattern *patterns;
    size_t count;
};

void secrets_release(struct secrets *secrets);

/* Returns how many secret strings the payment holds. Each makes removal slower. */
size_t secrets_add_payment(struct secrets *secrets, const json_t *payment);

/* Does nothing for NULL, or for a token shorter than SECRETS_MIN_BYTES. */
void secrets_add_token(struct secrets *secrets, const char *token);

/* Adds a token of any length in its plain form alone, for a reader who may lose innocent text. */
void secrets_add_short_token(struct secrets *secrets, const char *token);

/* Appends `text` with a label in place of each secret. `secrets` may be NULL. */
void secrets_clean_text(const struct secrets *secrets, struct span text, struct buf *out);

/*
 * Takes JSON from an agent, or NULL, and returns it clean. The words of JSON-RPC, A2A and x402
 * stay, so that no secret changes how a reply is read: members' names, states and reasons. So does
 * an id or an amount that holds a secret by chance. Nothing in a `data` member is such a word.
 */
json_t *secrets_clean_json(const struct secrets *secrets, json_t *value);

#endif
