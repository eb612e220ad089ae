/*
 * A mock A2A agent on a loopback port of its own. docs/reference/mocks.md describes the kinds.
 *
 * The owner follows it through the journal: an entry's `kind` tells a message from a poll or a
 * cancel, and its `message` holds the text and the payment.
 */
#ifndef MOCKS_AGENT_AGENT_H
#define MOCKS_AGENT_AGENT_H

#include "mocks/core/mock_exchange.h"

struct mock_agent;

/* Strings are copied. The journal and the wait_for must outlive the agent. */
struct mock_agent_options {
    const char *name;
    const json_t *spec; /* fits agent_shape (spec.h); the agent keeps a reference */
    const char *folder; /* where a relative `fixture` starts from; NULL for the working directory */
    int port;           /* 0 picks a free one */
    int grpc_port;      /* likewise; any other stands for `binding: all` */
    struct mock_tls tls;

    /* Gateways cache cards by endpoint and keys by DID, so an owner varies these from run to run.
     */
    const char *path; /* the endpoint's, such as "/run-7"; NULL for the root */
    const char *did;  /* NULL for one made from the name */

    /* Streaming, push and HTTP+JSON are on unless the spec says not. Else they wait for it to.
     */
    bool offers_everything;

    /* For an owner with a behaviour of its own: that, in place of the spec's `kind`, and its state.
     */
    const struct behaviour *behaviour;
    void *state;
    bool has_many_endpoints; /* any one more segment of the path leads to the agent too */

    /*
     * For `assay mock`: comes when a client seems to expect another dialect. If it is set, the
     * refusal that the client gets ends with mock_agent_advice.
     */
    loop_callback *on_stranger;
    void *arg;

    struct journal *journal;   /* may be NULL */
    struct wait_for *wait_for; /* may be NULL, and then nothing waits */
};

struct mock_agent *mock_agent_new(struct loop *loop, const struct mock_agent_options *options,
                                  struct error *error);

/* Drops the replies that are still open, and ends their entries. */
void mock_agent_free(struct mock_agent *agent);

/*
 * Gives it another script, and another owner. It keeps its port, connections and card, and drops
 * its open replies and its tasks. `spec` differs from its own only in `replies`. It fails only if a
 * fixture can no longer be read. The journal and the wait_for may be NULL.
 */
bool mock_agent_renew(struct mock_agent *agent, const json_t *spec, struct journal *journal,
                      struct wait_for *wait_for, struct error *error);

/* The endpoint, as http://127.0.0.1:PORT and the path; the DID; and the id of its one skill. */
const char *mock_agent_url(const struct mock_agent *agent);
const char *mock_agent_did(const struct mock_agent *agent);
const char *mock_agent_skill(const struct mock_agent *agent);

/* Where it serves gRPC, as 127.0.0.1:PORT; NULL if it does not. */
const char *mock_agent_grpc_address(const struct mock_agent *agent);

/* Which dialect it speaks, and the options that give another. NULL without `on_stranger`, or for a
 * replay. */
const char *mock_agent_advice(const struct mock_agent *agent);

/* Its Ed25519 public key, in base58. */
const char *mock_agent_key(const struct mock_agent *agent);

/*
 * A new x402 payment for this agent's offer, with a fresh nonce. `step` fits pay_shape, and its
 * members spoil the payment; NULL gives a good one. Fails if the agent is no payment agent.
 */
json_t *mock_agent_make_payment(struct mock_agent *agent, const json_t *step, struct error *error);

#endif
