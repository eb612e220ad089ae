/*
 * Changes a few bytes of a recorded body and leaves the rest exactly as it was, which parsing it
 * and writing it again would not.
 */
#ifndef MOCKS_FIXTURE_EDIT_H
#define MOCKS_FIXTURE_EDIT_H

#include "mocks/fixture.h"

/* Walks the members of every JSON object in a body, or in the events of a stream, in one pass. */
struct member_walk {
    struct span rest; /* the caller sets this to the body, and the other fields to 0 */
    size_t depth;     /* 1 for a member of an outermost object */
    struct span key;  /* as written, without its quotes */
};

/* Finds the next member. `rest` then starts at its value. */
bool member_walk_next(struct member_walk *walk);

/* Consumes the member's value, with all that is inside it, and returns it as written. */
struct span member_walk_take_value(struct member_walk *walk);

struct edit {
    struct span part;
    char *replacement;
};

/* Changes to one text. `struct edits edits = {0}` is empty. */
struct edits {
    struct edit *items;
    size_t count;
};

void edits_release(struct edits *edits);

/* `part` points into the text. `replacement` is copied, and holds no NUL. */
void edits_add(struct edits *edits, struct span part, struct span replacement);

/*
 * Puts them in order. Parts that overlap become one, with the replacement of the first and longest;
 * or, if two are the same, with the shorter replacement.
 */
void edits_settle(struct edits *edits);

/* Appends `text` as edited. The edits must be in order, and must not overlap. */
void edits_apply(const struct edits *edits, struct span text, struct buf *out);

/*
 * The same for a response, whose body and chunks are added to *out. Boundaries stay between the
 * same bytes; one inside a part moves to the end of its replacement.
 */
void edits_apply_to_response(const struct edits *edits, const struct fixture_response *response,
                             struct fixture_response *out);

#endif
