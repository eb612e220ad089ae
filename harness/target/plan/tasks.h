/* The calls of a plan: its task.started, task.artifact and task.finished frames, joined by task_id.
 */
#ifndef TARGET_PLAN_TASKS_H
#define TARGET_PLAN_TASKS_H

#include "harness/traffic/event_stream.h"

/*
 * A new list of the calls in the order in which they started, each with the members of its frames.
 * NULL, with *error set, unless each call has one task.started, at most one task.artifact and one
 * task.finished, in that order, and they all name the same agent and DID.
 */
json_t *tasks_of(const struct event_stream *stream, struct error *error);

#endif
