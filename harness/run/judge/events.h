/* A step's expectations of its stream. Each check that returns false has failed the trial. */
#ifndef RUN_JUDGE_EVENTS_H
#define RUN_JUDGE_EVENTS_H

#include "harness/run/step.h"

#define EVENTS_MAX_TRANSCRIPT_BYTES FRONT_MAX_REPLY_BYTES

/* The first event from `start` on that fits `NAME` or `{NAME: MATCHER}`; stream->count if none. */
size_t events_find(const struct event_stream *stream, const struct yamlx *pattern, size_t start);

/* Each of the front's alarms must be listed in `events`. For an `error`, `frames` will do. */
bool events_check_listed(struct step *step);

/* `events`, `never`, and the front's own key, such as `tasks`. */
bool events_check_order(struct step *step);
bool events_check_never(struct step *step);
bool events_check_outcome(struct step *step);

/* Compares the stream with the `transcript` file, or writes that if the run is to update. */
bool events_check_transcript(struct step *step);

/* Adds a note with the names of the events that came. */
void events_note_names(const struct event_stream *stream, struct failure *failure);

#endif
