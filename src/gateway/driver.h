/*
 * Runs plans: feeds each planner what happens, and performs the actions that it yields.
 *
 *     driver -> run -> request, library reference, planner, stream, trace, effects -> calls, timers
 *
 * Each owns what stands to its right, and nothing calls back once it is freed.
 */
#ifndef GATEWAY_DRIVER_H
#define GATEWAY_DRIVER_H

#include "src/gateway/config.h"
#include "src/gateway/idempotency.h"
#include "src/net/http_server.h"

struct driver;
struct live;

/* `config` must outlive the driver. */
struct driver *driver_new(struct loop *loop, const struct config *config);

/* Interrupts what still runs, and drops the cancels that are on their way. */
void driver_free(struct driver *driver);

/*
 * Takes `exchange` and `request`, and streams the plan. `key` must not be among driver_keys. The
 * plan holds a reference to `catalog`.
 */
void driver_start(struct driver *driver, struct http_exchange *exchange,
                  struct plan_request *request, const struct idempotency_key *key,
                  struct library *library);

/* Ends every stream with an `error` that gives `reason`, and cancels the tasks of its plan. */
void driver_interrupt(struct driver *driver, const char *reason);

/* The live catalogs that its plans share. */
struct live *driver_live(struct driver *driver);

/* The keys of the plans that run, and of those that must not run again yet. */
struct idempotency *driver_keys(struct driver *driver);

size_t driver_plan_count(const struct driver *driver);

/* Whether any call is open. With no plan running, those are last cancels and forwarded events. */
bool driver_is_calling(const struct driver *driver);

#endif
