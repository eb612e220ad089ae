/* HTTP+JSON: from a verb, a path, a query and a body to an operation and its params. */
#include <string.h>

#include "mocks/agent/binding.h"
#include "mocks/core/form.h"

/* "*" is an id: the task's, then the configuration's. */
static const struct route {
    const char *verb, *pattern;
    enum operation operation;
    const struct dialect *only;
} routes[] = {
    {"POST", "message:send", OPERATION_SEND},
    {"POST", "message:stream", OPERATION_STREAM},
    {"GET", "tasks", OPERATION_LIST, &dialect_1_0},
    {"GET", "tasks/*", OPERATION_GET},
    {"POST", "tasks/*:cancel", OPERATION_CANCEL},
    {"GET", "tasks/*:subscribe", OPERATION_SUBSCRIBE}, /* the proto says GET, and the prose POST */
    {"POST", "tasks/*:subscribe", OPERATION_SUBSCRIBE},
    {"POST", "tasks/*/pushNotificationConfigs", OPERATION_PUSH_CREATE},
    {"GET", "tasks/*/pushNotificationConfigs", OPERATION_PUSH_LIST},
    {"GET", "tasks/*/pushNotificationConfigs/*", OPERATION_PUSH_GET},
    {"DELETE", "tasks/*/pushNotificationConfigs/*", OPERATION_PUSH_DELETE},
    {"GET", "extendedAgentCard", OPERATION_EXTENDED_CARD, &dialect_1_0},
    {"GET", "card", OPERATION_EXTENDED_CARD, &dialect_0_3},
};

static bool match(const char *pattern, struct span path, struct span ids[2])
{
    ids[0] = ids[1] = (struct span){0};
    for (; *pattern; pattern++) {
        size_t size = *pattern != '*' && path.size && *path.data == *pattern;
        while (*pattern == '*' && size < path.size && !strchr("/:", path.data[size]))
            size++;
        if (!size)
            return false;
        if (*pattern == '*')
            ids[ids[0].data != NULL] = span_slice(path, 0, size);
        path = span_from(path, size);
    }
    return !path.size;
}

/* Adds to `allowed` the verbs that the path would take. */
static const struct route *find_route(const struct call *call, struct span path, struct span ids[2],
                                      struct buf *allowed)
{
    for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if ((route->only && route->only != call->agent->dialect) ||
            !match(route->pattern, path, ids))
            continue;
        if (!strcmp(route->verb, mock_exchange_request(call->exchange)->method))
            return route;
        buf_printf(allowed, "%s%s", allowed->size ? ", " : "", route->verb);
    }
    return NULL;
}

/* A query holds only text. What will not convert stays so, for the operation to refuse. */
static json_t *read_query(const struct http_request *request)
{
    static const char *const numbers[] = {"historyLength", "pageSize"};
    json_t *query = form_decode(span_from(span_of(request->target), strlen(request->path) + 1));
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        int64_t number;
        if (span_to_integer(jsonx_span(json_object_get(query, numbers[i])), &number))
            json_object_set_new(query, numbers[i], json_integer(number));
    }
    bool included = jsonx_is(query, "includeArtifacts", "true");
    if (included || jsonx_is(query, "includeArtifacts", "false"))
        json_object_set_new(query, "includeArtifacts", json_boolean(included));
    return query;
}

static bool read_params(struct call *call, enum operation operation, const struct span ids[2],
                        struct span tenant)
{
    const struct http_request *request = mock_exchange_request(call->exchange);
    const json_t *body = mock_exchange_json(call->exchange);
    if (request->body.size && !json_is_object(body))
        call_identify(call, operation, NULL);
    if (request->body.size && !body)
        return refuse(call, REFUSE_PARSE, mock_exchange_json_flaw(call->exchange));
    if (body && !json_is_object(body))
        return refuse(call, REFUSE_REQUEST, "the body is not a JSON object");
    json_t *given = body ? json_deep_copy(body) : read_query(request);
    json_t *task_id = ids[0].data ? form_decode_segment(ids[0]) : NULL;
    json_t *config_id = ids[1].data ? form_decode_segment(ids[1]) : NULL;
    if (tenant.data)
        json_object_set_new(given, "tenant", form_decode_segment(tenant));
    call_identify(call, operation,
                  call->notation->read_params(operation, given, task_id, config_id));
    json_decref(given);
    json_decref(task_id);
    json_decref(config_id);
    return true;
}

static bool read_request(struct call *call, struct span path)
{
    struct span ids[2], tenant = {0};
    struct buf allowed = {0};
    const struct route *route = NULL;
    if (call->agent->dialect == &dialect_1_0 || span_skip(&path, "v1/"))
        route = find_route(call, path, ids, &allowed);
    if (!route && !allowed.size && jsonx_text(call->agent->spec, "tenant") &&
        span_split(&path, '/', &tenant))
        route = find_route(call, path, ids, &allowed);
    bool is_known = allowed.size > 0;
    if (!route && is_known)
        mock_exchange_add_header(call->exchange, "Allow", buf_text(&allowed));
    buf_release(&allowed);
    if (!route)
        return is_known ? refuse(call, REFUSE_VERB, "this path takes another HTTP method")
                        : refuse(call, REFUSE_METHOD, "there is no such path");
    return read_params(call, route->operation, ids, tenant);
}

static void serve(struct call *call, struct span path)
{
    if (read_request(call, path) && admit_caller(call) && admit_version(call))
        call_perform(call);
}

static json_t *wrap_result(const struct call *call, json_t *result)
{
    (void)call;
    return result;
}

/* 1.0 has a google.rpc.Status, and 0.3 has JSON-RPC's error with no envelope. */
static json_t *wrap_error(const struct call *call, const struct refusal_names *names, json_t *error,
                          int *status)
{
    *status = call->bend.status ? call->bend.status : names->status;
    if (call->agent->dialect != &dialect_1_0)
        return error;
    json_t *data = json_object_get(error, "data");
    json_t *body =
        json_pack("{s{si ss sO so*}}", "error", "code", *status, "status", names->grpc_status,
                  "message", json_object_get(error, "message"), "details",
                  json_is_array(data) ? json_incref(data) : refusal_new_details(names));
    json_decref(error);
    return body;
}

static const char *media_type(const struct call *call)
{
    return call->agent->dialect->media_type;
}

const struct binding rest_binding = {
    .name = "rest",
    .protocol = "HTTP+JSON",
    .path = "/rest",
    .speaks_proto = true,
    .serve = serve,
    .wrap_result = wrap_result,
    .wrap_error = wrap_error,
    .media_type = media_type,
    .stream = SERVER_SENT_EVENTS,
};
