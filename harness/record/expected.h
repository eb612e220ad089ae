/* Writes what each recorded step expects of a target. The steps of one run go through one writer.
 */
#ifndef RECORD_EXPECTED_H
#define RECORD_EXPECTED_H

#include "harness/record/steps.h"
#include "harness/snapshot/snapshot.h"

struct expected_writer;

/* The tape has no secrets, and must outlive the writer. */
struct expected_writer *expected_writer_new(const struct tape *tape);
void expected_writer_free(struct expected_writer *writer);

/*
 * Writes SNAPSHOTS_FILE in `folder`, for the step of this number, from 1. Returns a new object,
 * whose members the `source` of the step's traffic must have; or NULL.
 */
json_t *expected_write(struct expected_writer *writer, const struct recorded_step *step,
                       size_t number, const char *folder, struct error *error);

#endif
