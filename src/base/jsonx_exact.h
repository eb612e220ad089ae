/*
 * JSON numbers that are passed on as they were written. A double makes 12.5 of 12.50, and another
 * number of one with twenty digits.
 *
 * jansson has no such value, so it is an object that no text can parse to: its one key is not
 * UTF-8. jsonx_write knows it. To all other code it is an object with nothing useful in it.
 */
#ifndef BASE_JSONX_EXACT_H
#define BASE_JSONX_EXACT_H

#include "src/base/jsonx.h"

/*
 * As jsonx_parse, but a number that is no plain 64-bit integer stays as it was written if it lies
 * in a member called `key`, at any depth; and anywhere else if it is too large to be held.
 */
json_t *jsonx_parse_exact(struct span text, const char *key, struct error *error);

/* The text of such a number; the absent span for any other value. */
struct span jsonx_exact_text(const json_t *value);

#endif
