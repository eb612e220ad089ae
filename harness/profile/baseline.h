/*
 * Brings a profile's known failures up to date with a run, whatever it was a run of.
 *
 * What only failed is listed as a known failure, what only passed is taken off that list, and what
 * did both is listed as a race. A race stays one, since no run proves that it is gone. What was not
 * judged stays as it is, and so does every reason that is already there. A known failure is given
 * the causes that the run saw, and a race gains them.
 */
#ifndef PROFILE_BASELINE_H
#define PROFILE_BASELINE_H

#include "harness/profile/profile.h"

#define BASELINE_MAX_REASON_BYTES 200 /* of a reason that is made from a failure */

/* `struct baseline baseline = {0}` has seen nothing. */
struct baseline {
    json_t *passed;  /* id to true */
    json_t *failed;  /* id to {reason, cause}, whose `cause` maps each to cause_with_any_value */
    json_t *checked; /* optional: the ids that replace the list of that name. Owned */
    size_t added, removed, changed; /* set by baseline_write */
};

void baseline_release(struct baseline *baseline);

/* Takes the place of profile_judge: notes the result, and makes all but a fatal failure known. */
void baseline_judge(struct baseline *baseline, const struct profile *profile,
                    struct result *result);

/*
 * Writes `profile` to `path` with its lists changed. Comments and layout are kept, unless a list
 * that changes is written in braces or with aliases.
 */
bool baseline_write(struct baseline *baseline, const struct profile *profile, const char *path,
                    struct error *error);

#endif
