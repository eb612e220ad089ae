/* Knows the text that differs from run to run, which must be masked before runs are compared. */
#ifndef TRAFFIC_GENERATED_H
#define TRAFFIC_GENERATED_H

#include "src/base/jsonx.h"

/* Each of the rest skips such text if *text, which is not empty, starts with it. */

/* In a pattern, x is a hexadecimal digit and 9 a decimal one. */
bool generated_skip_pattern(struct span *text, const char *pattern);

bool generated_skip_uuid(struct span *text);

/* An RFC 3339 time, whose zone may be missing. */
bool generated_skip_time(struct span *text);

/* `aliases` maps text of this run to what stands for it. Returns that, or NULL. */
const char *generated_skip_alias(struct span *text, const json_t *aliases);

#endif
