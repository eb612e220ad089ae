/*
 * A scripted reply on its way out as server-sent events. An API appends each event's data to `out`,
 * between llm_stream_begin_event and llm_stream_end_event. Events with no wait between them share a
 * write.
 */
#ifndef MOCKS_LLM_STREAM_H
#define MOCKS_LLM_STREAM_H

#include "mocks/llm/reply.h"

struct llm_stream {
    const struct llm_reply *reply;
    struct mock_exchange *exchange;
    uint64_t pace_ms;
    const char *line_end;
    bool comments;
    bool is_list;       /* the events are the items of one JSON list */
    size_t events;      /* sent so far */
    size_t max_events;  /* any later ones are dropped, until the fault */
    size_t event_start; /* in `out` */
    bool has_dropped;
    struct buf opening; /* for the API: what its events repeat */
    struct buf out;     /* not yet written */
};

/* Sends the reply, from its head to its end. */
void llm_stream_send(const struct llm_reply *reply, struct mock_exchange *exchange,
                     uint64_t pace_ms);

/* `name` may be NULL. */
void llm_stream_begin_event(struct llm_stream *stream, const char *name);
void llm_stream_end_event(struct llm_stream *stream);

/* Begins an event of that name, whose data starts {"type":"NAME" */
void llm_stream_begin_typed_event(struct llm_stream *stream, const char *name);

/* Writes what there is, so that what follows has a write of its own. */
void llm_stream_flush(struct llm_stream *stream);

/* A place in a reply's text. Set `pieces` alone, or `rest` for text that is not in the spec. */
struct llm_deltas {
    const json_t *pieces;
    size_t next;
    struct span rest;
};

/* Gives the next delta, after any wait that stands before it. False at the end. */
bool llm_stream_next_delta(struct llm_stream *stream, struct llm_deltas *deltas,
                           struct span *delta);

/* For when the last delta is out. Waits for the pace, and says whether the finish is to follow. */
bool llm_stream_may_finish(struct llm_stream *stream);

#endif
