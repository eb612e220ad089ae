/*
 * Where a request may say that its agents are. These rules look at text alone; a name that
 * resolves to a link-local address is refused when it is dialled.
 */
#ifndef GATEWAY_ENDPOINTS_H
#define GATEWAY_ENDPOINTS_H

#include "src/plan/request/request.h"

/*
 * Turns an array of strings, each a name, an address or *.NAME, into a new array for the functions
 * below. NULL if one is anything else.
 */
json_t *endpoints_read_hosts(const json_t *entries, struct error *error);

/* Why an agent may not be at `url`, or NULL if it may. A NULL `allowed_hosts` allows any host. */
const char *endpoints_objection(const char *url, const json_t *allowed_hosts);

/* Fails, with a new body for a 400 in *refusal, if any agent's endpoint is objected to. */
bool endpoints_check(const struct plan_request *request, const json_t *allowed_hosts,
                     json_t **refusal);

#endif
