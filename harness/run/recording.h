/*
 * Replays what `assay record` wrote around a target: a scenario's `workdir`, and a step's
 * `recording`. docs/reference/recordings.md describes both.
 *
 * Each request is paired with a recorded snapshot (harness/snapshot/snapshot.h) as it comes, in
 * whatever order, and an LLM request gets its partner's reply even if the two differ. The
 * differences are worked out when the step ends, and are the verdict when the trial does
 * (divergence.h).
 */
#ifndef RUN_RECORDING_H
#define RUN_RECORDING_H

#include "mocks/llm/llm.h"

struct recording;
struct step;
struct trial;

void recording_free(struct recording *recording);

/* Adds the provider's fixture, and the files and settings of the `workdir`; or fails the trial. */
void recording_add_to_setup(struct trial *trial);

/* The recorded reply to a request, as a new value; or NULL, and the trial has failed. */
json_t *recording_answer(struct step *step, const struct mock_llm_request *request);

/* For a request that the mock LLM would refuse: its reply if it is just as recorded, or NULL. */
json_t *recording_recall(struct step *step, const struct mock_llm_request *request);

/* For a step whose time is up: once, as long again as it took when it was recorded; or 0. */
uint64_t recording_grant_time(struct step *step);

/* False while a step that went on after its reply, when it was recorded, has calls left to make. */
bool recording_all_has_come(struct step *step);

/* Whether the step has a recording, in which the LLM was asked. */
bool recording_asks_llm(const struct step *step);

/* Whether the journal's entry of this number may get the reply that ends its call (overlap.h). */
bool recording_lets_call_end(struct step *step, size_t number);

/* Compares the step, once its reply has ended. False only if the trial has failed. */
bool recording_check(struct step *step);

/* Fails the trial if the entry is a poll of an agent that was not polled in the recording. */
bool recording_check_poll(const struct step *step, const struct journal_entry *entry);

/* Before an update: fails the trial if a replay agent answered the step with Assay's own error. */
bool recording_check_no_miss(struct step *step);

/* For a trial that is over: adds what its recorded steps have found to the result. */
void recording_conclude(struct trial *trial);

#endif
