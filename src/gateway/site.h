/* What the routes serve from. The gateway owns it. */
#ifndef GATEWAY_SITE_H
#define GATEWAY_SITE_H

#include "src/gateway/driver.h"

#define SITE_STOPPING "the gateway is shutting down"

struct site {
    struct loop *loop;
    const struct config *config;
    struct library *library; /* replaced by a reload: take a reference to keep it */
    struct driver *driver;
    uint64_t started_ms;
    bool stopping; /* no plan may start */
};

#endif
