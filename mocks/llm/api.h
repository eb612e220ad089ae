/*
 * One of the APIs in which an LLM is asked. Only its own folder knows how it spells a request or a
 * reply: the rest of the mock, and all of the harness, go through this table.
 */
#ifndef MOCKS_LLM_API_H
#define MOCKS_LLM_API_H

#include "mocks/llm/heard.h"
#include "mocks/llm/provider.h"
#include "mocks/llm/stream.h"

/* Answers what a client asks on the side, with JSON, or refuses. The script has no part in it. */
typedef bool llm_answerer(const struct mock_llm_request *request, struct buf *out,
                          struct llm_refusal *refusal);

struct llm_route {
    const char *method;
    const char *path;     /* in which * stands for any text */
    llm_answerer *answer; /* NULL where the request is for a reply */
    const char *header;   /* if set, the request must have it; this route then wins over others */
};

struct llm_api {
    const char *name;
    const struct llm_route *routes; /* they end with an empty one */

    /* The body's members that the conversation comes from. The first lists the messages. */
    const char *const *content_keys;
    const char *text_key;   /* the way from one of those to its text, such as ".content" */
    const char *known_keys; /* all the members that its SDK has, with spaces between */

    /* Where the API key may stand besides Authorization, and the status for a wrong one. */
    const char *key_header, *key_parameter;
    int wrong_key_status;

    /*
     * A request. `read` takes any body, and `memory` may be NULL. `check` gets an object, and says
     * if the provider would take it. Both are linear in the conversation.
     */
    void (*read)(struct llm_conversation *conversation, const char *target,
                 const struct llm_memory *memory);
    bool (*check)(const struct mock_llm_request *request, struct llm_refusal *refusal);
    bool (*refuse_size)(int64_t tokens, int64_t window, struct llm_refusal *refusal);

    /* A reply. With a `then` that is no error, a whole one stops after its text. */
    void (*add_whole)(const struct llm_reply *reply, struct buf *out);
    bool fails_under_200; /* add_whole also writes a `then` that is an error, which is else a 500 */
    void (*add_error)(const struct llm_error *error, struct buf *out);
    void (*send_events)(struct llm_stream *stream);
    void (*send_error_event)(struct llm_stream *stream, const struct llm_error *error);
    void (*remember)(const struct mock_llm_request *request,
                     const struct llm_reply *reply); /* or NULL */

    /* A reply that was recorded: one of its events, or all of it if it is whole. */
    void (*hear)(struct llm_heard *heard, const json_t *event);
};

extern const struct llm_api llm_chat_api, llm_responses_api, llm_anthropic_api, llm_gemini_api;

/* The route that serves a request, and its API; or NULL, and the first. `headers` may be NULL. */
const struct llm_route *llm_api_find(const char *method, const char *path,
                                     const struct headers *headers, const struct llm_api **api);

/* The name of the API that has this path, if it is a known one that is not served; or NULL. */
const char *llm_api_unserved(const char *path);

/* The API of a recorded POST, whose path may start anyhow. By default it is the first. */
const struct llm_api *llm_api_of_target(const char *target);

/* A new conversation, from a request that was recorded. `body` may be NULL. */
struct llm_conversation *llm_api_read(const char *target, const json_t *body);

#endif
