/* Errors, in each dialect and binding. HTTP statuses are those of 1.0.1. */
#include "mocks/agent/engine.h"

static const struct row {
    const char *tags;
    int code;
    int status;
    const char *grpc_status;
    const char *reason; /* for an ErrorInfo, which only A2A's own errors have */
} rows[] = {
    [REFUSE_PARSE] = {"error ParseError", -32700, 400, "INVALID_ARGUMENT"},
    [REFUSE_REQUEST] = {"error InvalidRequest", -32600, 400, "INVALID_ARGUMENT"},
    [REFUSE_METHOD] = {"error MethodNotFound", -32601, 404, "NOT_FOUND"},
    [REFUSE_VERB] = {"error MethodNotAllowed", -32601, 405, "UNIMPLEMENTED"},
    [REFUSE_PARAMS] = {"error InvalidParams", -32602, 400, "INVALID_ARGUMENT"},
    [REFUSE_INTERNAL] = {"error InternalError", -32603, 500, "INTERNAL"},
    [REFUSE_UNAUTHENTICATED] = {"error Unauthenticated", -32000, 401, "UNAUTHENTICATED"},
    [REFUSE_TASK_NOT_FOUND] = {"error TaskNotFound", -32001, 404, "NOT_FOUND", "TASK_NOT_FOUND"},
    [REFUSE_NOT_CANCELABLE] = {"error TaskNotCancelable", -32002, 400, "FAILED_PRECONDITION",
                               "TASK_NOT_CANCELABLE"},
    [REFUSE_NO_PUSH] = {"error PushNotificationNotSupported", -32003, 400, "FAILED_PRECONDITION",
                        "PUSH_NOTIFICATION_NOT_SUPPORTED"},
    [REFUSE_UNSUPPORTED] = {"error UnsupportedOperation", -32004, 400, "FAILED_PRECONDITION",
                            "UNSUPPORTED_OPERATION"},
    [REFUSE_CONTENT_TYPE] = {"error ContentTypeNotSupported", -32005, 400, "INVALID_ARGUMENT",
                             "CONTENT_TYPE_NOT_SUPPORTED"},
    [REFUSE_NO_EXTENDED_CARD] = {"error ExtendedAgentCardNotConfigured", -32007, 400,
                                 "FAILED_PRECONDITION", "EXTENDED_AGENT_CARD_NOT_CONFIGURED"},
    [REFUSE_EXTENSION] = {"error ExtensionSupportRequired", -32008, 400, "FAILED_PRECONDITION",
                          "EXTENSION_SUPPORT_REQUIRED"},
    [REFUSE_VERSION] = {"error VersionNotSupported", -32009, 400, "FAILED_PRECONDITION",
                        "VERSION_NOT_SUPPORTED"},
};

static json_t *new_details(const struct call *call, const struct row *row)
{
    if (!call->agent->is_1_0 || !row->reason)
        return NULL;
    return json_pack("[{ss ss ss}]", "@type", "type.googleapis.com/google.rpc.ErrorInfo", "reason",
                     row->reason, "domain", "a2a-protocol.org");
}

static json_t *new_body(const struct call *call, enum refusal refusal, const char *reason)
{
    const struct row *row = &rows[refusal];
    if (call->is_rest && call->agent->is_1_0)
        return json_pack("{s{si ss ss so*}}", "error", "code", row->status, "status",
                         row->grpc_status, "message", reason, "details", new_details(call, row));
    if (refusal == REFUSE_UNAUTHENTICATED && !call->is_rest) /* HTTP's refusal, not JSON-RPC's */
        return json_pack("{ss}", "error", reason);
    json_t *error = json_pack("{si ss so*}", "code", row->code, "message", reason, "data",
                              new_details(call, row));
    if (call->is_rest)
        return error;
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, "error", error);
}

bool refuse(const struct call *call, enum refusal refusal, const char *reason)
{
    bool shows_status = call->is_rest || refusal == REFUSE_UNAUTHENTICATED;
    mock_exchange_note_refusal(call->exchange, reason);
    respond_send(call, shows_status ? rows[refusal].status : 200, rows[refusal].tags,
                 new_body(call, refusal, reason));
    return false;
}
