/*
 * Replaces the older turns of a long session with a summary, at most once in a plan.
 *
 * The summariser reads the earlier summary and every word of those turns, so the new summary stands
 * for everything before the kept turns and the client need store only the latest. What does not fit
 * one request is read in parts, each with the summary so far. If the summariser fails, says nothing
 * or is cut short, the past stays as it was.
 */
#ifndef PLAN_COMPACTION_H
#define PLAN_COMPACTION_H

#include "src/plan/prompt.h"

#define COMPACTION_RESERVE 16000      /* tokens left for the prompt, tools and answer */
#define COMPACTION_TRIGGER_PERCENT 80 /* of the rest */
#define COMPACTION_KEPT_TURNS 4       /* at least, if they fit; the first one kept is a user's */
#define COMPACTION_SUMMARY_TOKENS 600 /* that a summary is expected to take */

struct compaction;

/* Starts with the past that the client sent. `scope` is the planner's, and must outlive it. */
struct compaction *compaction_new(struct scope *scope);
void compaction_free(struct compaction *compaction);

const struct prompt_past *compaction_past(const struct compaction *compaction);

/* Whether the past has reached the threshold. */
bool compaction_is_due(const struct compaction *compaction);

/*
 * Starts summarising, so that the past will take at most `room` tokens. False if that has been
 * tried already, or no turn can go. Otherwise on_done comes once, later. If all went well, the past
 * has changed by then and the client has been sent a `compaction-summary`.
 */
bool compaction_start(struct compaction *compaction, int64_t room, void (*on_done)(void *arg),
                      void *arg);

#endif
