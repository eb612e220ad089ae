/*
 * Who the gateway is, and what it remembers of who its agents are. One object serves every plan,
 * and is the only thing that plans share and change. It has no clock: callers pass the time.
 */
#ifndef PLAN_AGENT_IDENTITY_H
#define PLAN_AGENT_IDENTITY_H

#include "src/proto/hydra.h"

#define IDENTITY_TOKEN_MARGIN_MS 30000 /* a token with no more life than this is replaced */
#define IDENTITY_KEY_LIFE_MS 300000
#define IDENTITY_MAX_KEYS 1024 /* one more pushes out the oldest */

struct identity;

/* An identity with no key of its own: it can verify, but not sign. */
struct identity *identity_new(void);
void identity_free(struct identity *identity);

/* The gateway's own key. */

/* At most once. `seed` is ED25519_KEY_BYTES long. */
void identity_set_key(struct identity *identity, struct span seed, const char *author,
                      const char *name);

/* Both are NULL if there is no key. */
const char *identity_did(const struct identity *identity);
const json_t *identity_document(const struct identity *identity);

/* Adds the X-DID headers for `body`. Needs a key. */
void identity_sign(const struct identity *identity, json_t *headers, struct span body,
                   int64_t now_ms);

/* Hydra. */

/* The gateway as a client that asks for `scope`, which the result borrows. Needs a key. */
struct hydra_client identity_hydra_client(const struct identity *identity, const char *scope);

/* At most once, when the client is registered. Until then both getters give NULL. */
void identity_set_hydra(struct identity *identity, const char *token_url, const char *scope);
const char *identity_token_url(const struct identity *identity);
const char *identity_scope(const struct identity *identity);

/* The kept token, valid until the next change; NULL if there is none or it is due for renewal. */
const char *identity_token(const struct identity *identity, int64_t now_ms);
void identity_keep_token(struct identity *identity, const struct hydra_token *token,
                         int64_t now_ms);

/* Forgets `token`, if it is still the one that is kept. */
void identity_drop_token(struct identity *identity, const char *token);

/*
 * Agents' keys. A Bindu DID is not derived from its key, so any endpoint can claim any DID: a key
 * is only ever recalled for the endpoint that gave it.
 */

bool identity_recall_key(const struct identity *identity, const char *endpoint, const char *did,
                         int64_t now_ms, struct did_key *key);
void identity_keep_key(struct identity *identity, const char *endpoint, const char *did,
                       int64_t now_ms, const struct did_key *key);

#endif
