/*
 * POST /plan, up to the point where a plan starts. In order: 503 while the gateway stops, 413 for
 * a large body, 400 for a bad one, the `duplicate` frames for a repeat, and 429 or 503 for no room.
 */
#ifndef GATEWAY_PLAN_ROUTE_H
#define GATEWAY_PLAN_ROUTE_H

#include "src/gateway/site.h"

/* Takes `exchange`. `caller` tells the API tokens apart, since each has its own keys. */
void plan_route_serve(const struct site *site, struct http_exchange *exchange,
                      const struct http_request *http, size_t caller);

#endif
