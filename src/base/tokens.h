/* What a text costs an LLM, without a tokenizer. */
#ifndef BASE_TOKENS_H
#define BASE_TOKENS_H

#include "src/base/span.h"

/*
 * Bindu's estimate, which clients see in frames: a token for every four UTF-16 units,
 * rounded up.
 */
int64_t tokens_estimate(struct span text);
int64_t tokens_estimate_units(size_t utf16_units);

#endif
