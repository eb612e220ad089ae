/*
 * Verdicts on whether a call succeeded or was refused. Each returns whether the check passed. A
 * call that got no whole reply, or was turned away, shows nothing, and skips the check.
 */
#ifndef CHECK_OUTCOME_H
#define CHECK_OUTCOME_H

#include "harness/check/wire.h"

/* Only skips: returns whether the exchange shows anything. */
bool outcome_tells(struct probe *probe, const char *id, const struct exchange *exchange);

bool outcome_succeeds(struct probe *probe, const char *id, const struct exchange *exchange);

/* With any error. `what` was sent: "a negative pageSize". */
bool outcome_is_refusal(struct probe *probe, const char *id, const struct exchange *exchange,
                        const char *what);

/* With that error; or with a status that fits it on HTTP+JSON in 0.3, which names no errors. */
bool outcome_is_error(struct probe *probe, const char *id, const struct exchange *exchange,
                      enum error_kind kind, const char *what);

#endif
