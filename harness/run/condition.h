/* The conditions of `wait_for` and `leave_after`. */
#ifndef RUN_CONDITION_H
#define RUN_CONDITION_H

#include "harness/run/step.h"

/* Whether it has come true in this step. Asking for `meanwhile` is what starts those steps. */
bool condition_holds(struct step *step, const struct yamlx *condition);

#endif
