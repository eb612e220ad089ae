/*
 * A trial whose scenario has `laws`. Its plans are kept as a session, and the laws take the place
 * of what every step checks by itself: a step that breaks one goes on, and so does the trial.
 */
#ifndef RUN_LAWFUL_H
#define RUN_LAWFUL_H

#include "harness/laws/rules/laws.h"
#include "harness/run/step.h"

/* Each does nothing in any other trial, or in a step that asks for no plan. */
void lawful_begin_trial(struct trial *trial);
void lawful_begin_step(struct step *step);
void lawful_end_reply(struct step *step);
void lawful_end_step(struct step *step);

/* For a trial that has been closed, and whose session has been read. */
void lawful_fail(struct trial *trial, const struct breach *breach, struct result *result,
                 const char *path);

/* Gives such a trial the verdict of the laws that its scenario names. */
void lawful_conclude(struct trial *trial);

#endif
