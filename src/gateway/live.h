/* Runs the live catalogs' cache (src/plan/live/cache.h) on the loop, and logs its failures. */
#ifndef GATEWAY_LIVE_H
#define GATEWAY_LIVE_H

#include "src/gateway/outbound.h"
#include "src/plan/live/cache.h"

struct live;

/* The arguments must outlive it. `connections` is config->catalogs. */
struct live *live_new(struct loop *loop, struct outbound *outbound, const json_t *connections);

/* As live_cache_free, live_cache_read and live_cache_cancel. */
void live_free(struct live *live);
struct live_read *live_read(struct live *live, const struct plan_call *call,
                            live_fetch_done *on_done, void *arg);
void live_cancel(struct live *live, struct live_read *read);

#endif
