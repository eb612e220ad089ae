/* Exchanges over HTTP and server-sent events: the `dial` of each binding that uses those. */
#ifndef A2A_TRANSFER_H
#define A2A_TRANSFER_H

#include "harness/a2a/exchange.h"

void transfer_dial(struct exchange *exchange);

/* For any binding's `dial`. Each of the last three may end the exchange, and so free it. */

size_t transfer_max_bytes(const struct exchange *exchange);

/* The call that an exchange asks for, but for callbacks. It borrows `headers`, which it fills. */
struct http_call_options transfer_options(const struct exchange *exchange, struct headers *headers);

/* Counts what has come. If the intake has no room for it, the exchange is ended. */
bool transfer_take_in(struct exchange *exchange, size_t bytes, size_t values);
void transfer_add_event(struct exchange *exchange, struct span name, struct span data);
void transfer_end(struct exchange *exchange, const struct http_reply *reply);

#endif
