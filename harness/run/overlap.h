/*
 * Sees that calls which were open together in a recording still are. The reply that would end one
 * is held until the others have come. A gateway that now makes them one after another then sends
 * nothing, and after OVERLAP_WAIT_MS of that the replies go.
 */
#ifndef RUN_OVERLAP_H
#define RUN_OVERLAP_H

#include "harness/snapshot/compare.h"

#define OVERLAP_WAIT_MS 5000

struct overlaps;
struct step;

/* Both must outlive it. */
struct overlaps *overlaps_new(struct step *step, struct snapshots *recorded);
void overlaps_free(struct overlaps *overlaps);

/* Whether the call of a recorded snapshot may end now. */
bool overlaps_let_end(struct overlaps *overlaps, const struct snapshot *recorded);

/* Says that the gateway has made another call, so the wait starts again. */
void overlaps_note_call(struct overlaps *overlaps);

/* Offers a change for each overlap that is lost, and takes it out of the snapshots if it is
 * accepted.
 */
void overlaps_compare(struct overlaps *overlaps, struct comparison *comparison);

#endif
