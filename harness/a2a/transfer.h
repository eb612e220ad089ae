/* Exchanges over HTTP and server-sent events: the `dial` of each binding that uses those. */
#ifndef A2A_TRANSFER_H
#define A2A_TRANSFER_H

#include "harness/a2a/exchange.h"

void transfer_dial(struct exchange *exchange);

#endif
