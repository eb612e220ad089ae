/*
 * What the gateway says to an agent. Dialects differ in a few names and rules, and each is one row
 * of a table. Replies are read without regard to dialect: see a2a_reply.h.
 */
#ifndef PROTO_A2A_H
#define PROTO_A2A_H

#include "src/base/jsonx.h"

#define A2A_TASK_ID_KEYS 3

struct a2a_dialect {
    const char *name; /* kept in resume objects, so it never changes */
    const char *send_method;
    const char *get_method;
    const char *cancel_method;
    const char *extensions_header;

    /* What get and cancel call the task's id: the dialect's own word, then its neighbours'. */
    const char *task_id_keys[A2A_TASK_ID_KEYS];

    bool client_names_task;  /* a message that starts a task carries the task's id */
    bool may_block;          /* a send waits for the task's end unless it is told not to */
    bool path_ends_in_slash; /* one is added if the endpoint has none */
};

extern const struct a2a_dialect a2a_bindu;
extern const struct a2a_dialect a2a_v0_3;

/* NULL if `name` is NULL or unknown. */
const struct a2a_dialect *a2a_dialect_named(const char *name);

struct a2a_message {
    struct span text;
    const char *message_id;
    const char *context_id;        /* optional */
    const char *task_id;           /* optional */
    const char *reference_task_id; /* optional */
    const json_t *metadata;        /* optional */
};

/* New `params` for the dialect's send method. */
json_t *a2a_send_params(const struct a2a_dialect *dialect, const struct a2a_message *message);

#endif
