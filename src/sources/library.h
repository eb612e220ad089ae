/*
 * Everything that the gateway reads from its working directory: the planner's file and the sources.
 *
 * A library never changes once loaded, and does no I/O afterwards. It is counted, so a plan keeps
 * the one that it began with for as long as it runs. A lookup gives only the sources that
 * `permission.recipe` allows: a denied name is an unknown one, and uncovers nothing it shadows.
 */
#ifndef SOURCES_LIBRARY_H
#define SOURCES_LIBRARY_H

#include "src/sources/planner_file.h"
#include "src/sources/source.h"

#define LIBRARY_MAX_SOURCES 20000 /* denied ones included */

struct library;

enum library_mode {
    LIBRARY_AUTO, /* on if there is a live catalog, or a source that is no playbook */
    LIBRARY_ON,
    LIBRARY_OFF, /* only the planner's file and playbooks are read */
};

/* All zero is the default. Nothing here is kept past the call. */
struct library_options {
    enum library_mode mode;
    bool has_live_catalogs;
    size_t max_sources;             /* 0 for LIBRARY_MAX_SOURCES */
    const json_t *global_dirs;      /* an array of folders that hold recipes/, skills/ or agents/ */
    const json_t *extra_extensions; /* an array of more endings for inventories: ".csv" or "csv" */
    const struct permissions *permissions; /* rules to pass besides those of the planner's file */
};

/*
 * Reads the planner's file and the sources under `folder`; none need exist. A bad planner file or
 * playbook gives NULL, with an error that names it. Any other bad file is skipped and diagnosed.
 */
struct library *library_load(const char *folder, const struct library_options *options,
                             struct error *error);

/* Adds a reference, and drops one. The last frees the library. library_unref accepts NULL. */
struct library *library_ref(struct library *library);
void library_unref(struct library *library);

const struct planner_file *library_planner(const struct library *library);

/* Whether both the planner's file and the options' permissions allow `name` under `key`. */
bool library_allows(const struct library *library, const char *key, const char *name);

/* Whether either of them denies every name under `key`. */
bool library_denies_all(const struct library *library, const char *key);

/* Whether the planner gets more than Bindu's has: load, delegate and slash names. */
bool library_sources_on(const struct library *library);

/* Whether a file has this name, permitted or not, and so shadows a remote skill. */
bool library_has_name(const struct library *library, struct span name);

/* The permitted source with exactly this name, or NULL. Constant time, as are those below. */
const struct source *library_find(const struct library *library, struct span name);

/* The next permitted source of a kind in order of name, or NULL. Start with *cursor at 0. */
const struct source *library_next(const struct library *library, enum source_kind kind,
                                  size_t *cursor);

/* The permitted sources of all kinds in the order found, from 0. NULL past the last. */
const struct source *library_at(const struct library *library, size_t index);

/* Likewise the denied ones. They are for the operator's eyes, and never for a plan. */
const struct source *library_denied_at(const struct library *library, size_t index);

/* How many sources of a kind are permitted. */
size_t library_count(const struct library *library, enum source_kind kind);

/* What was skipped (level "error") or repaired ("warning"): [{path, code, level, message}]. */
const json_t *library_diagnostics(const struct library *library);

#endif
