/* Every topic of `assay check`. check.h says how to write one. */
#ifndef CHECK_RULES_TOPICS_H
#define CHECK_RULES_TOPICS_H

#include "harness/check/check.h"

/* In the order in which they run and are reported. Ends with NULL. */
extern const struct topic *const topics[];

/* All their checks, in order. NULL past the last. */
const struct check *topics_check_at(size_t index);

/* Whether one of the --only patterns is the id, its first words or a glob for it; or there is none.
 */
bool topics_select(const char *const *patterns, size_t count, const char *id);

/* Fails if a pattern selects no check. */
bool topics_know_patterns(const char *const *patterns, size_t count, struct error *error);

#endif
