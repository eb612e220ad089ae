/* Comparing texts from which secrets have been removed. */
#ifndef TRAFFIC_MARKS_H
#define TRAFFIC_MARKS_H

#include "harness/traffic/clues.h"
#include "src/base/buf.h"

/*
 * Appends `text` with REDACTED for each mark such as "[token removed]", and the base64 that touches
 * it. A gateway leaves one where it has scrubbed a credential, which a replay does not give it.
 */
void marks_add_unified(struct span text, struct buf *out);

/* Whether `live` is `recorded` with something in place of each REDACTED. */
bool marks_fit(struct span recorded, struct span live);

#endif
