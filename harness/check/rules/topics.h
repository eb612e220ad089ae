/* Every subject of `assay check`. check.h says how to write one. */
#ifndef CHECK_RULES_TOPICS_H
#define CHECK_RULES_TOPICS_H

#include "harness/check/check.h"

extern const struct subject card_subject;
extern const struct subject security_subject;
extern const struct subject signature_subject;
extern const struct subject transport_subject;
extern const struct subject auth_subject;
extern const struct subject extended_subject;
extern const struct subject interface_subject;
extern const struct subject basics_subject;
extern const struct subject push_subject;
extern const struct subject webhook_subject;
extern const struct subject bindu_subject;
extern const struct subject did_subject;
extern const struct subject x402_subject;
extern const struct subject model_subject;
extern const struct subject framing_subject;
extern const struct subject versions_subject;
extern const struct subject requests_subject;
extern const struct subject streaming_subject;
extern const struct subject subscribing_subject;
extern const struct subject events_subject;
extern const struct subject tracker_subject;
extern const struct subject lifecycle_subject;
extern const struct subject multi_turn_subject;
extern const struct subject history_subject;
extern const struct subject listing_subject;
extern const struct subject bindings_subject;

/* In the order in which they run and are reported. Ends with NULL. */
extern const struct subject *const subjects[];

/* All their checks, in order. NULL past the last. */
const struct check *subjects_check_at(size_t index);

/* Whether one of the --only patterns is the id, its first words or a glob for it; or there is none.
 */
bool subjects_select(const char *const *patterns, size_t count, const char *id);

/* Fails if a pattern selects no check. */
bool subjects_know_patterns(const char *const *patterns, size_t count, struct error *error);

#endif
