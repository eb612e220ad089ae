/* Finds the message at fault when one of a step's matchers does not fit, for "failed here". */
#ifndef RUN_JUDGE_BLAME_H
#define RUN_JUDGE_BLAME_H

#include "harness/run/step.h"

#define BLAME_MAX_ITEMS 1000 /* of a list or a count that are tried for being one too many */

/*
 * `subject` is the step's key, with a name if it maps names: "answer", "received.shop". `value` did
 * not fit `matcher` at `path`. If what is wrong is that a message is missing, nothing is blamed.
 */
void blame_misfit(struct step *step, const char *subject, const struct yamlx *matcher,
                  const json_t *value, const char *path);

/* Blames the event at `index`, or the last that is called `name`, if there is one. */
void blame_event(struct step *step, size_t index);
void blame_last_event(struct step *step, const char *name);

#endif
