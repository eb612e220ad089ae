/* A stream with everything taken out that differs between two runs of the same scenario. */
#ifndef TRAFFIC_TRANSCRIPT_H
#define TRAFFIC_TRANSCRIPT_H

#include "src/base/jsonx.h"

/*
 * Appends `stream` without its comment lines, and with each UUID written as <id-N>, numbered by
 * first appearance. `aliases` maps more text, such as a mock's address, to what stands for it.
 * Every other byte is kept.
 */
void transcript_make(struct buf *out, struct span stream, const json_t *aliases);

/* The first frame in which two transcripts differ. A side that has ended has an empty frame. */
struct transcript_difference {
    size_t frame; /* from 1 */
    size_t line;  /* from 1: where the frame starts */
    size_t byte;  /* from 1: within the frame */
    struct span expected, actual;
};

/* Returns false if the two are the same. */
bool transcript_differs(struct span expected, struct span actual,
                        struct transcript_difference *difference);

#endif
