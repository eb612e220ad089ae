/* A set of byte strings, and a search for all of them in one pass over a text. */
#ifndef RECORD_SECRETS_H
#define RECORD_SECRETS_H

#include "mocks/fixture_edit.h"

struct secrets;

struct secrets *secrets_new(void);
void secrets_free(struct secrets *secrets);

/* Ignores a value that is shorter than REDACT_MIN_QUOTED_BYTES. */
void secrets_add(struct secrets *secrets, struct span value);

/* Adds each place in `text` that holds one. Where several start together, the longest counts. */
void secrets_find(const struct secrets *secrets, struct span text, struct edits *found);

#endif
