/* What may be written to describe a mock, as docs/mock-llm.md and mock-agents.md have it. */
#ifndef MOCKS_SPEC_H
#define MOCKS_SPEC_H

#include "src/base/shape.h"

extern const struct shape llm_reply_shape;
extern const struct shape agent_reply_shape; /* one of a scripted agent's `replies` */
extern const struct shape agent_shape;
extern const struct shape pay_shape; /* the value of a `pay` step */

/*
 * The shapes take any `wait_for` condition, since only a gate's owner knows what one means. This
 * passes each condition in a valid LLM reply, agent reply or agent to `check`, until one fails.
 */
typedef bool spec_condition_check(void *arg, const struct yamlx *condition, struct error *error);
bool spec_check_conditions(const struct yamlx *spec, spec_condition_check *check, void *arg,
                           struct error *error);

#endif
