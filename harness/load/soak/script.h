/*
 * What is said in a plan with faults: the client's request, the LLM's replies, and so what the
 * stream must hold. The question is the plan's number, and every delta repeats it.
 */
#ifndef LOAD_SOAK_SCRIPT_H
#define LOAD_SOAK_SCRIPT_H

#include "harness/load/soak/ledger.h"

/* A new body for POST /plan. After round 0, it resumes `ticket` with a payment of its own. */
json_t *script_request(const struct ledger *ledger, size_t number, const char *endpoint,
                       unsigned round, const json_t *ticket);

/* A mock_llm_owner's pick_reply. `arg` is the ledger. */
json_t *script_pick_reply(void *arg, const struct mock_llm_request *request, struct error *error);

/* Its on_refused. A request may be refused only for its size. */
void script_note_refusal(void *arg, const struct mock_llm_request *request, const char *reason);

/* Judges what a stream says, once it has ended by the rules. */
bool script_fits(const struct ledger *ledger, size_t number, unsigned round,
                 const struct event_stream *stream, struct error *error);

#endif
