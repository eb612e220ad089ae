/* A request's body as JSON, within the limits of every mock. */
#ifndef MOCKS_CORE_BODY_H
#define MOCKS_CORE_BODY_H

#include "src/net/http_server.h"

#define MOCK_MAX_REQUEST_BYTES (32 * 1024 * 1024)

/* Parsed, three bytes of "{}," take over 200, so the limit on bytes does not bound memory. */
#define MOCK_MAX_REQUEST_VALUES 500000

/* A new value; or NULL, and a whole sentence for the client with the cause and its place. */
json_t *body_parse(const struct http_request *request, struct error *error);

#endif
