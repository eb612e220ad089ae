/*
 * Keeps the traffic of `assay record` on disk, without its secrets, as it grows. Nothing is
 * announced as recorded before it is there.
 */
#ifndef CLI_RECORD_WRITER_H
#define CLI_RECORD_WRITER_H

#include "harness/cli/record/args.h"
#include "harness/record/fair_copy.h"
#include "harness/record/recorder.h"
#include "harness/record/store.h"

/* The owner sets the first group. */
struct record_writer {
    const struct record_args *args;
    struct redactor *redactor;
    struct loop *loop;
    void (*lend)(void *arg, struct tape *tape); /* as recorder_lend; an agent's has only traffic */
    void *arg;

    struct store store;
    struct fair_copy clean;
    struct tape tape; /* what is being written. Its traffic is `clean`'s */
    json_t *ledger;   /* of the files on disk */
    struct timer *next_save;
    uint64_t rest_until_ms;
    struct buf unannounced; /* a line for each of an agent's exchanges that is not yet on disk */
    size_t steps_announced;
    bool save_has_failed;
};

/* Fails if the recording has nowhere to go. It must be released anyway. */
bool record_writer_init(struct record_writer *writer, struct error *error);
void record_writer_release(struct record_writer *writer);

void record_writer_save_soon(struct record_writer *writer);

enum record_ending {
    RECORD_WRITTEN,
    RECORD_EMPTY,
    RECORD_UNWRITABLE
};

/* Takes the last tape, writes it to its place, and says what came of that. */
enum record_ending record_writer_finish(struct record_writer *writer, struct tape tape);

/* Prints lines as the command's, without their secrets. */
void record_say(struct redactor *redactor, const char *lines);

#endif
