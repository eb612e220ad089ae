/*
 * Server-sent events, written strictly and read tolerantly.
 *
 * The reader splits a byte stream into events. Input may be cut anywhere: the same bytes always
 * give the same events. Time is linear in the input. Lines may end in LF, CRLF or CR; a leading
 * byte order mark, comments, unknown fields and events with no data are skipped.
 */
#ifndef PROTO_SSE_H
#define PROTO_SSE_H

#include "src/base/jsonx.h"

/* Appends one event, with its data as JSON on one line. */
void sse_write(struct buf *out, const char *name, const json_t *data);

struct sse_reader;

struct sse_event {
    struct span name; /* empty if the event has none */
    struct span data; /* its data lines, joined by LF */
};

enum sse_result {
    SSE_EVENT,
    SSE_NEEDS_MORE, /* all of the input has been consumed */
    SSE_TOO_LARGE,  /* the reader can now only be freed */
};

/* `max_event_bytes` bounds an event's data so far together with the line being read. */
struct sse_reader *sse_reader_new(size_t max_event_bytes);
void sse_reader_free(struct sse_reader *reader);

/*
 * Consumes bytes from the front of *input until one event is complete.
 * *event points into the reader and is valid until the next call.
 */
enum sse_result sse_reader_next(struct sse_reader *reader, struct span *input,
                                struct sse_event *event);

/* At the end of the stream: gives the last event, if only its line ends were missing. */
bool sse_reader_finish(struct sse_reader *reader, struct sse_event *event);

#endif
