/*
 * Mends the parts of a tool call, in place. The call goes back to the provider with the next step,
 * and providers refuse a past call that is malformed, even one that they sent.
 */
#ifndef PLAN_MEND_H
#define PLAN_MEND_H

#include "src/plan/scope.h"

/* Results and frames are matched by id, so one that is missing or taken is replaced. Returns it. */
const char *mend_id(const struct scope *scope, struct buf *id);

/* Makes the text an object's. Returns what it held as a new value, a string if it was no JSON. */
json_t *mend_arguments(struct buf *arguments);

/* Makes it a name that a tool could have. */
void mend_name(struct buf *name);

#endif
