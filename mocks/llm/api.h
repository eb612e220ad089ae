/*
 * One of the APIs in which an LLM is asked. Only its own folder knows how it spells a request or a
 * reply: the rest of the mock, and all of the harness, go through this table.
 */
#ifndef MOCKS_LLM_API_H
#define MOCKS_LLM_API_H

#include "mocks/llm/conversation.h"
#include "mocks/llm/heard.h"
#include "mocks/llm/rules.h"
#include "mocks/llm/stream.h"

struct llm_route {
    const char *method;
    const char *path; /* a pattern for fnmatch */
};

struct llm_api {
    const char *name;
    const struct llm_route *routes; /* they end with an empty one */

    /* The body's members that the conversation comes from. The first lists the messages. */
    const char *const *content_keys;
    const char *text_key; /* the way from one of those to its text, such as ".content" */

    /* A request. `read` takes any body, and `check` says if the provider would. Both are linear. */
    void (*read)(struct llm_conversation *conversation, const char *target);
    bool (*check)(const struct mock_llm_request *request, struct llm_refusal *refusal);

    /* A reply. With a `then`, a whole one stops after its text. */
    void (*add_whole)(const struct llm_reply *reply, struct buf *out);
    void (*add_error)(const struct llm_error *error, struct buf *out);
    void (*send_events)(struct llm_stream *stream);
    void (*send_error_event)(struct llm_stream *stream, const struct llm_error *error);

    /* A reply that was recorded: one of its events, or all of it if it is whole. */
    void (*hear)(struct llm_heard *heard, const json_t *event);
};

extern const struct llm_api llm_chat_api;

/* The API that serves a request, or NULL. */
const struct llm_api *llm_api_find(const char *method, const char *path);

/* The API of a recorded POST, whose path may start anyhow. By default it is the first. */
const struct llm_api *llm_api_of_target(const char *target);

/* A new conversation, from a request that was recorded. `body` may be NULL. */
struct llm_conversation *llm_api_read(const char *target, const json_t *body);

#endif
