/* What to say about a gateway that has ended. */
#ifndef TARGET_POSTMORTEM_H
#define TARGET_POSTMORTEM_H

#include "harness/run/trial.h"

/* Fails `result` with how the gateway ended and the last of its output. */
struct failure *postmortem_blame_gateway(struct result *result, const char *title,
                                         const struct gateway *gateway);

/* Adds to a failure that its gateway has died since, if it has. `gateway` may be NULL. */
void postmortem_note_death(struct failure *failure, const struct gateway *gateway);

/* Judges a trial whose gateway was never ready. It passes only as `refuses_to_start` has it. */
void postmortem_judge_refusal(struct trial *trial, const struct gateway *gateway);

/* New lines for a person whose command starts no gateway at all, or whose URL has none. */
char *postmortem_explain(const struct gateway *gateway);

#endif
