/*
 * Everything that the gateway reads from its working directory: the planner's file and the sources.
 *
 * A catalog never changes once loaded, and does no I/O afterwards. It is counted, so a plan keeps
 * the one that it began with for as long as it runs. A lookup gives only the sources that
 * `permission.recipe` allows: a denied name is an unknown one, and uncovers nothing it shadows.
 */
#ifndef SOURCES_CATALOG_H
#define SOURCES_CATALOG_H

#include "src/sources/planner_file.h"
#include "src/sources/source.h"

#define CATALOG_MAX_SOURCES 20000 /* denied ones included */

struct catalog;

enum catalog_mode {
    CATALOG_AUTO, /* on if there is a live catalog, or a source that is no playbook */
    CATALOG_ON,
    CATALOG_OFF, /* only the planner's file and playbooks are read */
};

/* All zero is the default. Nothing here is kept past the call. */
struct catalog_options {
    enum catalog_mode mode;
    bool has_live_catalogs;
    size_t max_sources;             /* 0 for CATALOG_MAX_SOURCES */
    const json_t *global_dirs;      /* an array of folders that hold recipes/, skills/ or agents/ */
    const json_t *extra_extensions; /* an array of more endings for inventories: ".csv" or "csv" */
    const struct permissions *permissions; /* rules to pass besides those of the planner's file */
};

/*
 * Reads the planner's file and the sources under `folder`; none need exist. A bad planner file or
 * playbook gives NULL, with an error that names it. Any other bad file is skipped and diagnosed.
 */
struct catalog *catalog_load(const char *folder, const struct catalog_options *options,
                             struct error *error);

/* Adds a reference, and drops one. The last frees the catalog. catalog_unref accepts NULL. */
struct catalog *catalog_ref(struct catalog *catalog);
void catalog_unref(struct catalog *catalog);

const struct planner_file *catalog_planner(const struct catalog *catalog);

/* Whether both the planner's file and the options' permissions allow `name` under `key`. */
bool catalog_allows(const struct catalog *catalog, const char *key, const char *name);

/* Whether either of them denies every name under `key`. */
bool catalog_denies_all(const struct catalog *catalog, const char *key);

/* Whether the planner gets more than Bindu's has: load, delegate and slash names. */
bool catalog_sources_on(const struct catalog *catalog);

/* Whether a file has this name, permitted or not, and so shadows a remote skill. */
bool catalog_has_name(const struct catalog *catalog, struct span name);

/* The permitted source with exactly this name, or NULL. Constant time, as are those below. */
const struct source *catalog_find(const struct catalog *catalog, struct span name);

/* The next permitted source of a kind in order of name, or NULL. Start with *cursor at 0. */
const struct source *catalog_next(const struct catalog *catalog, enum source_kind kind,
                                  size_t *cursor);

/* The permitted sources of all kinds in the order found, from 0. NULL past the last. */
const struct source *catalog_at(const struct catalog *catalog, size_t index);

/* Likewise the denied ones. They are for the operator's eyes, and never for a plan. */
const struct source *catalog_denied_at(const struct catalog *catalog, size_t index);

/* How many sources of a kind are permitted. */
size_t catalog_count(const struct catalog *catalog, enum source_kind kind);

/* What was skipped (level "error") or repaired ("warning"): [{path, code, level, message}]. */
const json_t *catalog_diagnostics(const struct catalog *catalog);

#endif
