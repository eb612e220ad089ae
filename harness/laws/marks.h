/*
 * Following a text through a gateway. A mark is a word between tildes that ends in a digit, such as
 * ~answer7~. It reads the same in JSON, markup and SSE, so it shows where a text went even if the
 * rest of that text was escaped or harmed.
 */
#ifndef LAWS_MARKS_H
#define LAWS_MARKS_H

#include "src/base/jsonx.h"

/* The first mark in `text`, with its tildes; or the absent span. */
struct span mark_first(struct span text);

/* A tally is an object that maps each mark to how often it was seen. */
json_t *marks_tally(struct span text);
void marks_add(json_t *tally, struct span text);
json_int_t marks_count(const json_t *tally, struct span mark);

/* Whether `whole` holds `text`: as it is, or escaped as in a JSON string or in markup. */
bool marks_is_quoted(struct span whole, struct span text);

#endif
