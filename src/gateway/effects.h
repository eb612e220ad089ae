/*
 * The calls and timers that one plan has open. They start and stop as its actions say, and what
 * comes of them goes back as its inputs. Freeing the effects cancels them all.
 */
#ifndef GATEWAY_EFFECTS_H
#define GATEWAY_EFFECTS_H

#include "src/gateway/outbound.h"

struct effects;
struct live;

/* Gets every field of an input but `now_ms`. It may start, cancel and free effects. */
typedef void effects_receiver(void *arg, struct plan_input input);

/*
 * `live` answers the calls to PLAN_PEER_CATALOG, and `session_id` is for the log. Each must outlive
 * the effects, or be NULL.
 */
struct effects *effects_new(struct loop *loop, struct outbound *outbound, struct live *live,
                            const char *session_id, effects_receiver *receive, void *arg);
void effects_free(struct effects *effects);

/* Starts or cancels a call or a timer. Any other action is the caller's to perform. */
void effects_perform(struct effects *effects, const struct plan_action *action);

#endif
