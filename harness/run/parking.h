/* Keeps a target that is slow to start running, from one round or run to the next. */
#ifndef RUN_PARKING_H
#define RUN_PARKING_H

#include "harness/target/testbed.h"

struct parking {
    struct loop *loop;           /* on which every run that uses it takes place */
    struct testbed *testbed;     /* ready, and at rest; or NULL */
    struct target_launch launch; /* what that has while no run does */
};

struct parking *parking_new(void);
void parking_free(struct parking *parking);

/* Takes the testbed, unless it has one. A gateway's end is judged, and a command has no start. */
bool parking_put(struct parking *parking, struct testbed *testbed);

/* The testbed with its new owner, as testbed_start would give it; or NULL. */
struct testbed *parking_take(struct parking *parking, const struct target_launch *launch,
                             loop_callback *changed, void *arg);

#endif
