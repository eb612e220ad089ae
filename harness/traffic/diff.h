/* Where two lists of lines or words differ. Time is their length times the size of the difference.
 */
#ifndef TRAFFIC_DIFF_H
#define TRAFFIC_DIFF_H

#include "src/base/buf.h"

/* If more must be removed or added, all between the common start and end counts as replaced. */
#define DIFF_MAX_DISTANCE 2000

/* Spans of a text, which must outlive them. The caller frees `items`. */
struct pieces {
    struct span *items;
    size_t count;
};

void pieces_add(struct pieces *pieces, struct span piece);
struct pieces pieces_of_lines(struct span text);

/* The text from the start of one piece to the end of the one before `end`. */
struct span pieces_between(const struct pieces *pieces, size_t start, size_t end);

/* Pieces that were removed, and those that stand in their place. One side may be empty. */
struct hunk {
    size_t before, before_end;
    size_t after, after_end;
};

/* In order. The last is always an empty one at the end of both lists. The caller frees `items`. */
struct hunks {
    struct hunk *items;
    size_t count;
};

typedef bool diff_same(void *arg, struct span before, struct span after);

/* With no `same`, pieces must be equal. */
struct hunks diff_compare(const struct pieces *before, const struct pieces *after, diff_same *same,
                          void *arg);

/* How many lines must be removed or added to make one text of the other. */
size_t diff_distance(struct span before, struct span after, diff_same *same, void *arg);

#endif
