/*
 * The body of a plan, as a real client would write it. For a step that `continues`, the client has
 * kept the history, the latest summary, and the tasks that wait.
 */
#ifndef TARGET_PLAN_CLIENT_H
#define TARGET_PLAN_CLIENT_H

#include "harness/target/front_call.h"

/* Gives the call the body that its step describes, if it describes one. */
bool client_write_body(struct front_call *call, struct error *error);

void client_remember(struct front_call *call);

#endif
