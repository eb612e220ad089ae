/*
 * The first replay of a new recording. Only a replay can show that a target does not do the same
 * twice, and that is best learnt while it can still be recorded again.
 */
#ifndef CLI_RECORD_REHEARSAL_H
#define CLI_RECORD_REHEARSAL_H

#include "harness/cli/record/args.h"

/* Replays the folder that was written, says what came of it, and returns the exit code. */
int record_rehearse(const struct record_args *args);

#endif
