/* What is said to Ory Hydra, the OAuth server in which Bindu's agents look their callers up. */
#ifndef PROTO_HYDRA_H
#define PROTO_HYDRA_H

#include "src/proto/did.h"

#define HYDRA_DEFAULT_SCOPE "openid offline agent:read agent:write"
#define HYDRA_TIMEOUT_MS 10000
#define HYDRA_MAX_REPLY_BYTES ((size_t)64 * 1024)
#define HYDRA_MAX_TOKEN_LIFE_S 86400 /* a longer life is cut to this */

struct hydra_client {
    const char *did; /* its client_id */
    const char *name;
    const char *secret;
    const char *scope;
    struct did_key key;
};

struct hydra_token {
    char *text; /* the holder's to free; fit for a header */
    int64_t life_ms;
};

/* A new string. The secret follows from the seed, so that it survives a restart unstored. */
char *hydra_derive_secret(struct span seed);

/* Appends the path, below the admin URL, at which the client is looked up. */
void hydra_add_client_path(struct buf *out, const struct hydra_client *client);

/* The body that registers the client. `now` is in ISO 8601. */
json_t *hydra_registration_new(const struct hydra_client *client, const char *now);

/*
 * Given the client as Hydra has it, the body that lets it get its token: all that was there, with
 * any scope or grant that is missing, and the secret in the form. NULL if nothing needs to change.
 */
json_t *hydra_update_new(const struct hydra_client *client, const json_t *registered);

/* Appends the form that asks for a token. */
void hydra_add_token_request(struct buf *out, const struct hydra_client *client);

/* Reads the reply to that form. The error quotes at most the OAuth error code. */
bool hydra_read_token(int status, struct span body, struct hydra_token *token, struct error *error);

#endif
