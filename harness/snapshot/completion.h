/* What an LLM said in a recorded reply, in any of its APIs, streamed or not. */
#ifndef SNAPSHOT_COMPLETION_H
#define SNAPSHOT_COMPLETION_H

#include "mocks/fixture/fixture.h"

/*
 * A new object, as llm_heard_take has it. `target` is that of the request. What cannot be read is
 * passed over.
 */
json_t *completion_read(const char *target, struct span body);

/* A new reply for the mock LLM, with the same bytes. `number` is its request's in the journal. */
json_t *completion_as_reply(const struct fixture_response *response, size_t number);

#endif
