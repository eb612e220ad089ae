/* GET /catalogs/skills and /catalogs/automations: a live index, as a plan would be given it. */
#ifndef GATEWAY_CATALOG_ROUTE_H
#define GATEWAY_CATALOG_ROUTE_H

#include "src/gateway/site.h"

bool catalog_route_matches(const struct http_request *request);

/* Takes the exchange of a request that matches, from a caller who may see the catalogs. */
void catalog_route_serve(const struct site *site, struct http_exchange *exchange,
                         const struct http_request *request);

#endif
