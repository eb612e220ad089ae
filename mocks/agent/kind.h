/* The seam between what all mock agents share (agent.c) and what makes each kind its own. */
#ifndef MOCKS_AGENT_KIND_H
#define MOCKS_AGENT_KIND_H

#include "mocks/agent/agent.h"
#include "mocks/core/mock_exchange.h"

struct agent_call;

struct agent_kind {
    const char *name;

    /* Optional: makes and frees the kind's state. The agent has its URL and DID by then. */
    void *(*start)(const struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error);
    void (*stop)(void *state);

    /*
     * A kind has one of these three. `answer` gets each message and poll that the dialect accepts.
     * `serve` gets every request as bytes, with the endpoint's own path taken off the front of
     * `path`; its journal entry already has a kind, a message and the start of a summary.
     * `route` is like `serve`, but gets only requests for its card or below its endpoint, and none
     * for the DID document.
     */
    void (*answer)(void *state, struct agent_call *call);
    void (*serve)(void *state, struct mock_exchange *exchange, const char *path);
    void (*route)(void *state, struct mock_exchange *exchange, const char *path);

    /* Optional, with `answer`: sees each call before the dialect does. False means it has answered.
     */
    bool (*admits)(void *state, struct mock_exchange *exchange);

    const char *(*extension)(const void *state); /* optional: a URI for the card, or NULL */
    bool cancels_finished_tasks;                 /* where a real agent would refuse */
};

/* What an agent lends to its kind. */
struct agent_parts {
    struct loop *loop;
    const struct dialect *dialect;
    const struct identity *identity;
    const struct fault *fault; /* may be NULL */
};

struct agent_parts mock_agent_parts(const struct mock_agent *agent);

extern const struct agent_kind echo_kind;      /* in Bindu's dialect */
extern const struct agent_kind reference_kind; /* the echo agent in the others */
extern const struct agent_kind script_kind;
extern const struct agent_kind payment_kind;

/* mock_agent_make_payment, given a payment agent's state. */
json_t *payment_kind_make_payment(void *state, const json_t *step);

#endif
