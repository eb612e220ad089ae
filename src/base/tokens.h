/*
 * What a text costs an LLM, without a tokenizer. A token is four characters of Latin letters,
 * digits or punctuation, as in Bindu's estimate; two of Greek, Cyrillic, Arabic and other
 * alphabets; and one of Chinese, Japanese or Korean, or one emoji. Text must be valid UTF-8.
 */
#ifndef BASE_TOKENS_H
#define BASE_TOKENS_H

#include "src/base/span.h"

/* Rounded up. */
int64_t tokens_estimate(struct span text);

/* The most whole characters, from the front or from the back, that cost no more than `tokens`. */
struct span tokens_first(struct span text, int64_t tokens);
struct span tokens_last(struct span text, int64_t tokens);

#endif
