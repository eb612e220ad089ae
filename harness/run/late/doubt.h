/*
 * Finds out whose late traffic is, where scenarios share the addresses of their mocks.
 *
 * A call that one scenario sets off may come during a later one, and nothing in it need say so. A
 * pause after each scenario would tell, and would make every run slow. So scenarios follow one
 * another at once, and a doubt arises only when there is a *witness*: a trial with more traffic
 * than its script accounts for (surplus.h), or with a call after its last step. Its *suspects* are
 * the scenarios that ended on that target within the profile's late_ms. Their verdicts are held.
 *
 * Once the target is quiet, these run again, one at a time:
 *
 *   1. the witness. If it does the same again, the traffic was its own;
 *   2. or else its suspects, each with a pause after it that is long enough for that call to come.
 *
 * A second verdict replaces the first only if some scenario is then seen to be late. So a failure
 * that merely does not repeat still stands.
 */
#ifndef RUN_LATE_DOUBT_H
#define RUN_LATE_DOUBT_H

#include "harness/run/schedule.h"
#include "harness/run/trial.h"

struct doubts;

struct doubts *doubts_new(uint64_t late_ms);
void doubts_free(struct doubts *doubts);

/* Whether this trial's mocks may get an earlier one's traffic, and leave it to a later one. */
bool doubts_concern(const struct trial *trial);
bool doubts_are_open(const struct doubts *doubts);

/* The first run */

/* Its steps are over. `is_listened_for`: an earlier scenario's verdict still awaits late traffic.
 */
void doubts_note_end(struct doubts *doubts, const struct trial *trial, bool is_listened_for);

/* It is listening. Returns true if its verdict must wait for a second run. */
bool doubts_note_late(struct doubts *doubts, const struct trial *trial);

/* Takes a scenario's result, and gives back the one that may be reported now; or NULL. */
struct result *doubts_hold(struct doubts *doubts, const struct scenario *scenario,
                           struct result *result);

/* The second */

/* When all that the first run set off has had its time, on the loop's clock. */
uint64_t doubts_quiet_at_ms(const struct doubts *doubts);

/* Adds the scenarios that must run again now, and counts them. */
size_t doubts_schedule(struct doubts *doubts, struct schedule *schedule);

/* How long to listen after one of them; and its end, which takes the trial's result. */
uint64_t doubts_pause_ms(const struct doubts *doubts, const struct trial *trial);
void doubts_take(struct doubts *doubts, struct trial *trial);

/*
 * Gives each held verdict to `deliver`, which owns it, and forgets all doubts. One that is still in
 * doubt is a skip. The evidence of a result that is dropped is removed from its run's folder.
 */
void doubts_conclude(struct doubts *doubts, const char *first_folder, const char *second_folder,
                     void (*deliver)(void *arg, struct result *result), void *arg);

#endif
