/*
 * Takes scenarios from the schedule one at a time, and gives each the target that it needs.
 *
 * A target stays alive while any of its trials listens for late traffic (late.h). A worker that
 * needs another gateway meanwhile hands its place to a new worker, and stays with the old one. Any
 * other program may be unable to run twice at once, so its worker waits.
 * A worker frees itself when it has nothing left.
 */
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include "harness/run/crew.h"

/* A worker stops the loop when it has changed something that the others or the run wait for. */
struct worker *worker_start(struct crew *crew);

/* As worker_start, but prefers one that is only listening to a target that is slow to start. */
void worker_enlist(struct crew *crew);

/* Makes each look at the crew's state again. */
void workers_wake(struct crew *crew);
void workers_free(struct crew *crew);

#endif
