/* The scenarios that a command was given: found, loaded and selected, always in the same order. */
#ifndef SCENARIO_SUITE_H
#define SCENARIO_SUITE_H

#include "harness/report/result.h"
#include "harness/scenario/scenario.h"

#define SUITE_MAX_DEPTH 32 /* of folders, which also ends a loop of links */

/* `struct suite suite = {0}` is empty. */
struct suite {
    struct scenario **scenarios;
    size_t count;
    struct result **mistakes; /* a failed result for each file that did not load */
    size_t mistake_count;
    json_t *files; /* id to real path, of all that were found */
};

void suite_release(struct suite *suite);

/*
 * Adds a file, or every .yaml and .yml file below a folder, in byte order and without hidden ones.
 * A file that is found twice counts once. Two files with one id are an error.
 */
bool suite_find(struct suite *suite, const char *path, struct error *error);

/*
 * Loads what was found, and keeps what one of `patterns` selects: an id, a folder of ids, a glob or
 * a tag. With no pattern it keeps all. A file with a mistake moves to `mistakes`, unless no pattern
 * could have selected it. A pattern that selects nothing is an error.
 */
bool suite_load(struct suite *suite, const struct scenario_checks *checks,
                const char *const *patterns, size_t pattern_count, struct error *error);

#endif
