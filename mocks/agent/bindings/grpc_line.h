/*
 * The carrier of one gRPC call. The engine states its reply in JSON, which faults can edit and the
 * journal can show, and this turns it into frames and trailers at the last moment:
 *
 *     a line of JSON             a message of the method's response type
 *     {"error": STATUS}          the status, with which the call ends
 *     a line that is not JSON    a message of those very bytes
 *
 * A reply that is not labelled as gRPC, or whose HTTP status is not 200, goes out as it is.
 */
#ifndef MOCKS_AGENT_BINDINGS_GRPC_LINE_H
#define MOCKS_AGENT_BINDINGS_GRPC_LINE_H

#include "mocks/agent/engine.h"
#include "mocks/core/mock_carrier.h"
#include "src/net/http2/server.h"

extern const struct mock_carrier grpc_line_carrier;

/* It keeps the request's deadline: once that passes, the client is told, and counts as gone. */
struct grpc_line *grpc_line_new(const struct mock_agent *agent, struct http2_exchange *exchange,
                                const struct http_request *request);

/* Whether a body, in answer to this request, has a form in gRPC that says all that it does. */
bool grpc_line_can_carry(const struct http_request *request, struct span body);

#endif
