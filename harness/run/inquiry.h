/*
 * Judges laws on generated sessions. A scenario with `laws` and no steps stands for its laws, and
 * gets one result, however many sessions there are. The run asks for sessions, runs each like any
 * scenario, and gives its trial back; then it does the same with smaller forms of those that
 * failed.
 *
 *     inquiry_new, (inquiry_add_session, inquiry_take)...,
 *     (inquiry_schedule_smaller, inquiry_take...)..., inquiry_take_result..., inquiry_free
 */
#ifndef RUN_INQUIRY_H
#define RUN_INQUIRY_H

#include "harness/run/schedule.h"
#include "harness/run/trial.h"

#define INQUIRY_SHRINK_MS 60000 /* for all laws together; it is scaled */

struct inquiry;

/* It borrows the options and each law. */
struct inquiry *inquiry_new(const struct run_options *options);
void inquiry_free(struct inquiry *inquiry);
void inquiry_add_law(struct inquiry *inquiry, const struct scenario *file);
size_t inquiry_law_count(const struct inquiry *inquiry);

/* A new session, which stays the inquiry's until it has been taken back `runs` times. */
const struct scenario *inquiry_add_session(struct inquiry *inquiry, uint64_t seed, size_t runs);

bool inquiry_owns(const struct inquiry *inquiry, const struct scenario *scenario);

/* How long one of its sessions must listen for late traffic. */
uint64_t inquiry_late_ms(const struct inquiry *inquiry, const struct scenario *scenario);

/* Judges the trial of one of its sessions, and frees it. */
void inquiry_take(struct inquiry *inquiry, struct trial *trial);

/* Whether a law has been broken in a way that the profile does not know. */
bool inquiry_has_failed(const struct inquiry *inquiry);

/*
 * Once all trials have been taken: adds up to `width` smaller sessions for each law that has
 * failed, and returns how many. It returns 0 when none is left to try.
 */
size_t inquiry_schedule_smaller(struct inquiry *inquiry, struct schedule *schedule, size_t width);

/*
 * The result of the law with that index, for the caller to judge by the profile and to free.
 * stays-up is always judged, and gives NULL if it holds and was not asked for.
 */
struct result *inquiry_take_result(struct inquiry *inquiry, size_t index);

#endif
