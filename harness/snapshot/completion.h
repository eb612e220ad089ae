/* What an LLM said in a recorded reply, in any of its APIs, streamed or not. */
#ifndef SNAPSHOT_COMPLETION_H
#define SNAPSHOT_COMPLETION_H

#include "src/base/jsonx.h"

/*
 * A new object, as llm_heard_take has it. `target` is that of the request. What cannot be read is
 * passed over.
 */
json_t *completion_read(const char *target, struct span body);

#endif
