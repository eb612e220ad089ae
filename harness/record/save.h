/*
 * Turns a tape into a folder that `assay run` replays:
 *
 *     scenario.yaml         a step for each call
 *     step-N/expected.txt   what the target did in it (harness/snapshot/snapshot.h)
 *     step-N/traffic/       a fixture of its exchanges with the client and the LLM
 *     agents/NAME/          a fixture of each agent
 *     services/NAME/        and of each service
 *     llm/                  and of what the LLM was asked on the side, if anything
 */
#ifndef RECORD_SAVE_H
#define RECORD_SAVE_H

#include "harness/record/recorder.h"

#define SAVE_SCENARIO_FILE "scenario.yaml"

struct save_options {
    const char *folder;   /* which save_may_replace accepts, in a parent that exists */
    const char *workdir;  /* a gateway's, which exists; else NULL */
    const char *name;     /* the scenario's; NULL for one made from the first question */
    const json_t *source; /* for each manifest */
    const char *earlier;  /* these two are as for fixture_write_again, and may be NULL */
    json_t *ledger;
};

/* Whether `folder` is missing, empty, or has only the files above. */
bool save_may_replace(const char *folder, struct error *error);

/* The tape must have been redacted, and have a step. The folder appears whole or not at all. */
bool save_recording(const struct tape *tape, const struct save_options *options,
                    struct error *error);

#endif
