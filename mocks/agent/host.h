/*
 * What stands in front of a mock agent, as a platform, a proxy or a web framework does in front of
 * a real one. It acts on the `host` of the agent's spec, which docs/mock-agents.md describes.
 */
#ifndef MOCKS_AGENT_HOST_H
#define MOCKS_AGENT_HOST_H

#include "mocks/agent/identity.h"

struct agent_host {
    const json_t *spec; /* may be NULL */
    const struct identity *identity;
    const char *url;  /* the agent's endpoint */
    const char *path; /* and its path */
};

/* Answers a request that the host redirects, which the agent never sees. False for any other. */
bool agent_host_redirect(const struct agent_host *host, struct mock_exchange *exchange);

/* Whether a request for a card gets as far as the agent. If not, it has been answered. */
bool agent_host_admit_to_card(const struct agent_host *host, struct mock_exchange *exchange,
                              bool is_below_endpoint);

#endif
