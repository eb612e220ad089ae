/* The soak of open streams: many plans held half way through their answers, and then let go. */
#ifndef LOAD_SOAK_STREAMS_H
#define LOAD_SOAK_STREAMS_H

#include "harness/load/soak/rig.h"

#define STREAMS_MAX_BYTES_EACH (64 * 1024)

/* The new gateway.limits that it needs. */
json_t *streams_limits(size_t count);

/* Prints its figures, or fails the rig. */
void streams_run(struct rig *rig, size_t count);

#endif
