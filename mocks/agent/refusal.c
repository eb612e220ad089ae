/* Errors, by the names that each binding has for them. HTTP statuses are those of 1.0.1. */
#include "mocks/agent/engine.h"

static const struct refusal_names rows[REFUSAL_COUNT] = {
    [REFUSE_PARSE] = {"error ParseError", -32700, 400, "INVALID_ARGUMENT"},
    [REFUSE_REQUEST] = {"error InvalidRequest", -32600, 400, "INVALID_ARGUMENT"},
    [REFUSE_METHOD] = {"error MethodNotFound", -32601, 404, "NOT_FOUND"},
    [REFUSE_VERB] = {"error MethodNotAllowed", -32601, 405, "UNIMPLEMENTED"},
    [REFUSE_PARAMS] = {"error InvalidParams", -32602, 400, "INVALID_ARGUMENT"},
    [REFUSE_INTERNAL] = {"error InternalError", -32603, 500, "INTERNAL"},
    [REFUSE_UNAUTHENTICATED] = {"error Unauthenticated", -32000, 401, "UNAUTHENTICATED"},
    [REFUSE_FORBIDDEN] = {"error Forbidden", -32000, 403, "PERMISSION_DENIED"},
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

bool refusal_is_of_caller(const struct refusal_names *names)
{
    return names == &rows[REFUSE_UNAUTHENTICATED] || names == &rows[REFUSE_FORBIDDEN];
}

/* The rules for clients. An error with none may be no fault of the client. */
static const char *const rules[REFUSAL_COUNT] = {
    [REFUSE_PARSE] = "json",
    [REFUSE_REQUEST] = "envelope",
    [REFUSE_METHOD] = "method",
    [REFUSE_VERB] = "method",
    [REFUSE_PARAMS] = "data-model",
    [REFUSE_UNAUTHENTICATED] = "credentials",
    [REFUSE_TASK_NOT_FOUND] = "task-id",
    [REFUSE_NO_PUSH] = "capabilities",
    [REFUSE_VERSION] = "version",
};

const struct refusal_names *refusal_with_code(int64_t code)
{
    for (enum refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++) {
        if (rows[refusal].code == code && !refusal_is_of_caller(&rows[refusal]))
            return &rows[refusal];
    }
    return &rows[REFUSE_INTERNAL];
}

json_t *refusal_new_details(const struct refusal_names *names)
{
    if (!names->reason)
        return NULL;
    return json_pack("[{ss ss ss}]", "@type", "type.googleapis.com/google.rpc.ErrorInfo", "reason",
                     names->reason, "domain", "a2a-protocol.org");
}

bool refuse(struct call *call, enum refusal refusal, const char *reason)
{
    return refuse_by_rule(call, rules[refusal], refusal, reason);
}

bool refuse_by_rule(struct call *call, const char *rule, enum refusal refusal, const char *reason)
{
    const struct dialect *dialect = call->agent->dialect;
    struct journal_entry *entry = mock_exchange_entry(call->exchange);
    if (entry)
        entry->rule = rule;
    const struct refusal_names *names = &rows[refusal];
    const struct oddity *oddity = &dialect->oddities[refusal];
    /* What a dialect refuses in a way of its own is likely to be sound in another. */
    bool is_stranger = refusal == REFUSE_METHOD || refusal == REFUSE_VERSION ||
                       (oddity->code == rows[REFUSE_PARSE].code && refusal != REFUSE_PARSE);
    char *message = is_stranger ? agent_advise(call->agent, reason) : mem_strdup(reason);
    if (oddity->without_id)
        call->id = NULL;
    call->bend.status = oddity->status;
    if (refusal_is_of_caller(names)) /* the request itself may be sound */
        mock_exchange_note(call->exchange, ", answered HTTP %d", names->status);
    else
        mock_exchange_note_refusal(call->exchange, reason);
    respond_error(call, names,
                  json_pack("{si ss so*}", "code", oddity->code ? oddity->code : names->code,
                            "message", message, "data",
                            dialect->has_error_info ? refusal_new_details(names) : NULL));
    free(message);
    return false;
}
