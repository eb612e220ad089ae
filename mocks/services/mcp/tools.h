/* The tools of an MCP server, and the results that its spec has for them. */
#ifndef MOCKS_SERVICES_MCP_TOOLS_H
#define MOCKS_SERVICES_MCP_TOOLS_H

#include "mocks/services/mcp/reply.h"

/* The result of tools/list, as a new object. */
json_t *mcp_tools_list(const json_t *spec);

/* The input schema of the tool that the request calls, or NULL. */
const json_t *mcp_tools_schema(const struct mcp_request *request);

/* Answers tools/call. `turns` maps a tool to how many of its results are used up. */
void mcp_tools_call(const struct mcp_request *request, json_t *turns);

#endif
