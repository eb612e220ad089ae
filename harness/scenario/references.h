/* Checks that every agent, capture, condition and file that a scenario mentions is there. */
#ifndef SCENARIO_REFERENCES_H
#define SCENARIO_REFERENCES_H

#include "harness/scenario/scenario.h"

/* The scenario's tree has passed its grammar. Reports the first mistake, with its place. */
bool references_check(const struct scenario *scenario, const struct scenario_checks *checks,
                      struct error *error);

#endif
