/*
 * The gRPC binding, of A2A 1.0. An exchange shows only JSON: each message as ProtoJSON, and any
 * status but OK as {"error": {code, status, message, details}}, in the reply or as the last event.
 * Its headers include the trailers. What would fail the call in any client ends it as broken.
 */
#include "mocks/grpc/grpc.h"
#include "harness/a2a/transfer.h"
#include "harness/a2a/view.h"
#include "harness/traffic/shell.h"
#include "mocks/grpc/a2a_service.h"
#include "src/net/http2/call.h"
#include "src/net/url.h"

#define DETAILS "grpc-status-details-bin"

/* Requests */

/* A card may give a URL, whose path means nothing, or a target as gRPC's own clients take it. */
static char *locate(const char *declared, const char *base)
{
    struct span rest = span_of(declared);
    if (url_is_http(declared))
        return span_copy(url_slice(declared).origin);
    bool is_tls = span_skip(&rest, "grpcs://") || span_starts_with(span_of(base), "https:");
    if (!span_skip(&rest, "grpc://"))
        span_skip(&rest, "dns:///");
    size_t host_end = span_find(rest, span_of("]"));
    bool has_port = span_contains(span_from(rest, host_end == SPAN_NOT_FOUND ? 0 : host_end), ":");
    char *url = buf_format("%s://%.*s", is_tls || !has_port ? "https" : "http", SPAN_ARGS(rest));
    url[url_slice(url).origin.size] = '\0';
    if (url_is_http(url) && !span_contains(rest, ":/"))
        return url;
    free(url);
    return mem_strdup(declared);
}

static const struct a2a_method *method_of(enum operation operation)
{
    const struct a2a_method *method = a2a_methods;
    while (strcmp(method->name, operation_method(operation, DIALECT_1_0)) != 0)
        method++;
    return method;
}

static struct draft make_draft(const struct interface *interface, const struct a2a_request *request)
{
    struct draft draft = {
        .method = "POST",
        .url = buf_format("%s/" A2A_SERVICE "/%s", interface->url,
                          method_of(request->operation)->name),
        .json = a2a_request_params(request, interface->spelling, true),
    };
    if (interface->tenant && !json_object_get(draft.json, "tenant"))
        json_object_set_new(draft.json, "tenant", jsonx_string(span_of(interface->tenant)));
    draft_set_header(&draft, "Content-Type", GRPC_MEDIA_TYPE);
    draft_set_header(&draft, "TE", "trailers");
    return draft;
}

/* Its JSON as protobuf, or a body that is no JSON as it is. */
static bool encode(struct buf *out, const struct draft *request, struct error *error)
{
    struct buf message = {0};
    bool ok = !request->json || protobuf_write(&message, method_of(request->operation)->request,
                                               request->json, PROTOBUF_SEND_STRANGERS, error);
    if (ok)
        grpc_add_frame(out, buf_span(request->json ? &message : &request->body));
    buf_release(&message);
    return ok || error_prefix(error, "gRPC has no form for this request");
}

/* Whether the proto has its method and all its members, since grpcurl sends nothing else. */
static bool is_ordinary(const struct draft *request)
{
    const struct a2a_method *method = a2a_method_at(url_slice(request->url).path);
    struct buf message = {0};
    struct error error;
    bool fits = method && protobuf_write(&message, method->request, request->json,
                                         PROTOBUF_REFUSE_STRANGERS, &error);
    buf_release(&message);
    return fits;
}

static bool add_grpcurl(struct buf *command, const struct draft *request, const char *tls,
                        const char *credentials)
{
    if (!is_ordinary(request))
        return false;
    char *origin = url_origin(request->url);
    struct span address = span_of(origin ? origin : request->url);
    uint64_t timeout_ms;
    buf_add_text(command, "grpcurl -proto a2a.proto");
    if (span_skip(&address, "http://"))
        buf_add_text(command, " -plaintext");
    else if (span_skip(&address, "https://"))
        buf_add_text(command, tls);
    for (size_t i = 0; i < request->headers.count; i++) {
        const struct header *field = &request->headers.fields[i];
        if (!strcmp(field->name, "grpc-timeout") && grpc_read_timeout(field->value, &timeout_ms))
            buf_printf(command, " -max-time %g", (double)timeout_ms / 1000);
        else if (strcmp(field->name, "Content-Type") != 0 && strcmp(field->name, "TE") != 0)
            shell_add_header(command, field->name, field->value);
    }
    buf_add_text(command, credentials);
    shell_add_word(command, "-d");
    shell_add_word(command, buf_text(&request->body));
    shell_add_word(command, address.data);
    shell_add_word(command, url_slice(request->url).path.data + 1);
    free(origin);
    return true;
}

