/* The outcome of a whole run, and its report files. See docs/reference/file-formats.md. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "harness/report/result.h"

#define REPORT_FORMAT 1
#define REPORT_MAX_BYTES ((size_t)512 * 1024 * 1024) /* of a JSON report that is read back */
#define REPORT_MAX_VALUES 10000000                   /* likewise */
#define REPORT_MAX_SHARDS 10000
#define REPORT_OPTION_ABOUT                                                                        \
    "Write a report to FILE, which may be /dev/stdout. KIND is json, junit, tap, markdown, "       \
    "github or html"

/* `struct report report = {0}` is empty. It owns its results and its error. */
struct report {
    struct result **results;
    size_t count;
    json_t *judged;     /* see report_name_target: an array, or NULL for none */
    int64_t started_ms; /* since 1970 */
    uint64_t duration_ms;
    size_t shard, shard_count; /* which part of the selection it is, from 1; both 0 for all of it */
    int exit_code;
    char *error; /* why there is no whole verdict; NULL if there is one */
};

void report_release(struct report *report);

/* Takes `result`. */
void report_add(struct report *report, struct result *result);
size_t report_count(const struct report *report, enum result_status status);
struct result *report_find(const struct report *report, const char *id); /* or NULL */

/*
 * Says what was judged, unless the report already says just that. Takes `target`, whose members are
 * strings, or lists of them, that hold no credentials. docs/reference/file-formats.md names them.
 */
void report_name_target(struct report *report, json_t *target);

/* A new array of {name, value}: a pair of strings for each member or item of each target. */
json_t *report_facts(const struct report *report);

/* Appends each of those as a line of visible text, "NAME: VALUE", after `prefix`. */
void report_add_facts(struct buf *out, const char *prefix, const struct report *report);

/* Says on standard error why there is no whole verdict, and records it. The first reason stands. */
void report_give_up(struct report *report, const char *command, int exit_code, const char *reason);

/* The results that share a result_topic. It borrows from the report. */
struct report_group {
    struct span topic;
    size_t counts[RESULT_KNOWN_FAILURE + 1]; /* by status */
};

/* A new array: the groups that hold a failure and then the others, each in order of name. */
struct report_group *report_groups(const struct report *report, size_t *count);

void report_add_json(struct buf *out, const struct report *report);
void report_add_junit(struct buf *out, const struct report *report);
void report_add_tap(struct buf *out, const struct report *report);
void report_add_markdown(struct buf *out, const struct report *report);
void report_add_github(struct buf *out, const struct report *report);
void report_add_html(struct buf *out, const struct report *report);

/* Fills an empty report from what report_add_json wrote. It must be released even on failure. */
bool report_read_json(struct report *report, struct span text, struct error *error);

/* The FILE of a `target`, which is KIND=FILE; or NULL if it is not. */
const char *report_path(const char *target, struct error *error);

/* Whether the reader of `path` gets every write, and not only the last. */
bool report_goes_to_stream(const char *path);

/* Removes the report at `path`, or else empties it. This needs no room on the disk. */
void report_discard(const char *path);

/* Writes the report as `target` says. If that fails, what was there is discarded. */
bool report_write(const struct report *report, const char *target, struct error *error);

/*
 * Replaces what an earlier run left at `target` with a report that says "unfinished", so that a run
 * that is killed cannot be taken for one that passed. Also finds a bad target before the run.
 */
bool report_begin(const char *target, int exit_code, struct error *error);

#endif
