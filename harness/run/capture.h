/* A step's `capture`: values of its outcome that later steps may use. */
#ifndef RUN_CAPTURE_H
#define RUN_CAPTURE_H

#include "harness/run/step.h"

/* Adds them to the trial's captures; or fails the trial. */
bool capture_take(struct step *step);

#endif
