/*
 * What stands in front of a mock agent, as a platform, a proxy or a web framework does in front of
 * a real one. It acts on the `host` of the agent's spec, which docs/mock-agents.md describes.
 */
#ifndef MOCKS_AGENT_HOST_H
#define MOCKS_AGENT_HOST_H

#include "mocks/agent/engine.h"

/* Answers a request that the host redirects, which the agent never sees. False for any other. */
bool agent_host_redirect(struct mock_agent *agent, struct mock_exchange *exchange);

/* Whether a request for a card gets as far as the agent. If not, it has been answered. */
bool agent_host_admit_to_card(struct mock_agent *agent, struct mock_exchange *exchange,
                              bool is_below_endpoint);

#endif
