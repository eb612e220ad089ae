/*
 * What the gateway holds of its live catalogs, for all plans at once. It runs on an io of its own,
 * whose clock must only go forward.
 *
 * Each connection's answer for each index is kept for that index's time to live, counted from its
 * arrival, and a failure just as long. Nothing older is served. Readers share a fetch, which runs
 * to its end whether or not any of them still waits. While a connection that failed is tried again,
 * readers go on to a later one, unless those have all failed too.
 */
#ifndef PLAN_LIVE_CACHE_H
#define PLAN_LIVE_CACHE_H

#include "src/plan/live/fetch.h"

#define LIVE_CACHE_SKILLS_MS 30000
#define LIVE_CACHE_AUTOMATIONS_MS 15000
#define LIVE_CACHE_MAX_BODY_BYTES ((size_t)256 * 1024)

/* The headers that a call to PLAN_PEER_CATALOG may have. Its `url` is the resource's URI. */
#define LIVE_CACHE_FRESH "fresh"           /* with any value: fetch the index again */
#define LIVE_CACHE_CONNECTION "connection" /* a number: read a skill's body from there */

struct live_cache;
struct live_read;

/* Hears of each fetch that fails. */
typedef void live_cache_complaint(size_t connection, const char *uri, const char *error);

/* `connections` is an array of {url, headers} or NULL, and must outlive the cache. */
struct live_cache *live_cache_new(struct io *io, const json_t *connections,
                                  live_cache_complaint *complain);

/* The reads that are still open fail first, and are freed. */
void live_cache_free(struct live_cache *cache);

/*
 * Answers a call to PLAN_PEER_CATALOG. An index comes from the first connection that has a usable
 * one, as the JSON of live_index.h with `connection` added. A body comes as sent, and is not kept.
 * The read is freed just before on_done is called.
 */
struct live_read *live_cache_read(struct live_cache *cache, const struct plan_call *call,
                                  live_fetch_done *on_done, void *arg);

/* Accepts NULL. */
void live_cache_cancel(struct live_read *read);

#endif
