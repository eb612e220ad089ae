/* Many of workload.h's plans against one gateway, a fixed number at a time, each of them checked.
 */
#ifndef LOAD_BATCH_H
#define LOAD_BATCH_H

#include "harness/target/target.h"

#define BATCH_PLAN_TIMEOUT_MS 60000

struct batch {
    const struct target *gateway; /* ready, and its LLM answers with workload_pick_reply */
    const char *agent_url;
    size_t at_once;

    /* These add up from one run to the next. */
    size_t started, broken;
    struct error first_flaw; /* set if any is broken */
};

/* Runs the gateway's loop until `count` more plans have ended. */
void batch_run(struct batch *batch, size_t count);

#endif
