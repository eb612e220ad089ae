/*
 * Replays what `assay record` wrote around a gateway: a scenario's `workdir`, and a step's
 * `recording`. docs/regressions.md describes both.
 *
 * Each thing that the gateway does is matched to a recorded view (harness/record/view.h) that is
 * still free, in whatever order they come. The first that has no equal fails the trial, with a diff
 * against the nearest. Under --update the nearest serves, and the views are written anew.
 */
#ifndef RUN_RECORDING_H
#define RUN_RECORDING_H

#include "mocks/llm.h"

struct recording;
struct step;
struct trial;

void recording_free(struct recording *recording);

/* Puts the files and settings of the `workdir`, if any, under the set-up; or fails the trial. */
void recording_add_workdir(struct trial *trial);

/* The recorded reply to a request, as a new value; or NULL, and the trial has failed. */
json_t *recording_answer(struct step *step, const struct mock_llm_request *request);

/* Judges the rest, once the step's reply has ended. A step with no `recording` passes. */
bool recording_check(struct step *step);

/* Under --update, writes the views. It comes once the step has passed all its other checks. */
bool recording_update(struct step *step);

/* Before an update: fails the trial if a replay agent answered the step with Assay's own error. */
bool recording_check_no_miss(struct step *step);

#endif
