/*
 * Everything that the gateway reads from its working directory: the planner's file and the sources.
 *
 * A catalog never changes once loaded, and does no I/O afterwards. It is counted, so a plan keeps
 * the one that it began with for as long as it runs. Sources are reached only through catalog_find
 * and catalog_next, which apply the planner's permissions: a denied name is an unknown one.
 */
#ifndef SOURCES_CATALOG_H
#define SOURCES_CATALOG_H

#include "src/sources/planner_file.h"
#include "src/sources/source.h"

struct catalog;

/*
 * Reads agents/ and recipes/, in `folder` and in its gateway/. None of them need exist.
 * Returns NULL with an error that names the file at fault.
 */
struct catalog *catalog_load(const char *folder, struct error *error);

/* The same, but a source must be permitted by `more` as well as by the planner's file. */
struct catalog *catalog_load_within(const char *folder, const struct permissions *more,
                                    struct error *error);

/* Adds a reference, and drops one. The last frees the catalog. catalog_unref accepts NULL. */
struct catalog *catalog_ref(struct catalog *catalog);
void catalog_unref(struct catalog *catalog);

const struct planner_file *catalog_planner(const struct catalog *catalog);

/* The permitted source with exactly this name, or NULL. */
const struct source *catalog_find(const struct catalog *catalog, struct span name);

/* The next permitted source of a kind in order of name, or NULL. Start with *cursor at 0. */
const struct source *catalog_next(const struct catalog *catalog, enum source_kind kind,
                                  size_t *cursor);

/* How many sources of a kind are permitted. */
size_t catalog_count(const struct catalog *catalog, enum source_kind kind);

/* What loaded only after a repair: an array of {path, code, level, message}. */
const json_t *catalog_diagnostics(const struct catalog *catalog);

#endif
