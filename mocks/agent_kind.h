/* The seam between what all mock agents share (agent.c) and what makes each kind its own. */
#ifndef MOCKS_AGENT_KIND_H
#define MOCKS_AGENT_KIND_H

#include "mocks/agent.h"
#include "mocks/visit.h"

struct agent_call;

struct agent_kind {
    const char *name;

    /* Optional: makes and frees the kind's state. The agent has its URL and DID by then. */
    void *(*start)(const struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error);
    void (*stop)(void *state);

    /*
     * A kind has one of these two. `answer` gets each message and poll that the dialect accepts.
     * `serve` gets every request as bytes, with the endpoint's own path taken off the front of
     * `path`; its journal entry already has a kind, a message and the start of a summary.
     */
    void (*answer)(void *state, struct agent_call *call);
    void (*serve)(void *state, struct visit *visit, const char *path);

    const char *(*extension)(const void *state); /* optional: a URI for the card, or NULL */
    bool cancels_finished_tasks;                 /* where a real agent would refuse */
};

extern const struct agent_kind echo_kind;
extern const struct agent_kind script_kind;
extern const struct agent_kind payment_kind;

/* mock_agent_make_payment, given a payment agent's state. */
json_t *payment_kind_make_payment(void *state, const json_t *step);

#endif
