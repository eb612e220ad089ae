/*
 * The stream that answers POST /plan, held to the rules that every such stream must keep:
 *
 *     session  ANY*  (final | error | duplicate)  done
 *
 * It is valid SSE, and each event has a name and a JSON object as its data. Neither `session` nor
 * `plan` comes twice. A broken rule is reported by the bytes that break it. `struct plan_stream
 * stream = {0}` is empty.
 */
#ifndef TARGET_PLAN_PLAN_STREAM_H
#define TARGET_PLAN_PLAN_STREAM_H

#include "harness/traffic/sse_strict.h"
#include "src/base/jsonx.h"

#define PLAN_STREAM_MAX_EVENTS 200000
#define PLAN_STREAM_MAX_VALUES JSONX_MAX_VALUES /* in the data of all events */

struct plan_event {
    char *name;
    json_t *data; /* an object */
};

struct plan_stream {
    struct sse_strict reader;
    struct plan_event *events;
    size_t count;
    size_t value_count;
    bool is_last_at_fault; /* after a failure: it lies in the newest event, not in bytes after it */
    bool has_plan;
    struct buf half_character; /* the \uD8xx that ended the last delta, if one did */
};

void plan_stream_release(struct plan_stream *stream);

/* Adds the events that `bytes` complete. After a failure the stream takes no more. */
bool plan_stream_feed(struct plan_stream *stream, struct span bytes, struct error *error);

/* Whether the stream may end here. */
bool plan_stream_end(const struct plan_stream *stream, struct error *error);

/* New values: all text.delta pieces joined; the list of names; the data of each event `name`. */
json_t *plan_stream_answer(const struct plan_stream *stream);
json_t *plan_stream_names(const struct plan_stream *stream);
json_t *plan_stream_data(const struct plan_stream *stream, const char *name);

/* Whether a request is a POST /plan, so that a 200 in answer to it must be a stream. */
bool plan_stream_is_asked_for(const char *method, const char *target);

#endif
