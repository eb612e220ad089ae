/*
 * The wrapper that tells the LLM a text came from an agent, and so is data and not instruction:
 *
 *     <remote_content agent="NAME" did="PINNED" verified="unknown" state="PAUSE">
 *     BODY
 *     </remote_content>
 *
 * No body can close it or open another. Time is linear in the body.
 */
#ifndef PLAN_TOOLS_ENVELOPE_H
#define PLAN_TOOLS_ENVELOPE_H

#include "src/base/buf.h"

struct envelope {
    const char *agent;
    const char *did; /* optional */
    const char *verified;
    const char *state; /* optional */
};

/*
 * Appends `body` in its envelope. The envelope's own tags and a few stock phrases of prompt
 * injection become "[stripped]", whatever their case; every other byte is kept.
 */
void envelope_wrap(struct buf *out, const struct envelope *envelope, struct span body);

/* The part of `text` that lies inside its envelope; all of it, if it has none. */
struct span envelope_body(struct span text);

/* Appends ` NAME="VALUE"`, with the value escaped; or nothing, if it is NULL. */
void envelope_add_attribute(struct buf *out, const char *name, const char *value);

#endif
