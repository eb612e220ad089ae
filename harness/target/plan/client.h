/*
 * What a real client keeps between plans, for a step that `continues`: the history, the latest
 * summary, and the tasks that wait.
 */
#ifndef TARGET_PLAN_CLIENT_H
#define TARGET_PLAN_CLIENT_H

#include "harness/run/step.h"

/* A new object: what the client knows once this step's plan has ended. */
json_t *client_remember(const struct step *step);

/* Adds what `memory`, which may be NULL, holds to a plan. With `resumes` it takes up each pause. */
void client_continue(struct trial *trial, const json_t *memory, bool resumes, json_t *plan);

#endif
