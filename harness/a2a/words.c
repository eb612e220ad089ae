#include "harness/a2a/words.h"

#include "mocks/grpc/grpc.h"

const char *dialect_name(enum a2a_dialect dialect)
{
    return (const char *const[]){"A2A 1.0", "A2A 0.3", "Bindu"}[dialect];
}

/* Operations */

static const char *const methods[][2] = {
    [OP_SEND] = {"SendMessage", "message/send"},
    [OP_STREAM] = {"SendStreamingMessage", "message/stream"},
    [OP_GET] = {"GetTask", "tasks/get"},
    [OP_LIST] = {"ListTasks", "tasks/list"},
    [OP_CANCEL] = {"CancelTask", "tasks/cancel"},
    [OP_SUBSCRIBE] = {"SubscribeToTask", "tasks/resubscribe"},
    [OP_PUSH_CREATE] = {"CreateTaskPushNotificationConfig", "tasks/pushNotificationConfig/set"},
    [OP_PUSH_GET] = {"GetTaskPushNotificationConfig", "tasks/pushNotificationConfig/get"},
    [OP_PUSH_LIST] = {"ListTaskPushNotificationConfigs", "tasks/pushNotificationConfig/list"},
    [OP_PUSH_DELETE] = {"DeleteTaskPushNotificationConfig", "tasks/pushNotificationConfig/delete"},
    [OP_EXTENDED_CARD] = {"GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard"},
};

const char *operation_method(enum operation operation, enum a2a_dialect dialect)
{
    return methods[operation][dialect != DIALECT_1_0];
}

enum operation operation_of_method(const char *method)
{
    for (size_t i = OP_SEND; i < COUNT_OF(methods); i++) {
        if (span_is(span_of(method), methods[i][0]) || span_is(span_of(method), methods[i][1]))
            return (enum operation)i;
    }
    return OP_OTHER;
}

bool operation_is_message(enum operation operation)
{
    return operation == OP_SEND || operation == OP_STREAM;
}

bool operation_streams(enum operation operation)
{
    return operation == OP_STREAM || operation == OP_SUBSCRIBE;
}

/* States */

static const struct {
    const char *word, *constant;
} states[] = {
    [STATE_NONE] = {"in no known state", ""},
    [STATE_SUBMITTED] = {"submitted", "SUBMITTED"},
    [STATE_WORKING] = {"working", "WORKING"},
    [STATE_INPUT_REQUIRED] = {"input-required", "INPUT_REQUIRED"},
    [STATE_AUTH_REQUIRED] = {"auth-required", "AUTH_REQUIRED"},
    [STATE_PAYMENT_REQUIRED] = {"payment-required", "PAYMENT_REQUIRED"},
    [STATE_COMPLETED] = {"completed", "COMPLETED"},
    [STATE_FAILED] = {"failed", "FAILED"},
    [STATE_CANCELED] = {"canceled", "CANCELED"},
    [STATE_REJECTED] = {"rejected", "REJECTED"},
};

enum state state_of_word(struct span word)
{
    span_skip(&word, "TASK_STATE_");
    for (size_t i = STATE_SUBMITTED; i < COUNT_OF(states); i++) {
        if (span_is_ignoring_case(word, states[i].word) ||
            span_is_ignoring_case(word, states[i].constant))
            return (enum state)i;
    }
    return span_is_ignoring_case(word, "cancelled") ? STATE_CANCELED : STATE_NONE;
}

bool state_is_running(enum state state)
{
    return state == STATE_SUBMITTED || state == STATE_WORKING;
}

bool state_is_settled(enum state state)
{
    return state > STATE_WORKING;
}

bool state_is_terminal(enum state state)
{
    return state >= STATE_COMPLETED;
}

bool state_is_interrupted(enum state state)
{
    return state >= STATE_INPUT_REQUIRED && state <= STATE_PAYMENT_REQUIRED;
}

const char *state_name(enum state state)
{
    return states[state].word;
}

/* Errors */

