/*
 * Turns a tape into a folder that `assay run` replays:
 *
 *     scenario.yaml         a step for each plan
 *     step-N/expected.txt   what the gateway did in it (harness/snapshot/snapshot.h)
 *     step-N/traffic/       a fixture of its exchanges with the client and the LLM
 *     agents/NAME/          a fixture of each agent
 */
#ifndef RECORD_SAVE_H
#define RECORD_SAVE_H

#include "harness/record/recorder.h"

#define SAVE_SCENARIO_FILE "scenario.yaml"

struct save_options {
    const char *folder;   /* which save_may_replace accepts, in a parent that exists */
    const char *workdir;  /* which exists */
    const char *name;     /* the scenario's; NULL for one made from the first question */
    const json_t *source; /* for each manifest */
    const char *earlier;  /* these two are as for fixture_write_again, and may be NULL */
    json_t *ledger;
};

/* Whether `folder` is missing, empty, or has only the files above. */
bool save_may_replace(const char *folder, struct error *error);

/*
 * How many plans would be written. One that was refused, or whose stream did not end, is left out,
 * as is traffic between plans. `warn` is told of those, and may be NULL.
 */
size_t save_count_plans(const struct tape *tape, void (*warn)(const char *message));

/* The tape must have been redacted, and have a plan. The folder appears whole or not at all. */
bool save_recording(const struct tape *tape, const struct save_options *options,
                    struct error *error);

#endif
