/*
 * Tells what a target made up during a run from what it was given, and stands placeholders for the
 * first. A UUID or a time belongs to whoever said it first, so traffic must be fed in its order.
 *
 *     <id-2.1>            the first UUID that the target made up in step 2
 *     <today>, <now...>   see clock.h
 *     [redacted]          any text within a line. It comes from the redactor
 *     <id>, <time>        any UUID, and any time. Only read, from recordings of format 1
 *
 * In a replay an id's placeholder has two values. One is bound when the target first says a new
 * UUID in that place. The other is the recorded one, which recorded replies and plans still quote.
 */
#ifndef SNAPSHOT_MADE_UP_H
#define SNAPSHOT_MADE_UP_H

#include "src/base/jsonx.h"

struct made_up;

/* `setup` holds the gateway's files and settings. */
struct made_up *made_up_new(const json_t *setup);
void made_up_free(struct made_up *made_up);

/* `names` is what made_up_take_names gave when this step was recorded; NULL while recording. */
void made_up_begin_step(struct made_up *made_up, size_t step, int64_t start_ms,
                        const json_t *names);
void made_up_run_until(struct made_up *made_up, int64_t end_ms);

/* Traffic */

void made_up_note_sent(struct made_up *made_up, struct span body);
void made_up_note_given(struct made_up *made_up, struct span body);

/* The same for decoded JSON, whose strings may come back as ids of any shape. */
void made_up_note_given_value(struct made_up *made_up, const json_t *value);

/* Makes a UUID of the id under `key`, unless it is one already or was given. */
void made_up_reshape_id(const struct made_up *made_up, json_t *object, const char *key);

/* Writing */

/* Appends `text` with placeholders, and numbers the ids that have none yet. */
void made_up_mask(struct made_up *made_up, struct span text, struct buf *out);

/* A new object: each text that was masked in this step, to its placeholder. */
json_t *made_up_take_names(struct made_up *made_up);

/* Comparing. `expected` has placeholders, and `actual` has none. */

/* Format 1 may hold in clear what is now removed from `actual`, so there [redacted] fits any text.
 */
void made_up_allow_old_secrets(struct made_up *made_up, bool allowed);

/* Keeps the numbers in `expected` from being given to other ids. */
void made_up_reserve(struct made_up *made_up, struct span expected);

/* Whether they agree. A diff_same, whose `arg` is the made_up. */
bool made_up_agrees(void *arg, struct span expected, struct span actual);

/* The same, and if they do, new ids are bound to their placeholders. */
bool made_up_bind(struct made_up *made_up, struct span expected, struct span actual);

/* For texts that disagree: binds the new ids of one to the free placeholders of the other in turn.
 */
void made_up_bind_in_order(struct made_up *made_up, struct span expected, struct span actual);

#endif
