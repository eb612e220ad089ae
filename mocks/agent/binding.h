/* A binding: how calls, results and errors travel. Each is a file in bindings/. */
#ifndef MOCKS_AGENT_BINDING_H
#define MOCKS_AGENT_BINDING_H

#include "mocks/agent/engine.h"
#include "mocks/agent/style.h"

/* The port of a binding that has one of its own. */
struct door {
    struct door *next;
    struct mock_agent *agent;
    const struct binding *binding;
    void *server;
    char *address; /* for the card */
};

/* How a stream is labelled, and how each event's JSON is framed, as style_new_event does it. */
struct stream_form {
    const char *media_type;
    char *(*new_event)(const char *style, struct span json, bool is_first);
};

/* clang-format off */
#define SERVER_SENT_EVENTS {"text/event-stream", style_new_event}
/* clang-format on */

struct binding {
    const char *name;     /* in a spec, and in a fault's tags */
    const char *protocol; /* on a card */
    const char *path;     /* of its URL, below the endpoint; it gets what lies below that too */
    bool speaks_proto;    /* so a dialect that has no protobuf file does not have it */
    const struct dialect *only; /* that has it; NULL for any */

    /* In place of `path`. The first sets `server` and `address`; requests go to agent_serve_door.
     */
    bool (*open)(struct door *door, int port, struct error *error);
    void (*close)(struct door *door);

    /*
     * Reads a request, where `path` is the rest of its path. It calls call_identify, admit_caller,
     * admit_version and call_perform, in that order, until one refuses or it does so itself.
     */
    void (*serve)(struct call *call, struct span path);

    /*
     * Each takes its JSON and returns a new body, for a whole reply or an event. `error` is
     * {code, message, data?}; the second may set the reply's HTTP status.
     */
    json_t *(*wrap_result)(const struct call *call, json_t *result);
    json_t *(*wrap_error)(const struct call *call, const struct refusal_names *names, json_t *error,
                          int *status);

    const char *(*media_type)(const struct call *call); /* of a whole reply */
    struct stream_form stream;

    /* Optional. A fault is not put in where this refuses the body that it would give. */
    bool (*can_carry)(const struct call *call, struct span body);
};

/* In the order in which a card lists them, and then NULL. */
extern const struct binding *const bindings[];

/* For a door, which is `arg`. */
void agent_serve_door(void *arg, struct mock_exchange *exchange);

#endif
