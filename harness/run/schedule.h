/*
 * Decides which scenario a worker runs next, so that few targets have to be started. Scenarios
 * with the same set-up form a group, in their given order. A worker stays with its group until that
 * is used up, and then joins the one with the most scenarios left for each of its workers.
 * Early scenarios come before all that, so that their long waits overlap with the rest of the run.
 * Fillers come after it, so that they run while the others listen for late traffic.
 */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "harness/scenario/scenario.h"

struct schedule_group;

/* `struct schedule schedule = {0}` is empty. It borrows its scenarios. */
struct schedule {
    struct schedule_group **groups;
    size_t count;
    struct schedule_group *early; /* whatever their set-ups; may be NULL */
    json_t *index;                /* a set-up's hash to its group's place */
};

void schedule_release(struct schedule *schedule);
void schedule_add(struct schedule *schedule, const struct scenario *scenario);
void schedule_add_filler(struct schedule *schedule, const struct scenario *scenario);
void schedule_add_early(struct schedule *schedule, const struct scenario *scenario);

/* NULL once none is left. *group is the worker's own, NULL at first. */
const struct scenario *schedule_next(struct schedule *schedule, struct schedule_group **group);

#endif
