/*
 * Puts the pieces of a reply's tool calls together, for chat_reply.c. Providers leave out the
 * index, reuse it or count pieces with it, and they omit, repeat or change ids and names. So no one
 * field decides which call a piece belongs to: the braces of the arguments so far have a say too.
 */
#ifndef PROTO_CHAT_CALLS_H
#define PROTO_CHAT_CALLS_H

#include "src/proto/chat_reply.h"

struct call_progress;

/* `struct chat_calls calls = {0}` is ready. It serves one reply. */
struct chat_calls {
    bool whole;                     /* set by the owner: each piece is a call of its own */
    struct call_progress *progress; /* one for each of the reply's calls */
};

void chat_calls_release(struct chat_calls *calls);

/* Adds the `tool_calls`, or the older `function_call`, of a delta or a message to the reply. */
bool chat_calls_read(struct chat_calls *calls, struct chat_reply *reply, const json_t *delta,
                     struct error *error);

/* Once the reply has its finish reason, marks the calls that were cut short. */
void chat_calls_finish(const struct chat_calls *calls, struct chat_reply *reply);

#endif
