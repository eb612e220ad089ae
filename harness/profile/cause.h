/*
 * A failure's cause: one line that is the same whenever a scenario, law or check fails in the same
 * way, and that differs when it fails in another. A profile holds it beside a known failure.
 *
 *     step 2: events.task.finished.state failed: differs, got "completed"
 *     `----'  `-------------------------------'  `-----'  `-------------'
 *      when      what was expected, as written    reason    a short value
 *
 * It has no line number, and a # stands for each word that may differ between two runs: an id, a
 * port, a path, a time or a count.
 */
#ifndef PROFILE_CAUSE_H
#define PROFILE_CAUSE_H

#include "harness/report/result.h"

#define CAUSE_MAX_PART_BYTES 200  /* a longer expectation or reason is cut */
#define CAUSE_MAX_VALUE_BYTES 100 /* a longer value is left out */

/* New strings, in printable ASCII: the cause; and a pattern that fits it with any value. */
char *cause_of(const struct failure *failure);
char *cause_with_any_value(const struct failure *failure);

/* In a pattern, * stands for any text. Nothing else is special. */
bool cause_fits(struct span pattern, const char *cause);

/*
 * A new string for a failure's `expectation`: the keys that lead from a step of `scenario` to
 * `node`, and its text. `node` may be a copy with captures in it; it is found by its place.
 */
char *cause_name_expectation(const struct yamlx *scenario, const struct yamlx *node);

#endif
