/* JSON-RPC 2.0, at the endpoint itself. */
#include "mocks/agent/binding.h"

static bool check_envelope(struct call *call, const json_t *body)
{
    struct error error;
    if (!body)
        return refuse(call, REFUSE_PARSE, mock_exchange_json_flaw(call->exchange));
    if (!jsonx_is(body, "jsonrpc", "2.0"))
        return refuse(call, REFUSE_REQUEST, "a request needs \"jsonrpc\": \"2.0\"");
    if (!jsonx_text(body, "method"))
        return refuse(call, REFUSE_REQUEST, "a request needs a method, which is a string");
    return call->agent->dialect->check_id(json_object_get(body, "id"), &error) ||
           refuse(call, REFUSE_REQUEST, error.message);
}

static bool check_method(struct call *call, const json_t *body)
{
    struct error error;
    if (call->operation == OPERATION_UNKNOWN) {
        error_set(&error, "this agent's dialect is %s, which has no such method",
                  call->agent->dialect->name);
        return refuse(call, REFUSE_METHOD, error.message);
    }
    if (!json_object_get(body, "params") && breaks(call->agent, "request.no-params"))
        return refuse(call, REFUSE_PARAMS, "params is missing");
    return json_is_object(call->params) || refuse(call, REFUSE_PARAMS, "params must be an object");
}

static void serve(struct call *call, struct span path)
{
    (void)path;
    if (!agent_takes_post(call->exchange))
        return;
    const json_t *body = mock_exchange_json(call->exchange);
    const json_t *id = json_object_get(body, "id"), *params = jsonx_given(body, "params");
    struct span method = jsonx_span(json_object_get(body, "method"));
    call->id = json_is_string(id) || json_is_integer(id) ? id : NULL;
    call_identify(call, dialect_operation_in(call->agent->dialect, method),
                  params ? jsonx_share(params) : json_object());
    if (admit_caller(call) && check_envelope(call, body) &&
        (breaks(call->agent, "interface.dialect") || admit_version(call)) &&
        check_method(call, body))
        call_perform(call);
}

static json_t *wrap_result(const struct call *call, json_t *result)
{
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, "result", result);
}

static json_t *wrap_error(const struct call *call, const struct refusal_names *names, json_t *error,
                          int *status)
{
    if (!refusal_is_of_caller(names) || jsonx_integer(error, "code", 0) != names->code)
        return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, "error", error);
    /* A2A leaves this refusal to HTTP, unless the dialect has a code of its own for it. */
    json_t *body = json_pack("{sO}", "error", json_object_get(error, "message"));
    *status = names->status;
    json_decref(error);
    return body;
}

static const char *media_type(const struct call *call)
{
    (void)call;
    return "application/json";
}

const struct binding jsonrpc_binding = {
    .name = "jsonrpc",
    .protocol = "JSONRPC",
    .path = "",
    .serve = serve,
    .wrap_result = wrap_result,
    .wrap_error = wrap_error,
    .media_type = media_type,
    .stream = SERVER_SENT_EVENTS,
};
