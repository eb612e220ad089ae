/*
 * The secrets that are known by value, and a search for all of them in one pass over a text.
 * One is found as it is, in hexadecimal, in base64 at any offset, and cut short after its first
 * half. Escapes are for the caller to undo.
 */
#ifndef TRAFFIC_SECRET_SET_H
#define TRAFFIC_SECRET_SET_H

#include "mocks/fixture/edit.h"

struct secret_set;

/* Where a value counts as the secret. In rising order; a value that is added again may rise. */
enum secret_reach {
    SECRET_IN_PLACE, /* nowhere: it is only remembered */
    SECRET_AS_WORD,  /* where it is not part of a longer word */
    SECRET_ANYWHERE,
};

struct secret_set *secret_set_new(void);
void secret_set_free(struct secret_set *set);

/* `marker` takes its place, and must outlive the set. The first that a value is given stays. */
void secret_set_add(struct secret_set *set, struct span value, enum secret_reach reach,
                    const char *marker);

/* Rises whenever the set changes. */
size_t secret_set_revision(const struct secret_set *set);

/* The marker of a value that was added with at least that reach; else NULL. */
const char *secret_set_marker(const struct secret_set *set, struct span value,
                              enum secret_reach reach);

/* Adds an edit for each place in `text` that holds one. Of two that start together, the longer. */
void secret_set_find(const struct secret_set *set, struct span text, struct edits *found);

#endif
