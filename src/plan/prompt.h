/* What the planner's LLM is told before its first step. */
#ifndef PLAN_PROMPT_H
#define PLAN_PROMPT_H

#include "src/plan/scope.h"

/* What is remembered of a session: a summary, and the turns that it does not cover. */
struct prompt_past {
    struct span summary; /* without the marker; empty if there is none */
    const struct plan_turn *turns;
    size_t turn_count;
};

#define PROMPT_SUMMARY_MARKER "[Prior session context, compacted]"

/* The past as the client sent it. It points into the request. */
struct prompt_past prompt_past_of(const struct plan_request *request);

/* Appends a section to a system prompt, after a blank line. An empty one is left out. */
void prompt_add_section(struct buf *system, struct span section);

/*
 * Appends the planner's prompt, the listings of recipes and sources, the operator's instructions,
 * the live catalogs, and then what this request alone adds, so that a provider can cache the rest.
 */
void prompt_add_system(struct buf *system, const struct scope *scope);

/* Appends the text of the message that holds a summary; or nothing, if that is empty. */
void prompt_add_summary(struct buf *text, const char *marker, struct span summary);

#endif
