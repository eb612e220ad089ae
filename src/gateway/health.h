/* The body of GET /health: Bindu's keys, with values that are true of this gateway. */
#ifndef GATEWAY_HEALTH_H
#define GATEWAY_HEALTH_H

#include "src/gateway/config.h"

/* A new object. It holds no secret, since the route needs no token. */
json_t *health_report(const struct config *config, const struct library *library,
                      uint64_t uptime_ms, bool stopping);

#endif
