/*
 * How the MCP server answers: as JSON or as a stream, in the form of the request's revision, and
 * spoiled by the request's fault. Each function takes the JSON that it is given.
 */
#ifndef MOCKS_SERVICES_MCP_REPLY_H
#define MOCKS_SERVICES_MCP_REPLY_H

#include "mocks/services/kind.h"
#include "mocks/services/mcp/rules.h"

#define MCP_OVERSIZE_BYTES (1024 * 1024) /* the padding of an oversize reply */

/* One request, once the server knows which revision it is in. */
struct mcp_request {
    const struct service_call *call;
    const struct headers *headers;
    const json_t *body; /* NULL if it is not JSON */
    bool is_modern;
};

void mcp_reply_result(const struct mcp_request *request, json_t *result);

/* The same for a list or a resource, of which the modern revision says how long it may be kept. */
void mcp_reply_cacheable(const struct mcp_request *request, json_t *result);

/* `error` is JSON-RPC's. Under a status other than 200 it is never sent as a stream. */
void mcp_reply_error(const struct mcp_request *request, int status, json_t *error);
void mcp_reply_code(const struct mcp_request *request, int status, enum mcp_error code,
                    const char *message);

/* The same for what is the client's fault, which the journal notes. Returns false. */
bool mcp_reply_refusal(const struct mcp_request *request, int status, enum mcp_error code,
                       const char *reason);

void mcp_reply_empty(const struct mcp_request *request, int status);

#endif