static const struct error_row {
    const char *name;
    int code;           /* JSON-RPC's */
    const char *reason; /* ErrorInfo's */
    int statuses[2];    /* with HTTP+JSON, in 1.0.1 and in 1.0.0 */
} errors[] = {
    [ERROR_NONE] = {"no error"},
    [ERROR_OTHER] = {"an error that A2A does not name"},
    [ERROR_PARSE] = {"JSONParseError", -32700, NULL, {400}},
    [ERROR_INVALID_REQUEST] = {"InvalidRequest", -32600, NULL, {400}},
    [ERROR_METHOD_NOT_FOUND] = {"MethodNotFound", -32601, NULL, {404, 405}},
    [ERROR_INVALID_PARAMS] = {"InvalidParams", -32602, NULL, {400, 422}},
    [ERROR_INTERNAL] = {"InternalError", -32603, NULL, {500}},
    [ERROR_TASK_NOT_FOUND] = {"TaskNotFound", -32001, "TASK_NOT_FOUND", {404}},
    [ERROR_TASK_NOT_CANCELABLE] = {"TaskNotCancelable", -32002, "TASK_NOT_CANCELABLE", {400, 409}},
    [ERROR_PUSH_NOT_SUPPORTED] = {"PushNotificationNotSupported",
                                  -32003,
                                  "PUSH_NOTIFICATION_NOT_SUPPORTED",
                                  {400}},
    [ERROR_UNSUPPORTED_OPERATION] = {"UnsupportedOperation",
                                     -32004,
                                     "UNSUPPORTED_OPERATION",
                                     {400}},
    [ERROR_CONTENT_TYPE_NOT_SUPPORTED] = {"ContentTypeNotSupported",
                                          -32005,
                                          "CONTENT_TYPE_NOT_SUPPORTED",
                                          {400, 415}},
    [ERROR_INVALID_AGENT_RESPONSE] = {"InvalidAgentResponse",
                                      -32006,
                                      "INVALID_AGENT_RESPONSE",
                                      {500, 502}},
    [ERROR_EXTENDED_CARD_NOT_CONFIGURED] = {"ExtendedAgentCardNotConfigured",
                                            -32007,
                                            "EXTENDED_AGENT_CARD_NOT_CONFIGURED",
                                            {400}},
    [ERROR_EXTENSION_REQUIRED] = {"ExtensionSupportRequired",
                                  -32008,
                                  "EXTENSION_SUPPORT_REQUIRED",
                                  {400}},
    [ERROR_VERSION_NOT_SUPPORTED] = {"VersionNotSupported", -32009, "VERSION_NOT_SUPPORTED", {400}},
    [ERROR_UNAUTHENTICATED] = {"Unauthenticated", 0, NULL, {401}},
    [ERROR_PAYMENT_REQUIRED] = {"PaymentRequired", 0, NULL, {402}},
    [ERROR_FORBIDDEN] = {"Forbidden", 0, NULL, {403}},
    [ERROR_RATE_LIMITED] = {"TooManyRequests", 0, NULL, {429}},
};

/* In 1.0.1 and in 1.0.0. */
static const enum grpc_code codes[COUNT_OF(errors)][2] = {
    [ERROR_METHOD_NOT_FOUND] = {GRPC_UNIMPLEMENTED},
    [ERROR_INVALID_PARAMS] = {GRPC_INVALID_ARGUMENT},
    [ERROR_INTERNAL] = {GRPC_INTERNAL, GRPC_UNKNOWN}, /* the second is for an uncaught exception */
    [ERROR_TASK_NOT_FOUND] = {GRPC_NOT_FOUND},
    [ERROR_TASK_NOT_CANCELABLE] = {GRPC_FAILED_PRECONDITION},
    [ERROR_PUSH_NOT_SUPPORTED] = {GRPC_FAILED_PRECONDITION, GRPC_UNIMPLEMENTED},
    [ERROR_UNSUPPORTED_OPERATION] = {GRPC_FAILED_PRECONDITION, GRPC_UNIMPLEMENTED},
    [ERROR_CONTENT_TYPE_NOT_SUPPORTED] = {GRPC_INVALID_ARGUMENT},
    [ERROR_INVALID_AGENT_RESPONSE] = {GRPC_INTERNAL},
    [ERROR_EXTENDED_CARD_NOT_CONFIGURED] = {GRPC_FAILED_PRECONDITION},
    [ERROR_EXTENSION_REQUIRED] = {GRPC_FAILED_PRECONDITION},
    [ERROR_VERSION_NOT_SUPPORTED] = {GRPC_FAILED_PRECONDITION, GRPC_UNIMPLEMENTED},
    [ERROR_UNAUTHENTICATED] = {GRPC_UNAUTHENTICATED},
    [ERROR_FORBIDDEN] = {GRPC_PERMISSION_DENIED},
    [ERROR_RATE_LIMITED] = {GRPC_RESOURCE_EXHAUSTED},
};

bool error_kind_has_code(enum error_kind kind, int64_t code)
{
    return code != GRPC_OK && (code == codes[kind][0] || code == codes[kind][1]);
}

enum error_kind error_kind_of_code(int64_t code)
{
    for (enum error_kind kind = ERROR_OTHER; kind <= ERROR_RATE_LIMITED; kind++) {
        if (!errors[kind].reason && error_kind_has_code(kind, code))
            return kind;
    }
    return ERROR_OTHER;
}

const char *error_kind_name(enum error_kind kind)
{
    return errors[kind].name;
}

bool error_kind_has_status(enum error_kind kind, int status)
{
    return status == errors[kind].statuses[0] || status == errors[kind].statuses[1];
}

const char *error_kind_reason(enum error_kind kind)
{
    return errors[kind].reason;
}

bool error_kind_is_named(enum error_kind kind, const json_t *error)
{
    const struct error_row *row = &errors[kind];
    const json_t *details = json_object_get(error, "details");
    for (size_t i = 0; row->reason && i < json_array_size(details); i++) {
        if (jsonx_is(json_array_get(details, i), "reason", row->reason))
            return true;
    }
    return row->code && jsonx_integer(error, "code", 0) == row->code;
}