/* Replies */

struct rpc {
    struct exchange *exchange; /* NULL once it has hung up, as it may in any callback */
    struct http2_call *call;
    const struct a2a_method *method;
    struct buf unread;
    size_t message_count;
    bool is_http;    /* what stands before the agent has turned the call away */
    bool is_reading; /* a callback is running, and frees an rpc that has hung up */
};

static void hang_up(void *arg)
{
    struct rpc *rpc = arg;
    http2_call_cancel(rpc->call);
    rpc->call = NULL;
    rpc->exchange = NULL;
    if (rpc->is_reading)
        return;
    buf_release(&rpc->unread);
    free(rpc);
}

static void stop_reading(struct rpc *rpc)
{
    rpc->is_reading = false;
    if (!rpc->exchange)
        hang_up(rpc);
}

static void note_flaw(struct exchange *exchange, enum flaw flaw, const char *words)
{
    if (!exchange->flaws[flaw])
        exchange->flaws[flaw] = mem_strdup(words);
}

static void break_off(struct exchange *exchange, enum flaw flaw, const char *words)
{
    note_flaw(exchange, flaw, words);
    exchange_end(exchange, ENDING_BROKEN, words);
}

static void take_head(void *arg, const struct http_reply *reply)
{
    struct rpc *rpc = arg;
    struct exchange *exchange = rpc->exchange;
    const char *type = headers_get(&reply->headers, "Content-Type");
    struct error error;
    exchange->status = reply->status;
    headers_add_all(&exchange->headers, &reply->headers);
    rpc->is_http = view_turned_away(exchange);
    exchange->is_stream =
        rpc->method->streams && !rpc->is_http && !headers_get(&reply->headers, "grpc-status");
    error_set(&error, "HTTP %d came, with %s", reply->status, type ? type : "no Content-Type");
    if (reply->status >= 500) /* as a proxy says that the agent is down */
        exchange_end(exchange, ENDING_BROKEN, error.message);
    else if (!rpc->is_http && (reply->status != 200 || !grpc_is_labelled(&reply->headers)))
        break_off(exchange, FLAW_LABEL, error.message);
    else if (exchange->options.on_head)
        exchange->options.on_head(exchange->options.arg, exchange);
}

/* Takes `json`. */
static void show(struct exchange *exchange, json_t *json)
{
    char *text = jsonx_dump(json);
    buf_printf(&exchange->body, "%s%s", text, exchange->is_stream ? "\n" : "");
    if (exchange->is_stream)
        transfer_add_event(exchange, span_of(""), span_of(text));
    json_decref(json);
    free(text);
}

static void take_message(struct rpc *rpc, struct span message)
{
    struct exchange *exchange = rpc->exchange;
    struct protobuf_reading reading = {.fills_required = true};
    struct error error;
    if (rpc->message_count++ && !rpc->method->streams) {
        break_off(exchange, FLAW_COUNT, "a second message came");
        return;
    }
    json_t *json = protobuf_read(rpc->method->response, message, &reading, &error);
    if (*reading.misfit.message)
        note_flaw(exchange, FLAW_MESSAGE, reading.misfit.message);
    if (json) {
        show(exchange, json);
    } else if (reading.is_over_limit) {
        error_prefix(&error, "the reply is too large");
        exchange_end(exchange, ENDING_ENDLESS, error.message);
    } else {
        error_prefix(&error, "a message cannot be read");
        break_off(exchange, FLAW_MESSAGE, error.message);
    }
}

static void take_frames(struct rpc *rpc)
{
    struct span rest = buf_span(&rpc->unread), message;
    while (rpc->exchange) {
        struct error error;
        enum grpc_frame frame =
            grpc_take_frame(&rest, transfer_max_bytes(rpc->exchange), &message, &error);
        if (frame == GRPC_FRAME_PARTIAL)
            break;
        if (frame == GRPC_FRAME_WHOLE)
            take_message(rpc, message);
        else if (frame == GRPC_FRAME_TOO_LARGE)
            exchange_end(rpc->exchange, ENDING_ENDLESS, error.message);
        else
            break_off(rpc->exchange, FLAW_FRAME, error.message);
    }
    if (rest.size < rpc->unread.size)
        buf_consume(&rpc->unread, rpc->unread.size - rest.size);
}

