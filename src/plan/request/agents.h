/* The `agents` of a request. */
#ifndef PLAN_REQUEST_AGENTS_H
#define PLAN_REQUEST_AGENTS_H

#include "src/plan/request/field.h"

/* Fills request->agents, all but their tool ids. `variables` is as for plan_request_parse. */
void request_read_agents(struct plan_request *request, const struct field *root,
                         const json_t *variables);

#endif
