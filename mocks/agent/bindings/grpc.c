/* gRPC, on a port of its own: from a path and a message to an operation and its params. */
#include "mocks/grpc/grpc.h"
#include "mocks/agent/binding.h"
#include "mocks/agent/bindings/grpc_line.h"
#include "mocks/grpc/a2a_service.h"

#define MAX_MESSAGE_BYTES (4 * 1024 * 1024) /* as gRPC's own servers have it */

/* Requests */

/* A new value; or NULL, with the status and the message that gRPC's own servers would give. */
static json_t *read_request(const struct http_request *request, enum grpc_code *code,
                            struct error *error)
{
    static const enum grpc_code codes[] = {
        [GRPC_FRAME_WHOLE] = GRPC_INTERNAL,
        [GRPC_FRAME_PARTIAL] = GRPC_INTERNAL,
        [GRPC_FRAME_COMPRESSED] = GRPC_UNIMPLEMENTED,
        [GRPC_FRAME_TOO_LARGE] = GRPC_RESOURCE_EXHAUSTED,
        [GRPC_FRAME_INVALID] = GRPC_INTERNAL,
    };
    const struct a2a_method *method = a2a_method_at(span_of(request->path));
    struct span rest = buf_span(&request->body), message;
    *code = method ? GRPC_RESOURCE_EXHAUSTED : GRPC_UNIMPLEMENTED;
    if (!method) {
        error_set(error, "there is no such method; the service is " A2A_SERVICE);
        return NULL;
    }
    if (request->body_too_large) {
        error_set(error, "the message is over the limit of %d bytes", MAX_MESSAGE_BYTES);
        return NULL;
    }
    enum grpc_frame frame = grpc_take_frame(&rest, MAX_MESSAGE_BYTES, &message, error);
    *code = codes[frame];
    if (frame != GRPC_FRAME_WHOLE)
        return NULL;
    if (!rest.size)
        return protobuf_read(method->request, message, NULL, error);
    error_set(error, "this method takes one message, and more came");
    return NULL;
}

static void refuse_unread(struct call *call, enum operation operation)
{
    struct error error;
    enum grpc_code code;
    json_decref(read_request(mock_exchange_request(call->exchange), &code, &error));
    const struct refusal_names names = {operation ? "error ParseError" : "error MethodNotFound",
                                        .grpc_status = grpc_code_name(code)};
    mock_exchange_note_refusal(call->exchange, error.message);
    respond_error(call, &names, json_pack("{ss}", "message", error.message));
}

static void serve(struct call *call, struct span path)
{
    const struct a2a_method *method = a2a_method_at(path);
    const json_t *params = mock_exchange_json(call->exchange);
    if (!agent_takes_post(call->exchange))
        return;
    if (!grpc_is_labelled(&mock_exchange_request(call->exchange)->headers)) {
        respond_in_http(call, 415, json_pack("{ss}", "error", "this port takes " GRPC_MEDIA_TYPE));
        return;
    }
    enum operation operation =
        dialect_operation_in(call->agent->dialect, span_of(method ? method->name : ""));
    call_identify(call, operation, params ? jsonx_share(params) : NULL);
    call->has_deadline = call_header(call, "grpc-timeout") != NULL;
    if (!params)
        refuse_unread(call, operation);
    else if (admit_caller(call) && admit_version(call))
        call_perform(call);
}

/* Replies, as grpc_line.h takes them */

static json_t *wrap_result(const struct call *call, json_t *result)
{
    (void)call;
    return result;
}

static json_t *wrap_error(const struct call *call, const struct refusal_names *names, json_t *error,
                          int *status)
{
    json_t *data = json_object_get(error, "data");
    bool lacks_method = names == refusal_with_code(-32601); /* which is NOT_FOUND as a path */
    json_t *body =
        json_pack("{s{si sO* so*}}", "error", "code",
                  lacks_method ? GRPC_UNIMPLEMENTED : grpc_code_named(names->grpc_status),
                  "message", json_object_get(error, "message"), "details",
                  json_is_array(data) ? json_incref(data) : refusal_new_details(names));
    (void)call;
    *status = 200;
    json_decref(error);
    return body;
}

static const char *media_type(const struct call *call)
{
    (void)call;
    return GRPC_MEDIA_TYPE;
}

static char *new_event(const char *style, struct span json, bool is_first)
{
    (void)style;
    (void)is_first;
    return buf_format("%.*s\n", SPAN_ARGS(json));
}

static bool can_carry(const struct call *call, struct span body)
{
    return grpc_line_can_carry(mock_exchange_request(call->exchange), body);
}

/* The port */

static void on_request(void *arg, struct http2_exchange *exchange,
                       const struct http_request *request)
{
    struct door *door = arg;
    struct error error;
    enum grpc_code code;
    json_t *json = read_request(request, &code, &error);
    mock_host_receive(&door->agent->host,
                      &(struct mock_arrival){&grpc_line_carrier,
                                             grpc_line_new(door->agent, exchange, request), request,
                                             json, error.message, agent_serve_door, door});
}

/* The official clients dial a card's URL as it stands, and so need it with no scheme. */
static bool open_door(struct door *door, int port, struct error *error)
{
    const struct mock_host *host = &door->agent->host;
    const struct http2_server_options options = {
        .port = port,
        .max_body_bytes = GRPC_PREFIX_BYTES + MAX_MESSAGE_BYTES,
        .tls = host->tls.files,
        .require_client_cert = host->tls.require_client_cert,
        .handler = on_request,
        .arg = door,
    };
    door->server = http2_server_new(host->loop, &options, error);
    if (door->server)
        door->address = buf_format("127.0.0.1:%d", http2_server_port(door->server));
    return door->server != NULL;
}

static void close_door(struct door *door)
{
    http2_server_free(door->server);
}

const struct binding grpc_binding = {
    .name = "grpc",
    .protocol = "GRPC",
    .speaks_proto = true,
    .only = &dialect_1_0,
    .open = open_door,
    .close = close_door,
    .serve = serve,
    .wrap_result = wrap_result,
    .wrap_error = wrap_error,
    .media_type = media_type,
    .stream = {GRPC_MEDIA_TYPE, new_event},
    .can_carry = can_carry,
};
