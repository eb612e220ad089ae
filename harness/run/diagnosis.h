/* Tells the owner of a target what its failed scenario most likely comes from, and what to change.
 */
#ifndef RUN_DIAGNOSIS_H
#define RUN_DIAGNOSIS_H

#include "harness/run/trial.h"

/* For a trial that has failed against a target of assay.yaml, before its last step is freed. */
void diagnosis_add(struct trial *trial);

#endif
