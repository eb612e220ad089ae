/* The scenario that replays a recording: its mocks, and a step for each call. */
#ifndef RECORD_OUTLINE_H
#define RECORD_OUTLINE_H

#include "harness/record/steps.h"

/* Appends the YAML. With no `name`, the first call gives one. `workdir` may be NULL. */
void outline_write(struct buf *out, const struct tape *tape, const struct recorded_steps *steps,
                   const char *name, const char *workdir);

/* A new object: a step's keys that say how the call of this account ended. */
json_t *outline_ending(const json_t *account);

#endif
