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

/* A stretch of a text, as offsets. `opens` is false if it continues the secret of the one before.
 */
struct secret_piece {
    size_t start, end;
    bool opens;
};

/*
 * Finds those that a stream spells out over several events: it joins the strings of all members
 * named `key`, and searches that. Returns a new list, in order.
 */
struct secret_piece *secrets_find_in_pieces(const struct secrets *secrets, struct span stream,
                                            const char *key, size_t *count);

#endif
