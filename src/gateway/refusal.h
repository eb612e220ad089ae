/* The replies to a request for a plan that will not run. Each is logged, without its detail. */
#ifndef GATEWAY_REFUSAL_H
#define GATEWAY_REFUSAL_H

#include "src/net/http_server.h"

/* Adds Retry-After, rounded up to whole seconds, to the refusal that follows. */
void refusal_retry_after(struct http_exchange *exchange, uint64_t wait_ms);

/* Ends the exchange with {error, detail}. Takes `detail`, which may be NULL. */
void refusal_send(struct http_exchange *exchange, int status, const char *error, json_t *detail);

/* The same for a whole body, which it takes. */
void refusal_send_body(struct http_exchange *exchange, int status, json_t *body);

#endif
