/*
 * A behaviour: what makes one kind of agent its own. The engine has checked a call by the time that
 * a behaviour gets it, and serves every other operation itself. Each is a module in behaviours/.
 */
#ifndef MOCKS_AGENT_BEHAVIOUR_H
#define MOCKS_AGENT_BEHAVIOUR_H

#include "mocks/agent/engine.h"
#include "mocks/agent/spec.h"

struct behaviour {
    struct shape shape; /* of its spec. First, so that agent_shape's variants lead to the rest */
    bool offers_everything; /* whatever mock_agent_options says */

    /* Optional: makes and frees its state. The agent has its URL and DID by then. */
    void *(*start)(struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error);
    void (*stop)(void *state);

    /* Optional: adds to what the card says. */
    void (*describe)(const void *state, struct card_facts *card);

    /* Optional: sees each call whose caller is admitted, even a malformed one. False: answered. */
    bool (*admits)(void *state, struct call *call);

    /*
     * Answers call->message, or leaves the call waiting. call->task is the task that the message
     * continues, or NULL until call_accept makes one.
     */
    void (*take_message)(void *state, struct call *call);

    /* Optional: answers a poll of call->task. By default that is respond_task. */
    void (*take_poll)(void *state, struct call *call);

    /* Optional: hears of a subscriber, who has been sent call->task and now watches it. */
    void (*take_subscriber)(void *state, struct call *call);

    /* In place of the engine: answers every request. `path` lacks the endpoint's own path. */
    void (*serve_bytes)(void *state, struct mock_exchange *exchange, const char *path);

    /* Optional: mock_agent_make_payment. */
    json_t *(*make_payment)(void *state, const json_t *step);
};

#endif