static void take_data(void *arg, struct span bytes)
{
    struct rpc *rpc = arg;
    if (!transfer_take_in(rpc->exchange, bytes.size, 0))
        return;
    buf_add(rpc->is_http ? &rpc->exchange->body : &rpc->unread, bytes);
    rpc->is_reading = true;
    take_frames(rpc);
    stop_reading(rpc);
}

/* The status */

static bool say_the_same(const json_t *a, const json_t *b)
{
    return span_equal(span_trim(jsonx_span(json_object_get(a, "message"))),
                      span_trim(jsonx_span(json_object_get(b, "message"))));
}

static void add_details(struct exchange *exchange, json_t *status, const char *text)
{
    struct error error;
    json_t *rich = grpc_read_details(text, &error);
    if (!rich)
        error_prefix(&error, DETAILS " cannot be read");
    else if (jsonx_integer(rich, "code", 0) != jsonx_integer(status, "code", 0))
        error_set(&error, DETAILS " has the code %d", (int)jsonx_integer(rich, "code", 0));
    else if (!say_the_same(rich, status))
        error_set(&error, DETAILS " has another message than grpc-message");
    else
        *error.message = '\0';
    if (*error.message)
        note_flaw(exchange, FLAW_DETAILS, error.message);
    json_object_set(status, "details", json_object_get(rich, "details"));
    json_decref(rich);
}

/* Takes `status`. An error outranks a message that came before it, unless that was an event. */
static void show_error(struct exchange *exchange, json_t *status, const struct headers *trailers)
{
    json_object_set_new(status, "status",
                        json_string(grpc_code_name(jsonx_integer(status, "code", 0))));
    if (headers_get(trailers, DETAILS))
        add_details(exchange, status, headers_get(trailers, DETAILS));
    if (!exchange->is_stream)
        buf_truncate(&exchange->body, 0);
    show(exchange, json_pack("{so}", "error", status));
}

static void take_status(struct rpc *rpc, const struct http_reply *reply)
{
    struct exchange *exchange = rpc->exchange;
    bool is_only_head = !reply->trailers.count && !rpc->message_count;
    const struct headers *trailers = is_only_head ? &reply->headers : &reply->trailers;
    struct span rest = buf_span(&rpc->unread), message;
    struct error error;
    headers_add_all(&exchange->headers, &reply->trailers);
    json_t *status = grpc_read_status(trailers, &error);
    if (jsonx_integer(status, "code", GRPC_OK) != GRPC_OK) {
        show_error(exchange, status, trailers);
        return;
    }
    if (!status) {
        break_off(exchange, FLAW_TRAILERS, error.message);
    } else if (rest.size) {
        grpc_take_frame(&rest, SIZE_MAX, &message, &error);
        break_off(exchange, FLAW_FRAME, error.message);
    } else if (rpc->method->streams) {
        exchange->is_stream = true;
    } else if (!rpc->message_count) {
        break_off(exchange, FLAW_COUNT, "the status OK came with no message");
    }
    json_decref(status);
}

static void take_end(void *arg, const struct http_reply *reply)
{
    struct rpc *rpc = arg;
    rpc->is_reading = true;
    if (reply->outcome == HTTP_COMPLETE && !rpc->is_http)
        take_status(rpc, reply);
    if (rpc->exchange)
        transfer_end(rpc->exchange, reply);
    stop_reading(rpc);
}

static void dial(struct exchange *exchange)
{
    struct buf frame = {0};
    struct error error;
    if (!encode(&frame, &exchange->request, &error)) {
        exchange_end(exchange, ENDING_WITHHELD, error.message);
        return;
    }
    struct rpc *rpc = mem_alloc(sizeof *rpc);
    *rpc = (struct rpc){exchange, .method = method_of(exchange->operation)};
    struct headers headers = {0};
    struct http_call_options options = transfer_options(exchange, &headers);
    options.body = buf_span(&frame);
    options.on_head = take_head;
    options.on_data = take_data;
    options.on_end = take_end;
    options.arg = rpc;
    exchange->call = rpc;
    exchange->hang_up = hang_up;
    rpc->call = http2_call_start(exchange->options.client, &options);
    headers_release(&headers);
    buf_release(&frame);
}

const struct binding a2a_grpc = {
    .name = "gRPC",
    .card_name = "GRPC",
    .is_binary = true,
    .has_status_codes = true,
    .locate = locate,
    .draft = make_draft,
    .encode = encode,
    .add_command = add_grpcurl,
    .curl_options = "--http2-prior-knowledge -o -",
    .dial = dial,
};
