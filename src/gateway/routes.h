/* The HTTP face of the gateway: its routes, and who may use them. */
#ifndef GATEWAY_ROUTES_H
#define GATEWAY_ROUTES_H

#include "src/gateway/site.h"

/* The server's handler. `arg` is the site. */
void routes_serve(void *arg, struct http_exchange *exchange, const struct http_request *request);

/* Only a plan with a token has its body read. Any other request is answered from its head. */
bool routes_want_body(void *arg, const struct http_request *request);

#endif
