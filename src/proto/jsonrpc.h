/*
 * JSON-RPC 2.0 over HTTP, where the exchange itself pairs a reply with its request. The reply's id
 * is therefore not checked: recordings and some agents' errors carry another.
 */
#ifndef PROTO_JSONRPC_H
#define PROTO_JSONRPC_H

#include "src/base/jsonx.h"

#define JSONRPC_PARSE_ERROR (-32700)
#define JSONRPC_METHOD_NOT_FOUND (-32601)
#define JSONRPC_INVALID_PARAMS (-32602)
#define JSONRPC_INTERNAL_ERROR (-32603)

/* Appends a request. Takes `params`. */
void jsonrpc_write_request(struct buf *out, const char *method, const char *id, json_t *params);

/* Points into the body that it was read from. */
struct jsonrpc_reply {
    const json_t *result; /* NULL if there is none, or null, or an error beside it */
    bool is_error;
    int64_t code; /* 0 unless is_error */
    struct span message;
    const json_t *data;
};

/* Any value will do, even NULL. What is no JSON-RPC reply has neither a result nor an error. */
struct jsonrpc_reply jsonrpc_read_reply(const json_t *body);

/* Appends an error's code, message and data. */
void jsonrpc_describe_error(struct buf *out, const struct jsonrpc_reply *reply);

#endif
