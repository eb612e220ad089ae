/*
 * Whether a trial's mocks got more than its script accounts for. On a target that has just served
 * another scenario, the rest may be that one's: see doubt.h. This errs towards yes, which costs
 * only a second run.
 */
#ifndef RUN_LATE_SURPLUS_H
#define RUN_LATE_SURPLUS_H

#include "harness/run/trial.h"

/* Notes a reply that the script has given to a request. Each of its tool calls may reach a mock. */
void surplus_note_reply(struct trial *trial, const json_t *reply);

/* Whether it asks for work, at an address that earlier scenarios knew too. */
bool surplus_is_call(const struct trial *trial, const struct journal_entry *entry);

/* For a trial whose steps are over. */
bool surplus_is_likely(const struct trial *trial);

#endif
