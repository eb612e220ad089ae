/*
 * What parsing JSON text will cost, known before it is parsed. A JSON value takes up to a hundred
 * times its text in memory, so a limit on bytes alone is not enough.
 */
#ifndef BASE_JSONX_COUNT_H
#define BASE_JSONX_COUNT_H

#include "src/base/error.h"
#include "src/base/span.h"

/*
 * The values in JSON text, at every depth; keys are not values. For other text, at least as many
 * as a parser makes before it gives up. It allocates nothing.
 */
size_t jsonx_count_values(struct span text);

/* Whether there are at most `max_values`. Short text is not even counted. */
bool jsonx_count_fits(struct span text, size_t max_values, struct error *error);

#endif
