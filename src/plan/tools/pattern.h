/* JSON Schema's regular expressions, which come from clients, matched within a bound on work. */
#ifndef PLAN_TOOLS_PATTERN_H
#define PLAN_TOOLS_PATTERN_H

#include "src/base/span.h"

/* PCRE2's own count, for each place where a match may start. */
#define PATTERN_MATCH_LIMIT 1000000
#define PATTERN_MAX_HEAP_KIB 16384
#define PATTERN_BYTES_PER_UNIT 16 /* of text passed over, for one unit of work */

enum pattern_result {
    PATTERN_FOUND,
    PATTERN_NOT_FOUND,
    PATTERN_INVALID,
    PATTERN_TOO_COSTLY,
};

/* Looks for `pattern` anywhere in `text`, and takes the work that it does from *work_left. */
enum pattern_result pattern_search(struct span pattern, struct span text, int64_t *work_left);

#endif
