/*
 * The stream that answers POST /plan, held to the rules that every such stream must keep:
 *
 *     session  ANY*  (final | error | duplicate)  done
 *
 * It is valid SSE, and each event has a name and a JSON object as its data. Neither `session` nor
 * `plan` comes twice. A broken rule is reported by the bytes that break it.
 */
#ifndef TARGET_PLAN_PLAN_STREAM_H
#define TARGET_PLAN_PLAN_STREAM_H

#include "harness/traffic/event_stream.h"

/* Adds the events that `bytes` complete. After a failure the stream takes no more. */
bool plan_stream_feed(struct event_stream *stream, struct span bytes, struct error *error);

/* Whether the stream may end here. */
bool plan_stream_end(const struct event_stream *stream, struct error *error);

/* A new string: all text.delta pieces joined. */
json_t *plan_stream_answer(const struct event_stream *stream);

#endif
