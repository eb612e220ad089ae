/*
 * The planner's loop: ask the LLM, run the tools that it calls, give it their results, and ask
 * again, until it answers without a call or its steps run out. One question to the LLM is a step.
 *
 * The calls of a step start in order, as many at once as the settings allow, and their results go
 * back in that order. The last step offers no tools, so that it ends in an answer; if there is only
 * one step, it keeps them. A conversation sends the `task.*` frames of its calls and no other.
 */
#ifndef PLAN_CONVERSATION_H
#define PLAN_CONVERSATION_H

#include "src/plan/compaction.h"
#include "src/plan/messages.h"

/* A call like this many in a row just before it is not run. */
#define CONVERSATION_MAX_REPEATS 2

/* After a pause no agent can be called, so this many steps are plenty to tell the user. */
#define CONVERSATION_STEPS_AFTER_PAUSE 5

struct conversation;

struct conversation_options {
    struct scope *scope;           /* with its tools; must outlive the conversation */
    struct buf system;             /* taken: the system prompt */
    struct messages messages;      /* taken: those to start from */
    struct compaction *compaction; /* of their past, if they have one; must outlive it too */
    int64_t max_steps;             /* 0 for no cap */

    /* A piece of what the LLM says in a step; steps count from 1. */
    void (*on_text)(void *arg, int64_t step, struct span text);

    /* One of these comes once, never from inside conversation_start, and may free it. */
    void (*on_end)(void *arg, enum chat_finish finish);
    void (*on_failure)(void *arg, const struct error *error);
    void *arg;
};

struct conversation *conversation_start(const struct conversation_options *options);

int64_t conversation_steps(const struct conversation *conversation);

/* Of one that has ended: whether that was for want of steps, and not by the LLM's choice. */
bool conversation_ran_out(const struct conversation *conversation);

/* Fails the tool calls that are under way, and cancels their tasks. Only freeing may follow. */
void conversation_abandon(struct conversation *conversation, const char *reason);

void conversation_free(struct conversation *conversation);

#endif
