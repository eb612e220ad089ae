/* How ids and the placeholders of made_up.h are spelled. */
#ifndef SNAPSHOT_TOKEN_H
#define SNAPSHOT_TOKEN_H

#include "src/base/span.h"

#define TOKEN_ID_START "<id-"

/*
 * Skips a UUID, if *text starts with one. With no dashes, as Python's uuid4().hex, only the marks
 * of version 4 tell it from a hash.
 */
bool token_skip_id(struct span *text);

/* Whether `text`, which follows the byte `last`, starts with one that is no part of a hash. */
bool token_may_start_id(struct span text, char last);

/* Skips a placeholder, if *text starts with one. */
bool token_skip_placeholder(struct span *text);

#endif
