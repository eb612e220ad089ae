/* What a server of MCP's revision 2026-07-28 refuses. It has no sessions: each request stands
 * alone. */
#ifndef MOCKS_SERVICES_MCP_RULES_H
#define MOCKS_SERVICES_MCP_RULES_H

#include "src/base/jsonx.h"
#include "src/net/headers.h"

#define MCP_RULES_VERSION "2026-07-28"

/* The JSON-RPC `error` that goes with HTTP 400, as a new object; or NULL if the request may pass.
 */
json_t *mcp_rules_refusal(const struct headers *headers, const json_t *request);

#endif
