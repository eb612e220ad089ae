/* Sorts requests by path, reads JSON-RPC's envelope, and finds the operation. */
#include "mocks/agent/call.h"
#include "mocks/agent/reference/reference.h"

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
    const json_t *body = visit_json(call->visit);
    if (!body)
        return refuse(call, REFUSE_PARSE, visit_json_fault(call->visit));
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
    const json_t *params = jsonx_given(visit_json(call->visit), "params");
    call->params = params ? jsonx_share(params) : json_object();
    return json_is_object(call->params) || refuse(call, REFUSE_PARAMS, "params must be an object");
}

static void send_text(struct visit *visit, int status, const char *type, const char *text)
{
    visit_note(visit, ", answered HTTP %d", status);
    visit_respond(visit, status, type, span_of(text));
}

static void serve_json_rpc(struct call *call)
{
    const json_t *body = visit_json(call->visit);
    const json_t *id = json_object_get(body, "id");
    if (!span_is(span_of(visit_request(call->visit)->method), "POST")) {
        visit_add_header(call->visit, "Allow", "POST");
        send_text(call->visit, 405, "text/plain", "Method Not Allowed");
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
    agent_call_classify(call->visit, journal_kind_of(span_of(call->operation)), call->params);
    if (is_read && admit_caller(call) && admit_version(call))
        perform(call);
}

void route_request(void *state, struct visit *visit, const char *path)
{
    struct reference *agent = state;
    struct call call = {.agent = agent, .visit = visit, .operation = "unknown"};
    struct span rest = span_of(path);
    bool is_get = span_is(span_of(visit_request(visit)->method), "GET");
    if (is_get && span_is(rest, breaks(agent, "card.location") ? dialect_bindu.card_path
                                                               : agent->dialect->card_path))
        serve_card(agent, visit);
    else if (is_get && span_is(rest, REFERENCE_KEYS_PATH))
        serve_keys(agent, visit);
    else if (span_is(rest, "/") && reference_binds(agent, "jsonrpc"))
        serve_json_rpc(&call);
    else if (span_skip(&rest, REFERENCE_REST_PATH "/") && reference_binds(agent, "rest"))
        serve_rest(&call, rest);
    else if (breaks(agent, "interface.answers"))
        send_text(visit, 404, "text/html", "<!DOCTYPE html><title>Not Found</title>");
    else
        agent_call_refuse_path(visit, agent->dialect);
    json_decref(call.params);
}
