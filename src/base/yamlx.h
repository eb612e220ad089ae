/*
 * A YAML document as a tree that remembers where each value was written.
 *
 * Aliases and `<<` merges are expanded into copies, so the tree has no sharing. Keys are scalars
 * and unique. A scalar stays text until someone asks for its type, which follows YAML 1.2's core
 * schema as far as JSON can hold it: `no` and `0123` are strings.
 */
#ifndef BASE_YAMLX_H
#define BASE_YAMLX_H

#include "src/base/jsonx.h"

#define YAMLX_MAX_DEPTH 64
#define YAMLX_MAX_NODES 1000000                 /* with aliases expanded */
#define YAMLX_MAX_TEXT_BYTES (64 * 1024 * 1024) /* of all scalars, likewise */

enum yamlx_kind {
    YAMLX_SCALAR,
    YAMLX_LIST,
    YAMLX_MAP
};

struct yamlx {
    enum yamlx_kind kind;
    int line, column;         /* the first character, from 1; columns count code points */
    int end_line, end_column; /* just past the last */
    struct yamlx *key;        /* set if this is a value of a map */

    char *text; /* a scalar's: NUL-terminated, but may hold NULs. NULL for other kinds */
    size_t size;
    bool plain;    /* written with no quotes, block indicator or tag, so it may be a number */
    bool inserted; /* put here by a program: it is data, whatever its keys are named */

    struct yamlx **items; /* a list's items, or a map's values in order */
    size_t count;
};

/*
 * Parses one document, or returns NULL with the line and column in *error.
 * An empty document is a null scalar. The caller bounds the size.
 */
struct yamlx *yamlx_parse(struct span text, struct error *error);
struct yamlx *yamlx_copy(const struct yamlx *node);
void yamlx_free(struct yamlx *node);

/* The value under `key`. NULL if there is none, or if `map` is NULL or no map. */
const struct yamlx *yamlx_get(const struct yamlx *map, const char *key);

/* The text of the scalar under `key`, whatever its type, or NULL. */
const char *yamlx_text(const struct yamlx *map, const char *key);

/* A scalar's text; the absent span for NULL or any other kind. */
struct span yamlx_span(const struct yamlx *node);

/* The node as a new JSON value, and the type that it would have. NULL gives NULL. */
json_t *yamlx_to_json(const struct yamlx *node);
json_type yamlx_type(const struct yamlx *node);

/* A new tree with no places in it. */
struct yamlx *yamlx_from_json(const json_t *value);

/* For building trees: adds `item` to a list or, with its key set, to a map, which then owns it. */
void yamlx_append(struct yamlx *parent, struct yamlx *item);

/* Removes the value under `key`, with that key, for the caller to free. NULL as for yamlx_get. */
struct yamlx *yamlx_take(struct yamlx *map, const char *key);

#endif
