/*
 * Knows the text that differs from run to run, which transcripts and recordings must mask. Each
 * function skips such text if *text, which is not empty, starts with it.
 */
#ifndef STREAM_GENERATED_H
#define STREAM_GENERATED_H

#include "src/base/jsonx.h"

bool generated_skip_uuid(struct span *text);

/* An RFC 3339 time, whose zone may be missing. */
bool generated_skip_time(struct span *text);

/* `aliases` maps text of this run to what stands for it. Returns that, or NULL. */
const char *generated_skip_alias(struct span *text, const json_t *aliases);

#endif
