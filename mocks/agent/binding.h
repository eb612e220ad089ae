/* A binding: how calls, results and errors travel. Each is a file in bindings/. */
#ifndef MOCKS_AGENT_BINDING_H
#define MOCKS_AGENT_BINDING_H

#include "mocks/agent/engine.h"

struct binding {
    const char *name;     /* in a spec, and in a fault's tags */
    const char *protocol; /* on a card */
    const char *path;     /* of its URL, below the endpoint; it gets what lies below that too */
    bool speaks_proto;    /* so a dialect that has no protobuf file does not have it */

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
};

/* In the order in which a card lists them, and then NULL. */
extern const struct binding *const bindings[];

#endif
