/* Results as text for a person. Whatever they hold, the text is valid UTF-8 with no control codes.
 */
#ifndef REPORT_TERMINAL_H
#define REPORT_TERMINAL_H

#include "harness/report/report.h"

#define TERMINAL_MAX_MOMENTS 30
#define TERMINAL_FAILED_HERE "<- failed here"

/* One line: the status, the id, the name, and the time or the reason. */
void terminal_add_headline(struct buf *out, const struct result *result);

/* The failure's place, value, notes and advice. */
void terminal_add_failure(struct buf *out, const struct failure *failure);

/* That, the exchange at fault, the timeline, and how to run it again. */
void terminal_add_details(struct buf *out, const struct result *result);

/* A mistake in a file, as a compiler would show it. */
void terminal_add_mistake(struct buf *out, const struct failure *failure);

/* The closing lines, of which the last is "N passed, N failed, N skipped". */
void terminal_add_summary(struct buf *out, const struct report *report);

#endif
