/* The trials of one worker whose steps are over, and which listen for late traffic (late.h). */
#ifndef RUN_LATE_LISTENERS_H
#define RUN_LATE_LISTENERS_H

#include "harness/run/crew.h"

struct listener;

/* `struct listeners listeners = {crew}` has none. */
struct listeners {
    struct crew *crew;
    struct listener *list;
    size_t count;
};

void listeners_release(struct listeners *listeners);

/* Takes the trial, unless it has nothing to listen for. */
bool listeners_add(struct listeners *listeners, struct trial *trial);

/* Concludes those that are done. `is_busy`: a later trial is running on their target. */
void listeners_tend(struct listeners *listeners, bool is_busy);

/* Takes the mocks from them, for the next trial. One that only kept a journal is then done. */
void listeners_make_way(struct listeners *listeners);

/* Their testbed is about to go. */
void listeners_lose_target(struct listeners *listeners);

#endif
