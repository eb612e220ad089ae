/* Small operations on the JSON that specs, scenarios and requests are made of. */
#ifndef MOCKS_LOOSE_H
#define MOCKS_LOOSE_H

#include "src/base/jsonx.h"

/* Appends a string as it is, and any other value as JSON. */
void loose_add_text(struct buf *out, const json_t *value);

/* A value that may be written as text or as a number, as a new C string. NULL gives NULL. */
char *loose_text(const json_t *value);

/* Merges the members of `patch`, which may be NULL, at every depth. A null removes one. */
void loose_merge(json_t *target, const json_t *patch);

/* Roughly the memory that a value holds: its strings and keys, and this much for each value. */
#define LOOSE_VALUE_BYTES 128
size_t loose_weight(const json_t *value);

#endif
