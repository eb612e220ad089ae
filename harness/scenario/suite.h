/* The scenarios that a command was given: found, loaded and selected, always in the same order. */
#ifndef SCENARIO_SUITE_H
#define SCENARIO_SUITE_H

#include "harness/report/result.h"
#include "harness/scenario/scenario.h"

#define SUITE_MAX_DEPTH 32 /* of folders, which also ends a loop of links */

enum suite_kind {
    SUITE_SCENARIOS,
    SUITE_CASES, /* of `assay check-client` */
    SUITE_BOTH,
};

/* `struct suite suite = {0}` is empty. */
struct suite {
    enum suite_kind keeps; /* the others are dropped as it loads */
    struct scenario **scenarios;
    size_t count;
    struct result **mistakes; /* a failed result for each file that did not load */
    size_t mistake_count;
    json_t *files; /* id to real path, of all that were found */
};

void suite_release(struct suite *suite);

/*
 * Visits a file, or every .yaml and .yml file below a folder, until a visit fails. Endings count in
 * either case, the order is that of the bytes, and hidden files are left out. `way` leads to the
 * file from the folder that was named.
 */
typedef bool suite_visitor(void *arg, const char *path, const char *way, struct error *error);
bool suite_walk(const char *path, suite_visitor *visit, void *arg, struct error *error);

/* Adds those files. One that is found twice counts once. Two files with one id are an error. */
bool suite_find(struct suite *suite, const char *path, struct error *error);

/*
 * Loads what was found, and keeps what one of `patterns` selects: an id, a folder of ids, a glob or
 * a tag. With no pattern it keeps all. A file with a mistake moves to `mistakes`, unless no pattern
 * could have selected it. A pattern that selects nothing is an error.
 */
bool suite_load(struct suite *suite, const struct scenario_checks *checks,
                const char *const *patterns, size_t pattern_count, struct error *error);

/* For an owner that selects among loaded scenarios. The second fails if the pattern selects none.
 */
bool suite_selects(const char *pattern, const struct scenario *scenario);
bool suite_check_pattern(const struct suite *suite, const char *pattern, struct error *error);

#endif
