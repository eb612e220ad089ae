/* GET /.well-known/did.json: the gateway's DID document, for anyone. */
#ifndef GATEWAY_DID_ROUTE_H
#define GATEWAY_DID_ROUTE_H

#include "src/net/http_server.h"
#include "src/plan/identity.h"

/* Answers and returns true if the request is for the document and the gateway has one. */
bool did_route_serve(const struct identity *identity, struct http_exchange *exchange,
                     const struct http_request *request);

#endif
