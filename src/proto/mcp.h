/*
 * Reads one text resource from an MCP server over Streamable HTTP, with no I/O of its own:
 *
 *     initialize, notifications/initialized, resources/read
 *
 * If the server refuses `initialize`, the read is tried on its own, as revision 2026-07-28 has it.
 *
 * The caller POSTs what mcp_write_request gives, and passes on the reply until it hears something
 * other than MCP_MORE; the rest of that reply is not wanted. The caller bounds each reply. A 404
 * for a session starts the exchange over, once. No error quotes the server, which may have quoted
 * a credential.
 */
#ifndef PROTO_MCP_H
#define PROTO_MCP_H

#include "src/base/jsonx.h"

#define MCP_MAX_REPLY_BYTES ((size_t)1024 * 1024)
#define MCP_MAX_SESSION_BYTES 4096

struct mcp;

enum mcp_result {
    MCP_MORE,   /* the reply has not answered yet; never said of its last piece */
    MCP_NEXT,   /* another request is due */
    MCP_DONE,   /* mcp_text has the resource */
    MCP_FAILED, /* the error says why */
};

/* A piece of a reply, which may be cut anywhere. */
struct mcp_piece {
    int status;
    const json_t *headers; /* strings under lower-case names; may be NULL */
    struct span bytes;
    bool last;
};

/* `headers` is an object of strings to send with every request, or NULL. */
struct mcp *mcp_new(const char *uri, const json_t *headers);
void mcp_free(struct mcp *mcp);

/* The request that is due: its method, its body, and a new object with its headers. */
const char *mcp_method(const struct mcp *mcp);
void mcp_write_request(struct buf *out, const struct mcp *mcp);
json_t *mcp_headers(const struct mcp *mcp);

enum mcp_result mcp_feed(struct mcp *mcp, const struct mcp_piece *piece, struct error *error);

/* Valid UTF-8, until mcp_free. */
struct span mcp_text(const struct mcp *mcp);

/* Whether the server has opened a session, which a DELETE with mcp_headers ends. */
bool mcp_has_session(const struct mcp *mcp);

#endif
