/*
 * What one plan knows of the live catalogs: the two indexes, as they stood when it began.
 *
 * A plan speaks no MCP. It makes calls to PLAN_PEER_CATALOG, which the driver answers from the
 * cache that all plans share (cache.h), so a fetch goes on when a plan stops waiting for it.
 *
 * NULL holds no indexes, and may be given to any function but the two that start a load.
 */
#ifndef PLAN_LIVE_INDEXES_H
#define PLAN_LIVE_INDEXES_H

#include "src/plan/io.h"
#include "src/sources/source.h"

struct live_load;
struct live_indexes;
struct shelf;

/* Asks for both indexes. on_ready comes once, when both are settled or `wait_ms` have passed. */
struct live_indexes *live_indexes_open(struct io *io, int64_t wait_ms, void (*on_ready)(void *arg),
                                       void *arg);
void live_indexes_free(struct live_indexes *indexes);

/* The remote skills, for the shelf: in the server's order, and owned by the indexes. */
const struct source *const *live_indexes_skills(const struct live_indexes *indexes, size_t *count);

/*
 * Append the prompt's sections, with no newline at either end; or nothing. `shelf` decides what is
 * permitted and what is shadowed.
 */
void live_indexes_add_skills(struct buf *out, const struct live_indexes *indexes,
                             const struct shelf *shelf);
void live_indexes_add_automations(struct buf *out, const struct live_indexes *indexes,
                                  const struct shelf *shelf);

/* Whether `name`, as the `source` of a load, asks for the automations again. */
bool live_indexes_names_automations(const struct live_indexes *indexes, struct span name);

/* Gets the text for the LLM; or, if that is absent, why the load failed. It may free the load. */
typedef void live_load_done(void *arg, struct span text, const char *error);

/* Reads the body of one of live_indexes_skills, and wraps it as remote content. */
struct live_load *live_load_skill(const struct live_indexes *indexes, const struct source *skill,
                                  live_load_done *on_done, void *arg);

/* Reads the automations past the cache. `shelf` must outlive the load. */
struct live_load *live_load_automations(const struct live_indexes *indexes,
                                        const struct shelf *shelf, live_load_done *on_done,
                                        void *arg);

/* Needed after on_done too. Before it, cancels the load. */
void live_load_free(struct live_load *load);

#endif
