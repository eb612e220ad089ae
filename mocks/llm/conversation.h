/*
 * What a request to the LLM says, whichever API it came in. The same exchange gives the same
 * messages in each: one for each tool result, and one for all that the assistant said at a time.
 *
 * It is read from refused requests too, so any value but a message's `text` may be NULL or of
 * the wrong type. The conversation keeps alive all that it points to.
 */
#ifndef MOCKS_LLM_CONVERSATION_H
#define MOCKS_LLM_CONVERSATION_H

#include "mocks/core/journal.h"

#define LLM_NOWHERE SIZE_MAX

enum llm_role {
    LLM_SYSTEM,
    LLM_USER,
    LLM_ASSISTANT,
    LLM_TOOL,
};

/* Each `source` is the thing as its API spelt it, for a reader who must lose nothing. */

struct llm_past_call {
    const json_t *id, *name;
    const json_t *arguments; /* as text */
    const json_t *source;
};

struct llm_message {
    enum llm_role role;
    const json_t *text;    /* a string: all of its texts, joined */
    const json_t *answers; /* a result's: the id of its call */
    bool is_error;         /* a result's: it is marked so, where its API has such a mark */
    struct llm_past_call *calls;
    size_t call_count;
    size_t at; /* its index in the body's list, or LLM_NOWHERE */
    const json_t *source;
};

struct llm_tool {
    const json_t *name, *description, *parameters;
    const json_t *source;
    bool takes_text; /* and not JSON, as OpenAI's custom tools do */
};

struct llm_conversation {
    const struct llm_api *api;
    const json_t *whole; /* the body, with anything that it only refers to put in its place */
    const json_t *model;
    struct llm_message *messages;
    size_t message_count;
    struct llm_tool *tools;
    size_t tool_count;
    const json_t *forced_tool; /* the name of the one tool that must be called, or NULL */
    const json_t *schema;      /* the JSON Schema that the answer must fit, or NULL */
    bool wants_json;
    bool forbids_calls, requires_call;
    bool may_be_truncated; /* to fit the window, and not be refused */

    bool is_streamed;
    bool streams_a_list; /* of JSON, in place of server-sent events */
    bool wants_usage;    /* in a stream, where that must be asked for */
    json_t *kept;
};

struct llm_conversation *llm_conversation_new(const struct llm_api *api, const json_t *body);
void llm_conversation_free(void *reading); /* as a journal's entry frees it */

/* That of a journal's entry of the kind JOURNAL_COMPLETION. */
const struct llm_conversation *llm_conversation_of(const struct journal_entry *entry);

const char *llm_role_name(enum llm_role role);

/* The last message in a role, or NULL. */
const struct llm_message *llm_conversation_last(const struct llm_conversation *conversation,
                                                enum llm_role role);

/* For the APIs' readers. What is added is valid until the next of its kind is. */

/* Takes a value, and gives it back for as long as the conversation lives. */
json_t *llm_conversation_keep(struct llm_conversation *conversation, json_t *value);

/* A string as it is, any other value as JSON, and NULL as NULL. */
const json_t *llm_conversation_as_text(struct llm_conversation *conversation, const json_t *value);

/* `content` is a string, a list of parts of which some have `text`, or nothing. */
struct llm_message *llm_conversation_add(struct llm_conversation *conversation, enum llm_role role,
                                         size_t at, const json_t *content, const json_t *source);
void llm_message_add_call(struct llm_message *message, struct llm_past_call call);

/* The system prompt, where it stands apart from the messages. NULL adds nothing. */
void llm_conversation_add_system(struct llm_conversation *conversation, const json_t *content);

/* `source` has the name and the description. */
struct llm_tool *llm_conversation_add_tool(struct llm_conversation *conversation,
                                           const json_t *source, const json_t *parameters);

/* Says that some tool must be called: the one of this name or, given NULL, any of those read. */
void llm_conversation_force_call(struct llm_conversation *conversation, const json_t *name);

#endif
