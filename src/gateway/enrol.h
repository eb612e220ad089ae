/*
 * Gives the gateway its identity at start, from Bindu's variables (docs/gateway/security.md), and
 * makes it known to Hydra.
 *
 * If Hydra knows the client, but it lacks a scope, the grant `client_credentials` or the method
 * `client_secret_post`, it is updated with those and its secret. Its other scopes, grants and
 * metadata stay.
 */
#ifndef GATEWAY_ENROL_H
#define GATEWAY_ENROL_H

#include "src/net/loop.h"
#include "src/net/tls.h"
#include "src/plan/agent/identity.h"

#define ENROL_PROBE_TIMEOUT_MS 3000

/*
 * Returns the identity, which has no key if no variable is set; or NULL if the gateway must not
 * start. A Hydra that is down is only a warning in the log. This runs the loop while it waits for
 * Hydra, so call it before anything else is on the loop. `tls` may be NULL.
 */
struct identity *enrol(struct loop *loop, struct tls_files *tls, struct error *error);

/*
 * Sets did_signing_enabled and hydra_integrated in `runtime`, and gateway_did, gateway_id and
 * author in `application`: two objects of /health. Keys that are already there keep their place.
 */
void enrol_describe(const struct identity *identity, json_t *runtime, json_t *application);

#endif
