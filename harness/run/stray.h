/*
 * A standing target may ask its LLM about one scenario, for a title or a memory, when the next has
 * begun. That request must not take the next scenario's turn. It is known by its text: until the
 * target has passed on a message of this scenario, it holds one of the last scenario's.
 */
#ifndef RUN_STRAY_H
#define RUN_STRAY_H

#include "harness/run/trial.h"

/* Notes a step's `send`, which may be NULL. */
void stray_note_sent(struct trial *trial, const struct yamlx *send);

bool stray_is_request(struct trial *trial, const struct mock_llm_request *request);

#endif
