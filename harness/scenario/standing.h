/*
 * The standing mocks of assay.yaml, as a scenario sees them. They are copied into its tree before
 * that is validated, so everything else finds them among the scenario's own.
 */
#ifndef SCENARIO_STANDING_H
#define SCENARIO_STANDING_H

#include "src/base/yamlx.h"

/*
 * Gives a scenario each agent and service of `file`, and each key that it leaves out of one. A mock
 * to which it gives another `kind` is wholly its own. What is copied is marked `inserted`.
 */
void standing_add(struct yamlx *scenario, const struct yamlx *file);

/* Gives a map a copy of `value` under `key`, unless it has that key. It stands where the map does.
 */
void standing_supply(const struct yamlx *map, const char *key, const struct yamlx *value);

/* Whether two specs differ only in what a mock can change while it keeps its address and card. */
bool standing_differs_only_in_script(const json_t *a, const json_t *b);

#endif
