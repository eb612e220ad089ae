/*
 * Retells one plan's frames as the events that Bindu's inbox reads. Members are copied by name, so
 * what a frame gains later stays out until it is listed here. The answer's text, payments, their
 * terms and an agent's token are never told.
 */
#ifndef GATEWAY_COMMS_TRACE_H
#define GATEWAY_COMMS_TRACE_H

#include "src/gateway/comms.h"
#include "src/plan/request/request.h"

struct comms_trace;

/* The arguments must outlive the trace. */
struct comms_trace *comms_trace_new(struct comms *comms, const char *session_id,
                                    const struct plan_request *request);

/* `frames` is an array of {event, data}. Accepts a NULL trace. */
void comms_trace_add(struct comms_trace *trace, const json_t *frames);

/* Frees the trace, or accepts NULL. A plan that had no `final` finishes with `outcome`. */
void comms_trace_end(struct comms_trace *trace, const char *outcome);

#endif
