/*
 * The events of one reply, each with a name and JSON as its data. Whoever reads the reply decides
 * what an event is, and may use `reader` for that. `struct event_stream stream = {0}` is empty.
 */
#ifndef TRAFFIC_EVENT_STREAM_H
#define TRAFFIC_EVENT_STREAM_H

#include "harness/traffic/sse_strict.h"
#include "src/base/jsonx.h"

#define EVENT_STREAM_MAX_EVENTS 200000
#define EVENT_STREAM_MAX_VALUES JSONX_MAX_VALUES /* in the data of all events */

struct stream_event {
    char *name;
    json_t *data;
};

struct event_stream {
    struct sse_strict reader;
    struct stream_event *events;
    size_t count;
    size_t value_count;
    struct buf line; /* in lines of JSON: the one that has yet to end */
    size_t line_count;
    bool is_last_at_fault; /* after a failure: it lies in the newest event, not in bytes after it */
    struct buf half_character; /* the \uD8xx that ended the last piece of text, if one did */
};

void event_stream_release(struct event_stream *stream);

/* Takes `data`. */
void event_stream_add(struct event_stream *stream, struct span name, json_t *data);

/* Gives `take` each server-sent event that `bytes` complete. After a failure, feed no more. */
typedef bool event_stream_taker(void *arg, struct sse_strict_event event, struct error *error);
bool event_stream_feed(struct event_stream *stream, struct span bytes, event_stream_taker *take,
                       void *arg, struct error *error);

/* Likewise for lines of JSON, whose events have no name. A last line needs a line end fed to it. */
bool event_stream_feed_lines(struct event_stream *stream, struct span bytes,
                             event_stream_taker *take, void *arg, struct error *error);

/* Whether the bytes may end here. */
bool event_stream_end(const struct event_stream *stream, struct error *error);

/* New values: the list of names; the data of each event `name`; and their `member`, joined. */
json_t *event_stream_names(const struct event_stream *stream);
json_t *event_stream_data(const struct event_stream *stream, const char *name);
json_t *event_stream_text(const struct event_stream *stream, const char *name, const char *member);

#endif
