/* Small operations on the JSON that specs are made of. */
#ifndef MOCKS_LOOSE_H
#define MOCKS_LOOSE_H

#include "src/base/jsonx.h"

/* A value that may be written as text or as a number, as a new C string. NULL gives NULL. */
char *loose_text(const json_t *value);

/* Merges the object `patch` into `target` as RFC 7396 does: null removes a member. */
void loose_merge(json_t *target, const json_t *patch);

#endif
