/* The names under which the LLM is offered a request's skills: see struct plan_skill. */
#ifndef PLAN_REQUEST_TOOLS_H
#define PLAN_REQUEST_TOOLS_H

#include "src/plan/request/request.h"

/* Gives each skill its tool id. If two collide, says which in *detail. */
void request_name_tools(struct plan_request *request, struct buf *detail);

#endif
