/* Hundreds of results in a few lines for a person: what passed, and why the rest was skipped. */
#ifndef REPORT_DIGEST_H
#define REPORT_DIGEST_H

#include "harness/report/report.h"

#define DIGEST_MAX_REASONS 16

/* How many passed in each topic. Nothing if none did. */
void digest_add_passes(struct buf *out, const struct report *report);

/*
 * A line for each reason to skip, with its count and topics. Those that name an option come
 * first, and then the commonest. Returns how many results are left out for want of lines.
 */
size_t digest_add_skips(struct buf *out, const struct report *report);

/* Each culprit, with a line for each failure or warning that it explains. Nothing if none has one.
 */
void digest_add_culprits(struct buf *out, const struct report *report);

#endif
