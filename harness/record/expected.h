/* Writes what each recorded plan expects of a gateway. The plans of one run go through one writer.
 */
#ifndef RECORD_EXPECTED_H
#define RECORD_EXPECTED_H

#include "harness/snapshot/snapshot.h"
#include "mocks/fixture/fixture.h"

struct expected_writer;

/* All borrowed, and without secrets. */
struct expected_plan {
    size_t number;                            /* of its step, from 1 */
    const struct fixture_exchange *exchanges; /* the plan's own, and those that followed it */
    size_t count;
    const struct event_stream *stream;
    const json_t *aliases; /* the run's addresses and its folder, to what stands for each */
};

/* `setup` is what the gateway was started with. */
struct expected_writer *expected_writer_new(const json_t *setup);
void expected_writer_free(struct expected_writer *writer);

/*
 * Writes SNAPSHOTS_FILE in `folder`. Returns a new object, whose members the `source` of the step's
 * traffic must have; or NULL.
 */
json_t *expected_write(struct expected_writer *writer, const struct expected_plan *plan,
                       const char *folder, struct error *error);

#endif
