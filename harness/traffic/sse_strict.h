/*
 * Splits a byte stream into server-sent events, as WHATWG HTML section 9.2 has them, and refuses
 * the mistakes that a browser would pass over in silence: bad UTF-8, a line that is no field, an
 * event with two names, and an event that the stream ends inside.
 *
 * Input may be cut anywhere: the same bytes always give the same events. Time is linear in the
 * input. `struct sse_strict reader = {0}` is ready for a stream's first byte.
 */
#ifndef TRAFFIC_SSE_STRICT_H
#define TRAFFIC_SSE_STRICT_H

#include "src/base/buf.h"
#include "src/base/error.h"

#define SSE_STRICT_MAX_EVENT_BYTES (16 * 1024 * 1024) /* its name, its data and the open line */

struct sse_strict {
    /* Set it to do as a browser does with stray lines, a second name and a name with no data. */
    bool tolerant;

    struct buf line; /* the line that is still open */
    struct buf name;
    struct buf data; /* each data line so far, and an LF after each */
    int lines_read;
    bool after_cr;  /* so an LF that comes next ends no line */
    bool delivered; /* name and data belong to the event that the caller holds */
};

struct sse_strict_event {
    struct span name; /* empty if the event has none */
    struct span data;
    bool is_dropped; /* it has a name and no data line, so no client sees it */
};

enum sse_strict_result {
    SSE_STRICT_MORE, /* the input is used up */
    SSE_STRICT_EVENT,
    SSE_STRICT_INVALID, /* the reader can only be released */
};

void sse_strict_release(struct sse_strict *reader);

/*
 * Consumes bytes from the front of *input until one event is complete. *event points into the
 * reader and is valid until the next call. An error has the stream's line in it.
 */
enum sse_strict_result sse_strict_next(struct sse_strict *reader, struct span *input,
                                       struct sse_strict_event *event, struct error *error);

/* Whether the stream may end here. */
bool sse_strict_end(const struct sse_strict *reader, struct error *error);

#endif
