/*
 * What the gateway says to an agent. Dialects differ in a few names and rules, and each is one row
 * of a table. Replies are read without regard to dialect: see a2a_reply.h.
 */
#ifndef PROTO_A2A_H
#define PROTO_A2A_H

#include "src/base/jsonx.h"

#define A2A_TASK_ID_KEYS 3
#define A2A_VERSION_HEADER "A2A-Version"
#define A2A_VERSION_NOT_SUPPORTED (-32009) /* in 1.0; Bindu means "not authenticated" by it */

struct a2a_dialect {
    const char *name;    /* kept in resume objects, so it never changes */
    const char *version; /* for A2A_VERSION_HEADER; NULL if the dialect has no such header */
    const char *send_method;
    const char *get_method;
    const char *cancel_method;
    const char *extensions_header;

    /* What get and cancel call the task's id: the dialect's own word, then its neighbours'. */
    const char *task_id_keys[A2A_TASK_ID_KEYS]; /* NULL after the last, if there are fewer */

    const char *user_role;

    /* The member of a send's configuration, and its value, that asks for a reply at once. */
    const char *no_wait_key; /* NULL if a send never waits */
    bool no_wait_value;

    bool has_kinds;           /* messages and parts say what they are in `kind` */
    bool client_names_task;   /* a message that starts a task carries the task's id */
    bool agent_names_context; /* a message carries no context but one that the agent gave */
    bool path_ends_in_slash;  /* one is added if the endpoint has none */
};

extern const struct a2a_dialect a2a_bindu;
extern const struct a2a_dialect a2a_v0_3;
extern const struct a2a_dialect a2a_v1_0;

/* NULL if `name` is NULL or unknown. */
const struct a2a_dialect *a2a_dialect_named(const char *name);

struct a2a_message {
    struct span text;
    const char *message_id;
    const char *context_id;        /* optional */
    const char *task_id;           /* optional */
    const char *reference_task_id; /* optional */
    const json_t *metadata;        /* optional */
    bool waits;                    /* for the task to end or pause, if the dialect can */
};

/* New `params` for the dialect's send method. */
json_t *a2a_send_params(const struct a2a_dialect *dialect, const struct a2a_message *message);

#endif
