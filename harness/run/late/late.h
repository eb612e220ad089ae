/*
 * Listening for late traffic. "Nothing more is sent" cannot be judged when a stream ends, since
 * real gateways poll and retry seconds later. So a trial that counts what its mocks get, or has
 * laws, keeps them up after its last step has passed, while its worker goes on to other scenarios.
 * Mocks that those scenarios share are handed on, and doubt.h then finds out whose a call was.
 * A command is not listened to: its step lasts until what it left running has ended.
 */
#ifndef RUN_LATE_LATE_H
#define RUN_LATE_LATE_H

#include "harness/run/trial.h"

/* For a trial that is over. Returns false if its verdict stands already. */
bool late_begin(struct trial *trial, uint64_t late_ms);

/* For one whose verdict stands: only keeps what its mocks get in its journal. */
bool late_watch(struct trial *trial, uint64_t late_ms);

/* Judges what has come since. Returns true once the verdict stands. */
bool late_advance(struct trial *trial);

#endif
