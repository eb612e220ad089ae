/* What changed between two texts, line by line, for a person to read. */
#ifndef RECORD_DIFF_H
#define RECORD_DIFF_H

#include "src/base/buf.h"

#define DIFF_CONTEXT_LINES 2
#define DIFF_MAX_SHOWN_LINES 60
#define DIFF_MAX_SHOWN_BYTES 160 /* of one line; a longer one is shown around its change */

/* Past this product of the changed stretches' line counts, they count as wholly replaced. */
#define DIFF_MAX_CELLS (4 * 1024 * 1024)

/* How many lines must be removed or added to make one text of the other. */
size_t diff_distance(struct span before, struct span after);

/*
 * Appends the changed lines, marked "- " and "+ ", with their neighbours. Each stretch is headed
 * by "@@ " and the last line up to it that is not indented, which says where it is.
 */
void diff_write(struct buf *out, struct span before, struct span after);

#endif
