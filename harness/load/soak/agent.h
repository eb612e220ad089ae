/*
 * The soak's agent. It serves plan N at the path /N, treats each request as that plan's fate says,
 * and enters it in the ledger. A message or a payment that comes twice fails the rig, as does a
 * second charge.
 */
#ifndef LOAD_SOAK_AGENT_H
#define LOAD_SOAK_AGENT_H

#include "harness/load/soak/ledger.h"
#include "mocks/agent/agent.h"

struct mock_agent *soak_agent_new(struct ledger *ledger, bool speaks_0_3, struct error *error);

#endif
