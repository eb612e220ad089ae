/* The keys of a reply of the mock LLM, as docs/reference/mock-llm.md has them. */
#ifndef MOCKS_LLM_SPEC_H
#define MOCKS_LLM_SPEC_H

#include "mocks/core/spec.h"

extern const struct shape llm_reply_shape;

#endif
