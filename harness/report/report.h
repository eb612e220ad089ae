/* The outcome of a whole run, and the files that it is written to. docs/running.md has the formats.
 */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "harness/report/result.h"

#define REPORT_FORMAT 1

/* `struct report report = {0}` is empty. It owns its results and its error. */
struct report {
    struct result **results;
    size_t count;
    int64_t started_ms; /* since 1970 */
    uint64_t duration_ms;
    int exit_code;
    char *error; /* why there is no whole verdict; NULL if there is one */
};

void report_release(struct report *report);

/* Takes `result`. */
void report_add(struct report *report, struct result *result);
size_t report_count(const struct report *report, enum result_status status);

void report_add_json(struct buf *out, const struct report *report);
void report_add_junit(struct buf *out, const struct report *report);

/* Writes the report as `target` says: KIND=FILE. */
bool report_write(const struct report *report, const char *target, struct error *error);

/*
 * Replaces what an earlier run left at `target` with a report that says "unfinished", so that a run
 * that is killed cannot be taken for one that passed. Also finds a bad target before the run.
 */
bool report_begin(const char *target, int exit_code, struct error *error);

#endif
