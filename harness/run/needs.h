/* What a scenario needs of a gateway beyond HTTP, and so cannot have of one that runs already. */
#ifndef RUN_NEEDS_H
#define RUN_NEEDS_H

#include "harness/scenario/scenario.h"

/* The first such need, to follow "needs ": "its own files". NULL if there is none. */
const char *needs_own_gateway(const struct scenario *scenario, bool has_standing_mocks);

/* Whether a step counts what the mocks get; and whether a scenario may listen for late traffic. */
bool needs_counts(const struct yamlx *step);
bool needs_to_listen(const struct scenario *scenario);

/* Whether a step signals the gateway, changes its files or reads its log. */
bool needs_its_process(const struct scenario *scenario);

#endif
