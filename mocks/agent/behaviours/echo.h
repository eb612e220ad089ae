/* What the echo agent does with a message that it does not simply repeat. */
#ifndef MOCKS_AGENT_BEHAVIOURS_ECHO_H
#define MOCKS_AGENT_BEHAVIOURS_ECHO_H

#include "mocks/agent/behaviour.h"

/*
 * The task starts working, `run` acts on it, and then it goes to `state` and says `text`; each may
 * be NULL. A prompt with neither a state nor a function makes no task: its text is the reply.
 */
struct prompt {
    const char *name, *about;
    const char *state, *text;
    void (*run)(struct task *task);
};

/* Completes the task with the text "done", after `work_ms` if the spec has that. */
void echo_finish_later(struct task *task, int64_t default_ms);

/* tck.c. What the A2A project's test suites mean by call->message; NULL if it is none of theirs. */
const struct prompt *tck_find_prompt(const struct call *call);

#endif
