/* A trial's agents and services. */
#ifndef RUN_SCENARIO_MOCKS_H
#define RUN_SCENARIO_MOCKS_H

#include "harness/run/trial.h"

/* Starts them in order, services first, and adds them to the captures; or fails the trial. */
bool scenario_mocks_start(struct trial *trial);
void scenario_mocks_release(struct trial *trial);

/* A new object, for a transcript: each address and token of this run, to what stands for it. */
json_t *scenario_mocks_aliases(const struct trial *trial);

#endif
