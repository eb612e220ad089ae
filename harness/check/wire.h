/*
 * Requests to the agent. An operation becomes the request of the probe's dialect and binding:
 *
 *     const struct exchange *got = wire_call(probe, &(struct a2a_request){OP_GET, .task_id = id});
 *
 * A request that the table cannot say is drafted, changed and then sent:
 *
 *     struct draft draft = wire_draft(probe, &(struct a2a_request){OP_GET, .task_id = id});
 *     json_object_del(draft.json, "jsonrpc");
 *     draft.odd = true;
 *     got = wire_send(probe, &draft);
 *
 * A stream stays open, and keeps receiving, while other calls are made:
 *
 *     const struct exchange *stream = wire_open(probe, &(struct a2a_request){OP_STREAM});
 *     for (const struct event *event; (event = wire_next(probe, stream));) ...
 *
 * Credentials go only to the origin that the user named, and never show in a finding. A request for
 * an operation that the interface lacks is withheld.
 *
 * No function returns a NULL exchange. Exchanges, their events and all JSON in them belong to the
 * session and stay valid to its end. What a probe leaves open is closed when it returns, and tasks
 * that its messages leave running are cancelled at the end of the run.
 */
#ifndef CHECK_WIRE_H
#define CHECK_WIRE_H

#include "harness/check/check.h"

#define WIRE_MAX_HANGS 3 /* calls in a row with no reply, after which an interface is given up */

/* Sends, and waits for the end; or only sends. */
const struct exchange *wire_call(struct probe *probe, const struct a2a_request *request);
const struct exchange *wire_open(struct probe *probe, const struct a2a_request *request);

/* As binding_draft, on the probe's interface. A message with no text gets the plain prompt. */
struct draft wire_draft(const struct probe *probe, const struct a2a_request *request);

/* The same two for a draft, whose members they take. */
const struct exchange *wire_send(struct probe *probe, struct draft *draft);
const struct exchange *wire_start(struct probe *probe, struct draft *draft);

/* Waits for the next event that this has not yet returned. NULL once there will be no more. */
const struct event *wire_next(struct probe *probe, const struct exchange *exchange);

/* Hangs up, unless it has ended. */
void wire_close(struct probe *probe, const struct exchange *exchange);

/*
 * Runs the loop until holds(arg), and returns whether that came before the time was up or the user
 * interrupted. A NULL `holds` just pauses. A callback of the topic's own, such as a webhook's
 * handler, calls loop_stop(probe->loop) to have `holds` asked again.
 */
bool wire_wait(struct probe *probe, bool (*holds)(void *arg), void *arg, uint64_t timeout_ms);

/* How long a whole exchange may take: longer for the operations in which the agent works. */
uint64_t wire_timeout_ms(const struct probe *probe, enum operation operation);

/* Every exchange so far, in the order in which they began. NULL past the last. */
const struct exchange *wire_exchange_at(const struct probe *probe, size_t index);

/*
 * The latest request of this operation on the probe's interface that was valid and accepted; or
 * else the latest valid one; or else NULL. See `twin` in check.h.
 */
const struct exchange *wire_find_twin(const struct probe *probe, enum operation operation);

#endif
