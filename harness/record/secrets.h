/*
 * A set of byte strings, and a search for all of them in one pass over a text. One is found as it
 * is, and with any of its bytes percent-encoded or escaped as JSON does it.
 */
#ifndef RECORD_SECRETS_H
#define RECORD_SECRETS_H

#include "mocks/fixture_edit.h"

struct secrets;

struct secrets *secrets_new(size_t min_bytes);
void secrets_free(struct secrets *secrets);

/* Ignores a value that is shorter than `min_bytes`. */
void secrets_add(struct secrets *secrets, struct span value);

/* Adds each place in `text` that holds one. Where several start together, the longest counts. */
void secrets_find(const struct secrets *secrets, struct span text, struct edits *found);

/* Appends `text` with `replacement` in each of those places. */
void secrets_hide(const struct secrets *secrets, struct span text, const char *replacement,
                  struct buf *out);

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
