#include "mocks/services/mcp/reply.h"

/* Takes `value`. An id that JSON-RPC does not allow is not repeated. */
static json_t *new_reply(const struct mcp_request *request, const char *key, json_t *value)
{
    json_t *id = json_object_get(request->body, "id");
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id",
                     json_is_string(id) || json_is_integer(id) ? id : NULL, key, value);
}

/* Takes `message`, and gives each of its lines a `data:` of its own. */
static void write_event(struct mock_exchange *exchange, json_t *message, const char *line_end)
{
    struct buf text = {0}, event = {0};
    jsonx_write_pretty(&text, message);
    buf_printf(&event, "event: message%s", line_end);
    for (struct span rest = buf_span(&text), line; span_split(&rest, '\n', &line);)
        buf_printf(&event, "data: %.*s%s", SPAN_ARGS(line), line_end);
    buf_add_text(&event, line_end);
    mock_exchange_write(exchange, buf_span(&event));
    buf_release(&event);
    buf_release(&text);
    json_decref(message);
}

static const char *line_end_of(const json_t *spec)
{
    if (jsonx_is(spec, "line_ends", "cr"))
        return "\r";
    return jsonx_is(spec, "line_ends", "crlf") ? "\r\n" : "\n";
}

/* Where the revision allows it, a notification and a request with the same id come first. */
static void stream(const struct mcp_request *request, json_t *reply)
{
    const struct service_call *call = request->call;
    const char *line_end = line_end_of(call->spec);
    mock_exchange_note(call->exchange, ", answered with a stream");
    mock_exchange_begin(call->exchange, 200, "text/event-stream");
    if (!request->is_modern) {
        write_event(call->exchange,
                    json_pack("{ss ss s{ss ss}}", "jsonrpc", "2.0", "method",
                              "notifications/message", "params", "level", "info", "data",
                              "working"),
                    line_end);
        write_event(call->exchange, new_reply(request, "method", json_string("ping")), line_end);
    }
    write_event(call->exchange, reply, line_end);
    mock_exchange_end(call->exchange,
                      jsonx_is(call->spec, "reply", "sse-open") ? MOCK_HANG : MOCK_END);
}

/* Takes `reply`. */
static void send_reply(const struct mcp_request *request, int status, json_t *reply)
{
    const json_t *spec = request->call->spec;
    if (status == 200 && (jsonx_is(spec, "reply", "sse") || jsonx_is(spec, "reply", "sse-open")))
        stream(request, reply);
    else
        service_respond(request->call->exchange, status, reply);
}

static json_t *new_padding(void)
{
    char *bytes = mem_alloc(MCP_OVERSIZE_BYTES);
    memset(bytes, 'x', MCP_OVERSIZE_BYTES);
    json_t *padding = json_pack("{ss%}", "padding", bytes, (size_t)MCP_OVERSIZE_BYTES);
    free(bytes);
    return padding;
}

/* These faults leave the result whole, so that a client that overlooks one is seen to. */
void mcp_reply_result(const struct mcp_request *request, json_t *result)
{
    if (request->is_modern)
        json_object_set_new(result, "resultType", json_string("complete"));
    if (service_has_fault(request->call, "oversize"))
        json_object_set_new(result, "_meta", new_padding());
    if (service_has_fault(request->call, "wrong-shape"))
        result = json_pack("[o]", result);
    json_t *reply = new_reply(request, "result", result);
    if (service_has_fault(request->call, "wrong-id"))
        json_object_set_new(reply, "id", json_string("another"));
    send_reply(request, 200, reply);
}

void mcp_reply_cacheable(const struct mcp_request *request, json_t *result)
{
    if (request->is_modern)
        json_object_update_new(result, json_pack("{si ss}", "ttlMs", 0, "cacheScope", "private"));
    mcp_reply_result(request, result);
}

void mcp_reply_error(const struct mcp_request *request, int status, json_t *error)
{
    send_reply(request, status, new_reply(request, "error", error));
}

void mcp_reply_code(const struct mcp_request *request, int status, enum mcp_error code,
                    const char *message)
{
    mcp_reply_error(request, status,
                    json_pack("{si so}", "code", code, "message", jsonx_string(span_of(message))));
}

bool mcp_reply_refusal(const struct mcp_request *request, int status, enum mcp_error code,
                       const char *reason)
{
    mock_exchange_note_refusal(request->call->exchange, reason);
    mcp_reply_code(request, status, code, reason);
    return false;
}

void mcp_reply_empty(const struct mcp_request *request, int status)
{
    mock_exchange_note(request->call->exchange, ", answered HTTP %d", status);
    mock_exchange_respond(request->call->exchange, status, NULL, span_of(""));
}
