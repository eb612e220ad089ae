/*
 * Whether a tool result tells an LLM that the work was not done. It has only words to say so with,
 * and only its author's own count: those that are neither the agent's nor in its plain successes.
 * No list has every way to say it, so what cannot be told is an answer of its own.
 */
#ifndef RUN_WORDING_H
#define RUN_WORDING_H

#include "src/base/span.h"

enum wording {
    WORDING_PLAIN,   /* nothing sets it apart from a success */
    WORDING_UNCLEAR, /* it has other words of its own, or the agent's may tell of trouble */
    WORDING_FAILURE, /* its own words name a failure, in English, and no success */
};

/* `usual` is what its author said of plain successes; `agents` has all of the agent's texts. */
enum wording wording_of(struct span result, struct span usual, struct span agents);

#endif
