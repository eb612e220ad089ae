/* A trial's agents and services. */
#ifndef RUN_SCENARIO_MOCKS_H
#define RUN_SCENARIO_MOCKS_H

#include "harness/run/trial.h"

/* Starts its own in order, services first, and adds them to the captures; or fails the trial. */
bool scenario_mocks_start(struct trial *trial);
void scenario_mocks_release(struct trial *trial);

/* A standing mock of which the scenario changes more than the script needs a target of its own. */
bool scenario_mocks_add_to_setup(struct trial *trial);

/* Gives the testbed's standing mocks their scripts, and adds them to the captures. */
bool scenario_mocks_join_standing(struct trial *trial);

/* Whether it is a standing agent to which neither the scenario nor assay.yaml gives replies. */
bool scenario_mocks_lacks_script(const struct trial *trial, const struct front_agent *agent);

/* A new object, for a transcript: each address and token of this run, to what stands for it. */
json_t *scenario_mocks_aliases(const struct trial *trial);

#endif
