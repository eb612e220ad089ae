/*
 * The soak's agent. It serves plan N at the path /N, treats each request as that plan's fate says,
 * and enters it in the ledger. A message or a payment that comes twice fails the rig, as does a
 * second charge.
 */
#ifndef LOAD_SOAK_AGENT_H
#define LOAD_SOAK_AGENT_H

#include "harness/load/soak/ledger.h"

struct soak_agent;

struct soak_agent *soak_agent_new(struct ledger *ledger, bool speaks_0_3, struct error *error);
void soak_agent_free(struct soak_agent *agent);

/* A new string. */
char *soak_agent_endpoint(const struct soak_agent *agent, size_t number);

#endif
