/*
 * Turns a tape into a folder that `assay run` replays:
 *
 *     scenario.yaml         a step for each plan
 *     step-N/expected.txt   what the gateway did in it (harness/record/view.h)
 *     step-N/traffic/       a fixture of its exchanges with the client and the LLM
 *     agents/NAME/          a fixture of each agent
 */
#ifndef RECORD_TAKE_H
#define RECORD_TAKE_H

#include "harness/record/tap.h"

#define TAKE_SCENARIO_FILE "scenario.yaml"

struct take_options {
    const char *folder;   /* missing or empty, in a parent that exists */
    const char *workdir;  /* which exists */
    const char *name;     /* the scenario's; NULL for one made from the first question */
    const json_t *source; /* for each manifest */
    void (*on_left_out)(const char *message);
};

/*
 * The tape must have been redacted. A plan that was refused, or whose stream did not end, is left
 * out; with none left, *steps is 0 and nothing is written. The folder appears whole or not at all.
 */
bool take_write(const struct tape *tape, const struct take_options *options, size_t *steps,
                struct error *error);

#endif
