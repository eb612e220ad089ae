/* Fails a step for a message or a tool call that a real peer would refuse, unless it expects that.
 */
#ifndef RUN_JUDGE_VALIDITY_H
#define RUN_JUDGE_VALIDITY_H

#include "harness/run/step.h"

/* Returns false if it has failed the trial. The steps of a `meanwhile` are judged with their
 * parent. */
bool validity_check(struct step *step);

#endif
