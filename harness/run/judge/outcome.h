/*
 * How the client of a case has ended, whatever its front: with an answer, or with a failure.
 *
 *     a driver   its standard output, and its exit status
 *     a proxy    its own answer, and how its own task or call ended
 *     a planner  the tool result that it gives its LLM. That is a failure if it is marked as one or
 *                says so (wording.h), or if the target itself fails without asking the LLM again
 */
#ifndef RUN_JUDGE_OUTCOME_H
#define RUN_JUDGE_OUTCOME_H

#include "harness/run/step.h"

/* Holds a step whose call has ended to its `outcome` and `answer`. What cannot be told warns. */
bool outcome_check(struct step *step);

#endif
