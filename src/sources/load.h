/*
 * The `load` tool. Without a source it lists the shelf; with one it gives the body and the names of
 * its files; with a file too it gives a page of that file. Nothing that a source says can close the
 * tag that holds it.
 */
#ifndef SOURCES_LOAD_H
#define SOURCES_LOAD_H

#include "src/sources/bundle_file.h"
#include "src/sources/shelf.h"

#define LOAD_TOOL "load"
#define LOAD_MAX_LISTED_FILES 50
#define LOAD_MAX_OFFERED_FILES 10 /* in the error for an unknown file */
#define LOAD_MAX_PAGE_BYTES ((size_t)64 * 1024)

/* `struct load_result result = {0}` is empty. */
struct load_result {
    struct buf text;             /* for the model: the content, or why there is none */
    struct buf title;            /* for the frame; empty on failure */
    const struct source *remote; /* if set, `text` is empty: the caller fetches this one's body */
};

void load_result_release(struct load_result *result);

/* Appends the tool's description. */
void load_add_description(const struct shelf *shelf, struct buf *out);

/* A new JSON Schema of the tool's arguments. */
json_t *load_parameters(void);

/* Runs the tool on its arguments, which may be any JSON value. False if it is a tool error. */
bool load_run(struct shelf *shelf, const json_t *arguments, bundle_file_reader *read,
              struct load_result *result);

/*
 * Tier 2 of a source that has been found already, as for a slash name or a child's prompt, and
 * makes it active. `parameters` is an object or NULL, and only a bad value in it can fail.
 */
bool load_source(struct shelf *shelf, const struct source *source, const json_t *parameters,
                 struct load_result *result);

#endif
