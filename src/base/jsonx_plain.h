/*
 * A fast path for jsonx_parse, and nothing more. jansson's parser fetches, checks and saves each
 * byte through a callback, which was the largest cost of a plan and of a mock's reply.
 *
 * This reads the JSON that peers usually send, and declines the rest: every mistake, and also
 * reals, long integers, surrogate pairs and escapes in keys. So jansson still decides what is
 * wrong and how to say it. What is not declined has the value that jansson would give it.
 */
#ifndef BASE_JSONX_PLAIN_H
#define BASE_JSONX_PLAIN_H

#include "src/base/jsonx.h"

/* A new value no deeper than JSONX_MAX_DEPTH, or NULL if the text is declined. */
json_t *jsonx_parse_plain(struct span text);

#endif
