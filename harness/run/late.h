/*
 * Listening for late traffic. "Nothing more is sent" cannot be judged when a stream ends, since
 * real gateways poll and retry seconds later. So a trial that counts what its mocks get, or has
 * laws, keeps them up after its last step has passed, while its worker goes on to other scenarios.
 */
#ifndef RUN_LATE_H
#define RUN_LATE_H

#include "harness/run/trial.h"

/* For a trial that is over. Returns false if its verdict stands already. */
bool late_begin(struct trial *trial, uint64_t late_ms);

/* Judges what has come since. Returns true once the verdict stands. */
bool late_advance(struct trial *trial);

#endif
