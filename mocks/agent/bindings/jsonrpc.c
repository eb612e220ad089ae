/* Sorts requests by path, reads JSON-RPC's envelope, and finds the operation. */
#include "mocks/agent/call.h"
#include "mocks/agent/engine.h"

static const struct operation {
    const char *tag;
    const char *method_1_0, *method_0_3;
    void (*serve)(struct call *call);
} operations[] = {
    {"send", "SendMessage", "message/send", serve_send},
    {"stream", "SendStreamingMessage", "message/stream", serve_send},
    {"get", "GetTask", "tasks/get", serve_get},
    {"list", "ListTasks", NULL, serve_list},
    {"cancel", "CancelTask", "tasks/cancel", serve_cancel},
    {"subscribe", "SubscribeToTask", "tasks/resubscribe", serve_subscribe},
    {"push-create", "CreateTaskPushNotificationConfig", "tasks/pushNotificationConfig/set",
     serve_push_create},
    {"push-get", "GetTaskPushNotificationConfig", "tasks/pushNotificationConfig/get",
     serve_push_get},
    {"push-list", "ListTaskPushNotificationConfigs", "tasks/pushNotificationConfig/list",
     serve_push_list},
    {"push-delete", "DeleteTaskPushNotificationConfig", "tasks/pushNotificationConfig/delete",
     serve_push_delete},
    {"extended-card", "GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard",
     serve_extended_card},
};

static const char *operation_of(const struct reference *agent, struct span method)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const char *name = agent->is_1_0 ? operations[i].method_1_0 : operations[i].method_0_3;
        if (name && span_is(method, name))
            return operations[i].tag;
    }
    return "unknown";
}

static void perform(struct call *call)
{
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (span_is(span_of(call->operation), operations[i].tag) && admit_call(call))
            operations[i].serve(call);
    }
}

static bool read_envelope(struct call *call)
{
    struct error error;
    const json_t *body = mock_exchange_json(call->exchange);
    if (!body)
        return refuse(call, REFUSE_PARSE, mock_exchange_json_fault(call->exchange));
    if (!jsonx_is(body, "jsonrpc", "2.0"))
        return refuse(call, REFUSE_REQUEST, "a request needs \"jsonrpc\": \"2.0\"");
    if (!jsonx_text(body, "method"))
        return refuse(call, REFUSE_REQUEST, "a request needs a method, which is a string");
    return dialect_check_id(json_object_get(body, "id"), &error) ||
           refuse(call, REFUSE_REQUEST, error.message);
}

static bool read_method(struct call *call)
{
    if (span_is(span_of(call->operation), "unknown"))
        return refuse(call, REFUSE_METHOD, "this version of A2A has no such method");
    const json_t *params = jsonx_given(mock_exchange_json(call->exchange), "params");
    call->params = params ? jsonx_share(params) : json_object();
    return json_is_object(call->params) || refuse(call, REFUSE_PARAMS, "params must be an object");
}

static void send_text(struct mock_exchange *exchange, int status, const char *type,
                      const char *text)
{
    mock_exchange_note(exchange, ", answered HTTP %d", status);
    mock_exchange_respond(exchange, status, type, span_of(text));
}

static void serve_json_rpc(struct call *call)
{
    const json_t *body = mock_exchange_json(call->exchange);
    const json_t *id = json_object_get(body, "id");
    if (!span_is(span_of(mock_exchange_request(call->exchange)->method), "POST")) {
        mock_exchange_add_header(call->exchange, "Allow", "POST");
        send_text(call->exchange, 405, "text/plain", "Method Not Allowed");
        return;
    }
    call->id = json_is_string(id) || json_is_integer(id) ? id : NULL;
    call->operation = operation_of(call->agent, jsonx_span(json_object_get(body, "method")));
    if (admit_caller(call) && read_envelope(call) &&
        (breaks(call->agent, "interface.dialect") || admit_version(call)) && read_method(call))
        perform(call);
}

static enum journal_kind journal_kind_of(struct span operation)
{
    if (span_is(operation, "send") || span_is(operation, "stream"))
        return JOURNAL_MESSAGE;
    if (span_is(operation, "get"))
        return JOURNAL_POLL;
    return span_is(operation, "cancel") ? JOURNAL_CANCEL : JOURNAL_OTHER;
}

static void serve_rest(struct call *call, struct span path)
{
    call->is_rest = true;
    bool is_read = rest_read(call, path);
    agent_call_classify(call->exchange, journal_kind_of(span_of(call->operation)), call->params);
    if (is_read && admit_caller(call) && admit_version(call))
        perform(call);
}

void route_request(void *state, struct mock_exchange *exchange, const char *path)
{
    struct reference *agent = state;
    struct call call = {.agent = agent, .exchange = exchange, .operation = "unknown"};
    struct span rest = span_of(path);
    bool is_get = span_is(span_of(mock_exchange_request(exchange)->method), "GET");
    if (is_get && span_is(rest, breaks(agent, "card.location") ? dialect_bindu.card_path
                                                               : agent->dialect->card_path))
        serve_card(agent, exchange);
    else if (is_get && span_is(rest, REFERENCE_KEYS_PATH))
        serve_keys(agent, exchange);
    else if (span_is(rest, "/") && reference_binds(agent, "jsonrpc"))
        serve_json_rpc(&call);
    else if (span_skip(&rest, REFERENCE_REST_PATH "/") && reference_binds(agent, "rest"))
        serve_rest(&call, rest);
    else if (breaks(agent, "interface.answers"))
        send_text(exchange, 404, "text/html", "<!DOCTYPE html><title>Not Found</title>");
    else
        agent_call_refuse_path(exchange, agent->dialect);
    json_decref(call.params);
}
