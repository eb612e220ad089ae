/* How a scenario's values are merged, spelt as text, and taken as flags and paths. */
#ifndef SCENARIO_VALUES_H
#define SCENARIO_VALUES_H

#include "src/base/yamlx.h"

/* Merges the members of `patch`, which may be NULL, at every depth. A null removes one. */
void values_merge(json_t *target, const json_t *patch);

/* Appends a string as it is, and any other value as JSON. */
void values_add_as_text(struct buf *out, const json_t *value);

/* Whether `key` of `map` is there and true. */
bool values_flag(const struct yamlx *map, const char *key);

/* Whether a path is relative and has no ".." in it. */
bool values_path_stays_inside(const char *path);

#endif
