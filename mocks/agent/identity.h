/*
 * A mock agent's Ed25519 key and what it does with it, as Bindu's agents do: its DID document, the
 * signatures on its artifacts, and the signatures that it demands of callers. Every function reads
 * the keys of the agent's spec that `assay schema` describes.
 */
#ifndef MOCKS_AGENT_IDENTITY_H
#define MOCKS_AGENT_IDENTITY_H

#include "mocks/core/mock_exchange.h"

#define IDENTITY_RESOLVE_PATH "/did/resolve"
#define IDENTITY_SIGNATURE_KEY "did.message.signature"
#define IDENTITY_MAX_SKEW_S 300

struct identity;

/* The key follows from `name`. `spec` and `did` must outlive the identity, or be NULL. */
struct identity *identity_new(const json_t *spec, const char *name, const char *did);
void identity_free(struct identity *identity);

/* The public key, in base58. */
const char *identity_key(const struct identity *identity);

/* Whether the spec asks for signatures of any sort; and puts them on an artifact's parts. */
bool identity_signs(const struct identity *identity);
void identity_sign_parts(const struct identity *identity, json_t *parts);

/* A new string: its signature of a text. And whether one was made with a key. All are in base58. */
json_t *identity_sign(const struct identity *identity, struct span text);
bool identity_verify(struct span key, struct span text, struct span signature);

/* Answers a request for the DID document. */
void identity_resolve(const struct identity *identity, struct mock_exchange *exchange);

/* Why a request lacks the signature that is demanded of it, or NULL. */
const char *identity_judge_caller(const struct identity *identity,
                                  const struct http_request *request);

/* Why the X-DID headers do not vouch for `body` under the base58 `key`, in Bindu's word; or NULL.
 */
const char *identity_signature_flaw(const struct headers *headers, struct span body,
                                    struct span key, int64_t now_s);

#endif
