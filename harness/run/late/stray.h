/*
 * Tells by its text what a standing target has carried over from an earlier scenario.
 *
 * It may ask its LLM about that scenario, for a title or a memory, when the next has begun. That
 * request must not take the next scenario's turn: until the target has passed on a message of this
 * scenario, it holds one of an earlier one. Or it may take all scenarios for one conversation.
 */
#ifndef RUN_LATE_STRAY_H
#define RUN_LATE_STRAY_H

#include "harness/run/trial.h"

/* Notes a step's `send`, which may be NULL. */
void stray_note_sent(struct trial *trial, const struct yamlx *send);

/* Leaves the trial's texts with its testbed, for the trials that follow. */
void stray_hand_on(const struct trial *trial);

bool stray_is_request(struct trial *trial, const struct mock_llm_request *request);

/* The id of an earlier scenario whose message the LLM got beside this one's; or NULL. */
const char *stray_find_remembered(const struct trial *trial);

#endif
