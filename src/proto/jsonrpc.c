#include "src/proto/jsonrpc.h"

#include <inttypes.h>

void jsonrpc_write_request(struct buf *out, const char *method, const char *id, json_t *params)
{
    json_t *request = mem_check(
        json_pack("{ss ss ss so}", "jsonrpc", "2.0", "method", method, "id", id, "params", params));
    jsonx_write(out, request);
    json_decref(request);
}

struct jsonrpc_reply jsonrpc_read_reply(const json_t *body)
{
    const json_t *error = json_object_get(body, "error");
    if (!json_is_number(json_object_get(error, "code")))
        return (struct jsonrpc_reply){.result = jsonx_given(body, "result")};

    return (struct jsonrpc_reply){
        .is_error = true,
        .code = jsonx_integer(error, "code", 0),
        .message = jsonx_span(json_object_get(error, "message")),
        .data = json_object_get(error, "data"),
    };
}

void jsonrpc_describe_error(struct buf *out, const struct jsonrpc_reply *reply)
{
    buf_printf(out, "JSON-RPC error %" PRId64, reply->code);
    if (reply->message.size > 0) {
        buf_add_text(out, ": ");
        buf_add(out, reply->message);
    }
    if (reply->data && !json_is_null(reply->data)) {
        buf_add_text(out, " (");
        jsonx_write(out, reply->data);
        buf_add_char(out, ')');
    }
}
