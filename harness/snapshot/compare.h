/* Pairs the snapshots of a replay with the recorded ones, and finds every change between them. */
#ifndef SNAPSHOT_COMPARE_H
#define SNAPSHOT_COMPARE_H

#include "harness/snapshot/change.h"
#include "harness/snapshot/snapshot.h"

/*
 * Gives a snapshot that has just come the free recorded one that it equals, or else the nearest.
 * Only an LLM request is sure to keep a partner that it does not equal. Returns the partner, or
 * NULL.
 */
struct snapshot *compare_pair(struct snapshots *recorded, struct snapshot *actual,
                              struct made_up *made_up);

struct comparison {
    struct change_reader reader;
    bool is_whole; /* the step got to its end, so what has not come is missing */

    /* What the change that is being offered is about. Either may be NULL. */
    const struct snapshot *recorded, *actual;
};

/* Offers each change to the reader, causes before effects, and makes those that it accepts. */
void compare_snapshots(struct comparison *comparison, struct snapshots *recorded,
                       struct snapshots *actual);

#endif
