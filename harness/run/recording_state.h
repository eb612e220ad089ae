/* What recording.c gathers while a step runs, and recording_verdict.c compares when it ends. */
#ifndef RUN_RECORDING_STATE_H
#define RUN_RECORDING_STATE_H

#include "harness/run/recording.h"
#include "harness/snapshot/snapshot.h"
#include "mocks/fixture/fixture.h"

struct recording {
    const struct yamlx *node;
    char *folder;
    struct fixture traffic;
    const struct fixture_response **replies; /* the LLM's, in order; NULL once served */
    size_t reply_count;
    struct snapshots expected, actual;
    struct snapshots
        upgraded; /* today's format of `actual`, if --update is to replace an older one */
    struct overlaps *overlaps;
    size_t entries_seen;                  /* in the journal */
    const struct journal_entry **unheard; /* those of them whose reply has not been read */
    size_t unheard_count;
    bool is_to_compare;
    bool has_had_more_time;
};

/* The step's recording, which is read on first use; or NULL, and the trial has failed. */
struct recording *recording_open(struct step *step);

/* Takes in what the mocks have got and said since the last look. */
void recording_look(const struct step *step, struct recording *recording);

#endif
