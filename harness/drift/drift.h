/*
 * How one JSON value differs from another, apart from what an agent makes up afresh each time.
 * docs/reference/recordings.md lists what is ignored.
 */
#ifndef DRIFT_DRIFT_H
#define DRIFT_DRIFT_H

#include "harness/traffic/redact.h"
#include "src/base/jsonx.h"

#define DRIFT_MAX_LINES 50
#define DRIFT_MAX_SHOWN_BYTES 200 /* of one value */

struct drift_rules {
    struct span origins[2];     /* the agent's, then and now: they count as equal. May be empty */
    const char *const *ignored; /* paths, in which [*] stands for any element */
    size_t ignored_count;
    struct redactor *redactor; /* each line passes through it; may be NULL */
};

/* `struct drift drift = {.rules = &rules}` is empty. */
struct drift {
    const struct drift_rules *rules;
    size_t count;                 /* of all differences */
    char *lines[DRIFT_MAX_LINES]; /* the first ones: `$.version: was "1", is "2"` */
};

/* Leaves it empty, with its rules. */
void drift_release(struct drift *drift);

/* Adds the differences below the path `root`. NULL is a value that is missing. */
void drift_compare(struct drift *drift, const char *root, json_t *recorded, json_t *live);

#endif
