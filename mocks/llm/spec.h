/* What may be written to describe a reply of the mock LLM, as docs/reference/mocks.md has it. */
#ifndef MOCKS_LLM_SPEC_H
#define MOCKS_LLM_SPEC_H

#include "mocks/core/spec.h"

extern const struct shape llm_reply_shape;

#endif
