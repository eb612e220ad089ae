/*
 * A scenario file, read and validated. docs/reference/scenarios.md gives the keys. Whoever runs a
 * scenario reads its tree directly and may trust its shape, and points at a node to say what
 * failed.
 */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "src/base/yamlx.h"

#define SCENARIO_FORMAT 1
#define SCENARIO_MAX_BYTES (16 * 1024 * 1024)
#define SCENARIO_MAX_FILLER_TURNS 100000
#define SCENARIO_MAX_FILLER_CHARS (64 * 1024 * 1024) /* turns times chars_each */

#define SCENARIO_TARGET_FILE "assay.yaml" /* which is no scenario, wherever it stands */

#define SCENARIO_CASE_AGENT "agent" /* the name of a client case's one agent */

/* What a scenario may say of a target that is no gateway. The lists end with NULL. */
struct scenario_terms {
    const char *front;
    const char *const *keys;   /* those of grammar_front_keys that it has */
    const char *const *events; /* NULL if an event may have any name */
};

struct scenario {
    char *id;   /* "payment/price" */
    char *path; /* as the user would type it */
    struct buf source;
    struct yamlx *root;            /* NULL until it has been loaded */
    const struct grammar *grammar; /* that which it was held to */
};

/* Names a scenario without reading it. */
struct scenario *scenario_new(const char *id, const char *path);
void scenario_free(struct scenario *scenario);

struct scenario_checks {
    const char *bundled_fixtures; /* the folder, or NULL */
    bool transcripts_may_be_missing;
    const char *workdir; /* in place of the scenario's own; may be NULL */

    const struct scenario_terms *terms; /* NULL for a gateway */
    const struct yamlx *standing;       /* the tree of assay.yaml, or NULL */

    /* Optional: comes with each transcript, recording and fixture, before that is read. */
    void (*on_named)(void *arg, const char *path);
    void *arg;
};

/*
 * Reads the file and looks for every kind of mistake that can be found offline. The first is
 * reported with its line and column, and scenario->source is kept so that it can be shown.
 */
bool scenario_load(struct scenario *scenario, const struct scenario_checks *checks,
                   struct error *error);

/* The same for one whose source has been filled in. */
bool scenario_parse(struct scenario *scenario, const struct scenario_checks *checks,
                    struct error *error);

/* Whether it has `laws` and no steps, and so is judged on generated sessions. */
bool scenario_states_laws(const struct scenario *scenario);

/* Whether it is a case of `assay check-client`, which `assay run` leaves out. */
bool scenario_is_case(const struct scenario *scenario);

/* The sentence under `name`. */
const char *scenario_name(const struct scenario *scenario);

/* `root` need not have been validated. */
bool scenario_has_tag(const struct yamlx *root, const char *tag);

/* A new string: the path of a file that the scenario names, such as a transcript. */
char *scenario_file(const struct scenario *scenario, const char *name);

/*
 * A new string: the folder that a replay agent's `fixture` names, seen from the scenario or else
 * from `bundled_fixtures`, which may be NULL. If it is in neither, the path seen from the scenario.
 */
char *scenario_fixture(const struct scenario *scenario, const char *name,
                       const char *bundled_fixtures);

#endif
