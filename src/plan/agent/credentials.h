/*
 * The headers that tell one agent who is calling, for the requests of one call or for one card.
 *
 *     if (!credentials_check(identity, auth, &error)) ...       the call fails, with nothing sent
 *     credentials = credentials_new(io, identity, auth);
 *
 *     if (credentials_ready(credentials))                       before each send and each poll
 *         send();
 *     else
 *         credentials_fetch(credentials, on_fetched, arg);      which sends, or fails
 *
 *     credentials_add(credentials, headers, body);              in send(), and for a cancel
 *
 * Errors begin "transport: auth: " and hold no secret.
 */
#ifndef PLAN_AGENT_CREDENTIALS_H
#define PLAN_AGENT_CREDENTIALS_H

#include "src/plan/agent/identity.h"
#include "src/plan/request/request.h"

struct credentials;
struct io;

/* Whether the gateway has what `auth` needs. The other functions assume that it has. */
bool credentials_check(const struct identity *identity, const struct plan_auth *auth,
                       struct error *error);

/* Sends nothing. The arguments must outlive the result. */
struct credentials *credentials_new(struct io *io, struct identity *identity,
                                    const struct plan_auth *auth);

/* Drops a fetch that is open. May be called from `on_done`. */
void credentials_free(struct credentials *credentials);

/* False if a token must first be fetched from Hydra. */
bool credentials_ready(struct credentials *credentials);

/*
 * Fetches a token. `on_done` comes once, never from inside this call, with NULL or why it failed.
 * After NULL go straight to credentials_add: a short-lived token is usable but never "ready".
 */
void credentials_fetch(struct credentials *credentials,
                       void (*on_done)(void *arg, const char *error), void *arg);

/* Drops a fetch that is open, without `on_done`. */
void credentials_cancel(struct credentials *credentials);

/*
 * Sets the headers for a request with exactly this body in the object `headers`. It never waits: a
 * cancel, which cannot, goes with the token that the call last used.
 */
void credentials_add(const struct credentials *credentials, json_t *headers, struct span body);

/*
 * Takes a value that came from the agent, or NULL, and returns it without the token: an agent may
 * quote one that it refuses. See secrets_clean_json.
 */
json_t *credentials_redact(const struct credentials *credentials, json_t *value);

/* The agent answered 401. A token from Hydra is forgotten, so the next request gets a new one. */
void credentials_refused(struct credentials *credentials);

#endif
