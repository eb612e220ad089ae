/*
 * Posts events to BINDU_COMMS_URL, one at a time and in order. No plan waits for this: an event is
 * tried once, and one that finds the queue full is dropped.
 */
#ifndef GATEWAY_COMMS_H
#define GATEWAY_COMMS_H

#include "src/gateway/outbound.h"

#define COMMS_MAX_QUEUED_BYTES ((size_t)8 * 1024 * 1024) /* the event being sent included */
#define COMMS_MAX_REPLY_BYTES ((size_t)64 * 1024)
#define COMMS_TIMEOUT_MS 5000

struct comms;

/* `outbound` and `url` must outlive it. Freeing it drops what is queued. */
struct comms *comms_new(struct outbound *outbound, const char *url);
void comms_free(struct comms *comms);

/* Queues a copy of `event`, or logs that there is no room and returns false. */
bool comms_post(struct comms *comms, const char *session_id, const json_t *event);

#endif
