/* The receiving half of wire.c: keeps a reply within its limits, and shows it to the observers. */
#ifndef A2A_TRANSFER_H
#define A2A_TRANSFER_H

#include "harness/check/session_internal.h"
#include "harness/traffic/sse_strict.h"

/* An exchange, and what only the wire needs to know of it. */
struct transfer {
    struct exchange exchange; /* first, so that the two share an address */
    struct session *session;
    struct http_call *call;
    struct sse_strict reader;
    size_t events_taken; /* by wire_next */
};

/* Cancels the call, if it is open, and settles the exchange. `trouble` may be NULL. */
void transfer_end(struct transfer *transfer, enum ending ending, const char *trouble);

/* The callbacks of its HTTP call. `arg` is the transfer. */
void transfer_take_head(void *arg, const struct http_reply *reply);
void transfer_take_data(void *arg, struct span bytes);
void transfer_take_end(void *arg, const struct http_reply *reply);

#endif
