/* The soak of faults: plans whose peers and clients misbehave, and what they leave behind. */
#ifndef LOAD_SOAK_FAULTS_H
#define LOAD_SOAK_FAULTS_H

#include "harness/load/soak/rig.h"

#define FAULTS_MIN_PLANS 1000 /* so that each kind of fault comes up */

/* The new gateway.limits that it needs. */
json_t *faults_limits(void);

/* Prints its figures, or fails the rig. */
void faults_run(struct rig *rig, size_t plans, uint64_t seed);

#endif
