/* The clients of the plans with faults. Each lane takes one plan after another to its end. */
#ifndef LOAD_SOAK_LANES_H
#define LOAD_SOAK_LANES_H

#include "harness/load/soak/agent.h"

struct traffic {
    struct ledger *ledger;
    struct mock_agent *agents[2]; /* by a fate's speaks_0_3 */
    size_t requests;              /* sent so far: a plan that pays makes two */
};

/*
 * Runs the plans from `first` up to `end`, and closes their connections. Returns once the gateway
 * has logged the end of each; or false, with the rig failed.
 */
bool lanes_run(struct traffic *traffic, size_t first, size_t end, size_t at_once);

#endif
