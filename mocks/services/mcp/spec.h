/* What may be written to describe an MCP server, as docs/reference/mocks.md has it. */
#ifndef MOCKS_SERVICES_MCP_SPEC_H
#define MOCKS_SERVICES_MCP_SPEC_H

#include "src/base/shape.h"

extern const struct shape mcp_shape;
extern const struct shape mcp_file_shape; /* `format`, and what a server on its own offers */

/*
 * Refuses a key of `given`, the results, that is not in `listed`, the tools. Either may be NULL.
 * mcp_shape cannot do this, since a scenario may give results to tools that another file lists.
 */
bool mcp_spec_check_results(const struct yamlx *listed, const struct yamlx *given,
                            struct error *error);

/* How the journal's refusal of a tool's call ends, if the script is at fault and not the caller. */
#define MCP_NO_RESULT " was called, but \"results\" has nothing for it"

#endif
