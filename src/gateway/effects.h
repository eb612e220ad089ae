/*
 * The calls and timers that one plan has open. They start and stop as its actions say, and what
 * comes of them goes back as its inputs. Freeing the effects cancels them all.
 */
#ifndef GATEWAY_EFFECTS_H
#define GATEWAY_EFFECTS_H

#include "src/gateway/outbound.h"

struct effects;

/* Gets every field of an input but `now_ms`. It may start, cancel and free effects. */
typedef void effects_receiver(void *arg, struct plan_input input);

/* `session_id` is for the log, and must outlive the effects. */
struct effects *effects_new(struct loop *loop, struct outbound *outbound, const char *session_id,
                            effects_receiver *receive, void *arg);
void effects_free(struct effects *effects);

void effects_call(struct effects *effects, uint64_t id, const struct plan_call *call);
void effects_set_timer(struct effects *effects, uint64_t id, uint64_t delay_ms);

/* Cancels a call or a timer, if it is still open. */
void effects_cancel(struct effects *effects, uint64_t id);

#endif
