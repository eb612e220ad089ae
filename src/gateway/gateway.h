/* The HTTP face of the gateway: its routes, and who may use them. */
#ifndef GATEWAY_GATEWAY_H
#define GATEWAY_GATEWAY_H

#include "src/gateway/config.h"
#include "src/net/loop.h"

#define GATEWAY_STOP_GRACE_MS 2000 /* for the last cancels to reach their agents */

struct gateway;

/* Starts listening, or returns NULL. `config` must outlive it; `catalog` gains a reference. */
struct gateway *gateway_new(struct loop *loop, const struct config *config, struct catalog *catalog,
                            struct error *error);
void gateway_free(struct gateway *gateway);

/* Valid until gateway_stop. */
int gateway_port(const struct gateway *gateway);

/*
 * Stops listening, ends open streams with an `error`, cancels their agents' tasks, and then stops
 * the loop. A second call stops it without waiting for the cancels.
 */
void gateway_stop(struct gateway *gateway);

#endif
