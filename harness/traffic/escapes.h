/* Undoes one layer of escapes, and finds its way back from the plain text to the escaped one. */
#ifndef TRAFFIC_ESCAPES_H
#define TRAFFIC_ESCAPES_H

#include "mocks/fixture/edit.h"

enum escapes {
    ESCAPES_JSON, /* those of a string */
    ESCAPES_ANY,  /* those, percent signs and HTML's references, mixed as they come */
};

/* Whether `text` has a character that may start one. */
bool escapes_may_be_in(struct span text, enum escapes kind);

/* Appends the plain text. What only looks like the start of an escape stays as it is. */
void escapes_undo(struct span text, enum escapes kind, struct buf *plain);

/* Adds `edits`, which point into what escapes_undo made of `text`, to *out as edits of `text`. */
void escapes_carry_back(const struct edits *edits, struct span plain, struct span text,
                        enum escapes kind, struct edits *out);

#endif
