/* What a mock has got since a step began, as the step's matchers see it. */
#ifndef RUN_JUDGE_RECEIVED_H
#define RUN_JUDGE_RECEIVED_H

#include "harness/run/step.h"

/* New lists, for `received` and for `requests`. A party is an agent or a service. */
json_t *received_messages(const struct step *step, const char *agent);
json_t *received_requests(const struct step *step, const char *party);

/* The one at `index` among a party's requests of a kind; or NULL. */
#define RECEIVED_ANY_KIND JOURNAL_OTHER
const struct journal_entry *received_entry(const struct step *step, const char *party,
                                           enum journal_kind kind, size_t index);

size_t received_count(const struct step *step, const char *agent, enum journal_kind kind);

/* A new object: one item of received_requests. */
json_t *received_request(const struct step *step, const struct journal_entry *entry);

#endif
