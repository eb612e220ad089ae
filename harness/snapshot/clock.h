/*
 * Knows the times and dates that a gateway can have read off the clock during one plan, and gives
 * each a placeholder that is the same whenever the plan runs:
 *
 *     <today>                      the date, in the ways that English prose and logs write it
 *     <now>                        a time within the plan, or a few minutes from it
 *     <now+60m>, <now-1440m>       another time, by its distance in whole quarters of an hour
 */
#ifndef SNAPSHOT_CLOCK_H
#define SNAPSHOT_CLOCK_H

#include "src/base/jsonx.h"

#define CLOCK_TODAY "<today>"
#define CLOCK_MAX_DISTANCE_DAYS 31 /* a time that is further off is taken for a constant */

/* `struct clock clock = {0}` knows no date. */
struct clock {
    int64_t start_ms, end_ms; /* since 1970 */
    json_t *dates;            /* each way to write one of its days, to that day's name */
};

struct clock_name {
    char text[32];
};

/* Takes in the days on which the plan began and ended, by UTC and by local time. */
void clock_set(struct clock *clock, int64_t start_ms, int64_t end_ms);
void clock_release(struct clock *clock);

/* Skips an RFC 3339 time, but for the start or the end of a day: those count as its date. */
bool clock_skip_instant(struct span *text);

/* If *text starts with a date of the plan or an instant, skips it. True if it has a placeholder. */
bool clock_skip(const struct clock *clock, struct span *text, struct clock_name *name);

#endif
