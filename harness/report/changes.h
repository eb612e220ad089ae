/* Tells each distinct change once, however many recordings have it. */
#ifndef REPORT_CHANGES_H
#define REPORT_CHANGES_H

#include "harness/report/report.h"

#define CHANGES_MAX_SHOWN 50
#define CHANGES_MAX_EXAMPLES 4 /* of the different lines that have one change */
#define CHANGES_MAX_NAMED 5    /* of the recordings that have it */

/* Adds the changes that are not accepted, if it has any, to a failed result's notes. */
void changes_add_note(struct result *result);

/* Whether a result's details may be left to the summary. */
bool changes_tell_all_of(const struct report *report, const struct result *result);

/* For a terminal: what was accepted and, in a run of several scenarios, what was not. */
void changes_add_summary(struct buf *out, const struct report *report);

bool changes_have_id(const struct report *report, const char *id);

#endif
