/* Takes scenarios from the schedule one at a time, and gives each the gateway that it needs. */
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include "harness/run/gateway.h"
#include "harness/run/run.h"
#include "harness/run/schedule.h"

struct worker;

/* What the workers of a run share. */
struct crew {
    const struct run_options *options;
    struct gateway_launch launch;
    struct schedule schedule;
    size_t working;     /* the last worker to finish stops the loop */
    size_t bad_exits;   /* so far, to number their results */
    bool proven;        /* the command has once led to a gateway that was ready */
    json_t *failed;     /* its keys are the ids of the results that have failed */
    size_t round;       /* from 1 */
    bool is_impatient;  /* a second signal has come */
    struct run_end end; /* any other outcome than RUN_FINISHED makes workers drop their work */
};

struct worker *worker_start(struct crew *crew);

/* Makes it look at the crew's state again. */
void worker_wake(struct worker *worker);
void worker_free(struct worker *worker);

#endif
