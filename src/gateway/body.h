/*
 * What parsing a body will cost, known before it is parsed. A JSON value takes up to a hundred
 * times its text in memory, so a limit on bytes alone is not enough.
 */
#ifndef GATEWAY_BODY_H
#define GATEWAY_BODY_H

#include "src/base/span.h"

/*
 * The values in JSON text, at every depth; keys are not values. For other text, at least as many
 * as a parser makes before it gives up. It allocates nothing.
 */
size_t body_count_values(struct span body);

#endif
