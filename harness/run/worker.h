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

#include <sys/queue.h>

#include "harness/run/parking.h"
#include "harness/run/run.h"
#include "harness/run/schedule.h"

struct doubts;
struct inquiry;
struct worker;

/* What the workers of a run share. */
struct crew {
    const struct run_options *options;
    struct target_launch launch;
    struct schedule schedule;
    struct inquiry *inquiry;
    struct doubts *doubts;
    LIST_HEAD(, worker) workers;
    size_t working;                  /* those of them that may still take a scenario */
    size_t listening, max_listening; /* trials */
    size_t jobs, left; /* the most workers that may be; and the scenarios that wait for one */
    size_t trials_timed;
    uint64_t trials_ms;
    struct parking *parking;
    size_t bad_exits;   /* so far, to number their results */
    bool proven;        /* the command has once led to a target that was ready */
    json_t *failed;     /* its keys are the ids of the results that have failed */
    size_t round;       /* from 1 */
    bool is_shrinking;  /* the schedule holds smaller forms of sessions that have failed */
    bool is_retrying;   /* it holds scenarios that are in doubt, each of which runs by itself */
    bool is_impatient;  /* a second signal has come */
    struct run_end end; /* any other outcome than RUN_FINISHED makes workers drop their work */
};

/* A worker stops the loop when it has changed something that the others or the run wait for. */
struct worker *worker_start(struct crew *crew);

/* As worker_start, but prefers one that is only listening to a target that is slow to start. */
void worker_enlist(struct crew *crew);

/* Applies the profile to a scenario's result of this round, and reports it. */
void crew_report(struct crew *crew, struct result *result);

/* Makes each look at the crew's state again. */
void workers_wake(struct crew *crew);
void workers_free(struct crew *crew);

#endif
