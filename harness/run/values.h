/* Small things that the runner does with a scenario's values. */
#ifndef RUN_VALUES_H
#define RUN_VALUES_H

#include "src/base/yamlx.h"

/* Merges the members of `patch`, which may be NULL, at every depth. A null removes one. */
void values_merge(json_t *target, const json_t *patch);

/* Appends a string as it is, and any other value as JSON. */
void values_add_as_text(struct buf *out, const json_t *value);

/* Like jsonx_get, but a key may hold dots, as "task.finished" does. The longest key wins. */
const json_t *values_follow(const json_t *root, struct span path);

/* Whether `key` of `map` is there and true. */
bool values_flag(const struct yamlx *map, const char *key);

/* Whether a path is relative and has no ".." in it. */
bool values_path_stays_inside(const char *path);

/* The last `count` lines of `text`, without the final line end. */
struct span values_last_lines(struct span text, size_t count);

#endif
