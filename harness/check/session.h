/* One run of `assay check`: finds the card, runs the topics, and fills a report. */
#ifndef CHECK_SESSION_H
#define CHECK_SESSION_H

#include "harness/check/check.h"
#include "harness/report/report.h"

/* Adds a result for each selected check that applies to the agent, and each unchecked interface,
 * and says in the report what was judged. */
struct session_end session_run(struct loop *loop, const struct session_options *options,
                               struct report *report);

/* Whether `card_only` exercises the check. */
bool session_judges_by_card(const struct check *check);

#endif
