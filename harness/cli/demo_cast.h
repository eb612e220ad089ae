/*
 * All that stands around the gateway in `assay demo`: what its LLM says, a shop that wants paying,
 * and a wallet. None of them depends on what came before, so plans may be repeated and mixed.
 */
#ifndef CLI_DEMO_CAST_H
#define CLI_DEMO_CAST_H

#include "mocks/llm/llm.h"

#define DEMO_MAX_STREAM_BYTES (1024 * 1024) /* that the wallet reads */

struct demo_cast;

struct demo_cast *demo_cast_new(struct loop *loop, struct error *error);
void demo_cast_free(struct demo_cast *cast);

/* The LLM calls the first agent that it is offered, and then reports what came of that. */
struct mock_llm_owner demo_cast_llm(uint64_t pace_ms);

/* A new body for POST /plan, which will pause for payment. */
json_t *demo_cast_question(const struct demo_cast *cast);

/* The wallet answers a paused plan's stream with the body that pays and resumes it. */
int demo_cast_wallet_port(const struct demo_cast *cast);

#endif
