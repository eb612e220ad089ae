#ifndef RUN_JUDGE_REFUSAL_H
#define RUN_JUDGE_REFUSAL_H

#include "harness/run/trial.h"

/* Judges a trial whose target was never ready. It passes only as `refuses_to_start` has it. */
void refusal_judge(struct trial *trial, const struct target *target);

#endif
