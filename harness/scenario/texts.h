/* A scenario's `texts`: long ones, described and not spelt out. Each becomes a capture. */
#ifndef SCENARIO_TEXTS_H
#define SCENARIO_TEXTS_H

#include "src/base/shape.h"

#define TEXTS_MAX_CHARS (64 * 1024 * 1024) /* of all of them */

extern const struct shape texts_shape;

/* `texts` fits that shape, or is NULL. */
void texts_add_to_captures(const struct yamlx *texts, json_t *captures);

/* Appends `fill`, which is not empty, over and over, to `chars` code points. */
void texts_add_fill(struct buf *out, struct span fill, size_t chars);

#endif
