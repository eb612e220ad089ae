/* Values of a step's outcome, found by their paths: for later steps to use, or to be compared. */
#ifndef RUN_JUDGE_CAPTURE_H
#define RUN_JUDGE_CAPTURE_H

#include "harness/run/step.h"

/* `same` and `different`. False if the trial has failed. */
bool capture_compare(struct step *step);

/* Adds those of `capture` to the trial's captures; or fails the trial. */
bool capture_take(struct step *step);

#endif
