/* What may be written to describe a mock agent, as docs/mock-agents.md has it. */
#ifndef MOCKS_AGENT_SPEC_H
#define MOCKS_AGENT_SPEC_H

#include "mocks/core/spec.h"

extern const struct shape agent_reply_shape; /* one of a scripted agent's `replies` */
extern const struct shape agent_shape;
extern const struct shape pay_shape; /* the value of a `pay` step */

#endif
