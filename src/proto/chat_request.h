/*
 * Writes Chat Completions requests. Messages and tools are written straight into JSON text: a list
 * is a buffer of objects with commas between them. All text must be valid UTF-8.
 */
#ifndef PROTO_CHAT_REQUEST_H
#define PROTO_CHAT_REQUEST_H

#include "src/proto/chat_reply.h"

void chat_add_message(struct buf *messages, const char *role, struct span text);

/* A message that was written as a list of its own. */
void chat_add_written(struct buf *messages, struct span message);

/* A message whose content is a list of text parts. */
void chat_add_parts(struct buf *messages, const char *role, const struct span *parts, size_t count);

/* The assistant's message that asked for tools. A result for each call must follow. */
void chat_add_reply(struct buf *messages, const struct chat_reply *reply);
void chat_add_tool_result(struct buf *messages, struct span call_id, struct span text);

void chat_add_tool(struct buf *tools, const char *name, struct span description,
                   const json_t *parameters);

#define CHAT_MAX_MODELS 3 /* that OpenRouter takes in one request */

/* The members that a request can do without, and that some providers refuse. */
enum chat_extra {
    CHAT_CACHE_CONTROL = 1 << 0,
    CHAT_MODELS = 1 << 1, /* and `route` */
    CHAT_STREAM_OPTIONS = 1 << 2,
    CHAT_TEMPERATURE = 1 << 3,
    CHAT_TOP_P = 1 << 4,
};

struct chat_request {
    const json_t *temperature; /* a number, or NULL */
    const json_t *top_p;       /* likewise */
    struct span system;        /* the system message's text; none is sent if it is empty */
    struct span messages;      /* a list; not empty */
    struct span tools;         /* a list; may be empty */
    bool stream;
};

/* The extras that are worth sending to a model, which is named as the operator has it. */
unsigned chat_extras_for(const char *model);

/*
 * Writes a request for the first of `count` models, each without a leading "openrouter/". Any
 * others are its fallbacks. Of the extras it has only those in `extras`, and returns the ones that
 * it has.
 */
unsigned chat_write_request(struct buf *out, const struct chat_request *request,
                            const struct span *models, size_t count, unsigned extras);

#endif
