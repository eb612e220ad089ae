/*
 * What an MCP server refuses before it looks at a method: the rules of Streamable HTTP and of
 * JSON-RPC. `make interop` holds them to the official Python server's answers.
 *
 * That server also checks the Host header, and opens a stream for a GET in a session. This one does
 * neither.
 */
#ifndef MOCKS_SERVICES_MCP_RULES_H
#define MOCKS_SERVICES_MCP_RULES_H

#include "src/base/jsonx.h"
#include "src/net/headers.h"

/* The revision with no `initialize` and no sessions, in which each request stands alone. */
#define MCP_MODERN_VERSION "2026-07-28"

enum mcp_error {
    MCP_NO_SESSION = -32001,
    MCP_NO_RESOURCE = -32002,
    MCP_HEADER_MISMATCH = -32020,
    MCP_UNSUPPORTED_VERSION = -32022,
    MCP_INVALID_REQUEST = -32600,
    MCP_NO_METHOD = -32601,
    MCP_INVALID_PARAMS = -32602,
    MCP_INTERNAL = -32603,
    MCP_PARSE = -32700,
};

/* Whether the request has no Origin, or that of a page on this machine. */
bool mcp_rules_origin_is_local(const struct headers *headers);

/* Whether Accept allows both JSON and an event stream. */
bool mcp_rules_accepts_both(const struct headers *headers);

/* Why `body` is no request, notification or response; or NULL. */
const char *mcp_rules_message_flaw(const json_t *body);

/*
 * For a request in MCP_MODERN_VERSION, whose headers repeat parts of its body: the JSON-RPC `error`
 * that goes with HTTP 400, as a new object; or NULL if it may pass. `input_schema` is that of the
 * tool which it calls, or NULL.
 */
json_t *mcp_rules_modern_refusal(const struct headers *headers, const json_t *request,
                                 const json_t *input_schema);

#endif
