/* What to say about a target that has ended. */
#ifndef TARGET_POSTMORTEM_H
#define TARGET_POSTMORTEM_H

#include "harness/report/result.h"
#include "harness/target/target.h"

/* Fails `result` with how the target ended and the last of its output. */
struct failure *postmortem_blame(struct result *result, const char *title,
                                 const struct target *target);

/* Shows the end of what it has printed since a position in its log. */
void postmortem_show_output(struct failure *failure, const struct target *target, size_t position);

/* Adds to a failure that its target has died since, if it has. `target` may be NULL. */
void postmortem_note_death(struct failure *failure, const struct target *target);

/* New lines for a person whose command starts no target at all, or whose URL has none. */
char *postmortem_explain(const struct target *target);

/* A new copy of all its output, with no secret. */
char *postmortem_whole_output(const struct target *target);

/* New lines with the end of its output, and no secret. Empty for one that Assay did not start. */
char *postmortem_quote_output(const struct target *target);

/* A new sentence or two: what to change in assay.yaml if it never asked the mock LLM. */
char *postmortem_advise_on_llm(const struct target *target);

#endif
