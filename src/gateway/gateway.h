/* The life of the gateway: it listens, reloads and stops. Requests go to routes.h. */
#ifndef GATEWAY_GATEWAY_H
#define GATEWAY_GATEWAY_H

#include "src/gateway/config.h"
#include "src/net/loop.h"

#define GATEWAY_STOP_GRACE_MS 2000 /* for the last frames, cancels and events to arrive */

struct gateway;

/* Starts listening, or returns NULL. `config` must outlive it; `catalog` gains a reference. */
struct gateway *gateway_new(struct loop *loop, const struct config *config, struct library *library,
                            struct error *error);
void gateway_free(struct gateway *gateway);

int gateway_port(const struct gateway *gateway);

/* Reads the library again, for the plans to come. Those that run keep the one they began with. */
void gateway_reload(struct gateway *gateway);

/*
 * The first call refuses new plans, and gives those that run config->drain_ms to finish. Then, or
 * at a second call, their streams end with an `error` and their tasks are cancelled. The loop stops
 * once the last bytes are out, the grace is over, or there is a third call.
 */
void gateway_stop(struct gateway *gateway);

#endif
