/* What a gateway claims and what it needs. docs/reference/file-formats.md gives the format. */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "harness/report/result.h"

#define PROFILE_FORMAT 1
#define PROFILE_MAX_BYTES (1024 * 1024)
#define PROFILE_MAX_DELAY_MS 10000
#define PROFILE_DEFAULT_QUIET_MS 100
#define PROFILE_DEFAULT_LATE_MS 3000

/* The keys of the two lists, which map an id to a reason, or to a reason and a cause. */
#define PROFILE_FAILURES "known_failures"
#define PROFILE_RACES "known_races"
#define PROFILE_REASON "reason"
#define PROFILE_CAUSE "cause"

#define PROFILE_CHECKED "checked" /* the ids to which `assay check` gave a verdict */

struct profile {
    char *path;
    struct buf source;
    struct yamlx *root;
    uint64_t llm_finish_delay_ms; /* how long the mock LLM waits before its finish chunk */
    uint64_t quiet_ms;            /* how long a step waits before it counts its mocks' traffic */
    uint64_t late_ms;             /* how long the mocks listen on after the last step */
};

/* One feature's name, wherever a file may give one. Its `words` are all the features. */
extern const struct shape profile_feature_shape;

/* An error names the file and the place. */
struct profile *profile_load(const char *path, struct error *error);
struct profile *profile_new_empty(void); /* which claims nothing, and knows no failure */
void profile_free(struct profile *profile);

bool profile_claims(const struct profile *profile, const char *feature);

/* The first of `needed` (a list, or NULL) that the gateway does not claim; NULL if it has all. */
const char *profile_missing_feature(const struct profile *profile, const struct yamlx *needed);

/* A new warning for the known failure or race `id`, one of the profile's keys, which names no
 * scenario. */
struct result *profile_warn_stale(const struct profile *profile, const struct yamlx *id);

/* Why `id` is a known failure or race; NULL if it is neither. */
const char *profile_reason(const struct profile *profile, const char *id);

/*
 * Applies the known failures to a finished result. One that failed with a listed cause (cause.h)
 * becomes a known failure; an entry with no cause covers any. A fatal failure is never covered. One
 * that passed fails, pointing at its line in the profile, unless it is a race.
 */
void profile_judge(const struct profile *profile, struct result *result);

#endif
