/*
 * What a trial's recorded steps have in common: the ids that the gateway has made up, the patterns
 * to ignore, and the changes so far. A change does not end the trial, so that later ones show too.
 * Once the trial is over they become its verdict, and those that are accepted are written.
 */
#ifndef RUN_DIVERGENCE_H
#define RUN_DIVERGENCE_H

#include "harness/snapshot/compare.h"

#define DIVERGENCE_MAX_EXAMPLES 8 /* the different lines that are kept of one change */

struct divergences;
struct step;
struct trial;

struct divergences *divergences_new(struct trial *trial);
void divergences_free(struct divergences *divergences);

struct made_up *divergences_made_up(const struct divergences *divergences);

/* A comparison whose changes are kept as this step's. It is valid until the next call. */
struct comparison *divergences_begin(struct divergences *divergences, const struct step *step);

/* Whether that comparison has had a change that is accepted. */
bool divergences_has_accepted(const struct divergences *divergences);

/* Writes `snapshots` to a step's folder at the end, unless the trial has failed for another reason.
 */
void divergences_save_later(struct divergences *divergences, const char *folder,
                            const struct snapshots *snapshots);

void divergences_conclude(struct divergences *divergences);

#endif
