/* What the workers of a run share, and the way from their verdicts to the run's owner. */
#ifndef RUN_CREW_H
#define RUN_CREW_H

#include <sys/queue.h>

#include "harness/run/parking.h"
#include "harness/run/run.h"
#include "harness/run/schedule.h"

struct doubts;
struct inquiry;
struct worker;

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

/* Whether a failure has ended the run. */
bool crew_is_cut_short(const struct crew *crew);

/* Applies the profile to a scenario's result of this round, and reports it. */
void crew_report(struct crew *crew, struct result *result);

/* Frees a trial that is over. Its verdict is reported, or goes to the inquiry or the doubts. */
void crew_conclude(struct crew *crew, struct trial *trial, size_t round);

/* Reports a target that has ended badly. `served` lists the scenarios that it ran. */
void crew_judge_exit(struct crew *crew, const struct target *target, struct span served);

#endif
