/*
 * Replaces the older turns of a long session with a summary, once, before the planner's first step.
 *
 * The summariser is always given the earlier summary, so the new one stands for everything before
 * the kept turns and the client need store only the latest. If the summariser fails, says nothing
 * or is cut short, the past stays as it was.
 */
#ifndef PLAN_COMPACTION_H
#define PLAN_COMPACTION_H

#include "src/plan/io.h"
#include "src/plan/prompt.h"

#define COMPACTION_DEFAULT_WINDOW 128000 /* tokens, for a model that is not known */
#define COMPACTION_RESERVE 16000         /* tokens left for the prompt, tools and answer */
#define COMPACTION_TRIGGER_PERCENT 80    /* of the rest */
#define COMPACTION_KEPT_TURNS 4          /* at least; the first one kept is a user's */

struct compaction;

/* A model's context window in tokens. */
int64_t compaction_window(const char *model);

/*
 * Starts summarising, or returns NULL if there is no need. On success it sends the client a
 * `compaction-summary` and changes *past, which then points into the compaction. Either way on_done
 * comes once. Everything given here must outlive the compaction.
 */
struct compaction *compaction_start(struct io *io, const struct planner_settings *settings,
                                    const char *session_id, struct prompt_past *past,
                                    void (*on_done)(void *arg), void *arg);
void compaction_free(struct compaction *compaction);

#endif
