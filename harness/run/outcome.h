/*
 * How the client of a case has ended, whatever its front: with an answer, or with a failure.
 *
 *     a driver   its standard output, and its exit status
 *     a proxy    its own answer, and how its own task or call ended
 *     a planner  the tool result that it gives its LLM. That has no status, so it is a failure if
 *                it says so in words, or if the target itself fails without asking the LLM again
 */
#ifndef RUN_OUTCOME_H
#define RUN_OUTCOME_H

#include "harness/run/step.h"

/* Holds a step whose call has ended to its `outcome` and `answer`. A `recovery` may only warn. */
bool outcome_check(struct step *step);

#endif
