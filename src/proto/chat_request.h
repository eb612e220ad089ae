/*
 * Writes Chat Completions requests. A conversation sends its whole past at every step, so messages
 * and tools are kept as JSON text, each written once: a list is a buffer of objects with commas
 * between them. All text must be valid UTF-8.
 */
#ifndef PROTO_CHAT_REQUEST_H
#define PROTO_CHAT_REQUEST_H

#include "src/proto/chat_reply.h"

void chat_add_message(struct buf *messages, const char *role, struct span text);

/* A message whose content is a list of text parts. */
void chat_add_parts(struct buf *messages, const char *role, const struct span *parts, size_t count);

/* The assistant's message that asked for tools. A result for each call must follow. */
void chat_add_reply(struct buf *messages, const struct chat_reply *reply);
void chat_add_tool_result(struct buf *messages, struct span call_id, struct span text);

void chat_add_tool(struct buf *tools, const char *name, struct span description,
                   const json_t *parameters);

struct chat_request {
    const char *model;             /* a leading "openrouter/" is dropped, from fallbacks too */
    const json_t *fallback_models; /* an array of strings, or NULL */
    const json_t *temperature;     /* a number, or NULL */
    const json_t *top_p;           /* likewise */
    struct span system;            /* the system message's text; none is sent if it is empty */
    struct span messages;          /* a list; not empty */
    struct span tools;             /* a list; may be empty */
    bool stream;
};

void chat_write_request(struct buf *out, const struct chat_request *request);

#endif
