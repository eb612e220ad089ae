/* The JSON Canonicalization Scheme, RFC 8785. */
#ifndef CHECK_RULES_CARD_CANONICAL_H
#define CHECK_RULES_CARD_CANONICAL_H

#include "src/base/jsonx.h"

/* Appends `value` with no spaces, keys in the order of UTF-16, and numbers as ECMAScript's. */
void canonical_write(struct buf *out, const json_t *value);

#endif
