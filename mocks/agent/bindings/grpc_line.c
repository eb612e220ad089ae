#include "mocks/agent/bindings/grpc_line.h"

#include "mocks/grpc/a2a_service.h"
#include "mocks/grpc/grpc.h"

struct grpc_line {
    const struct mock_agent *agent;
    struct http2_exchange *exchange;
    const struct a2a_method *method; /* NULL for an unknown one, which gets only a status */
    struct headers headers;
    bool is_grpc, has_begun;
    struct buf pending; /* the start of a line of JSON */
    json_t *status;     /* once it is known; no message follows */

    struct timer *deadline;
    loop_callback *gone;
    void *gone_arg;
};

static void line_free(struct grpc_line *line)
{
    headers_release(&line->headers);
    buf_release(&line->pending);
    json_decref(line->status);
    timer_free(line->deadline);
    free(line);
}

static void set_status(struct grpc_line *line, enum grpc_code code, const char *message)
{
    if (!line->status)
        line->status = json_pack("{si so}", "code", code, "message", jsonx_format("%s", message));
}

/* These faults spoil a call that few checks depend on. */
static bool spoils(const struct grpc_line *line, const char *fault)
{
    return breaks(line->agent, fault) && line->method &&
           span_is(span_of(line->method->name), "DeleteTaskPushNotificationConfig");
}

/* Messages */

static void send_head(struct grpc_line *line)
{
    if (!line->has_begun)
        http2_begin(line->exchange, 200, &line->headers);
    line->has_begun = true;
}

static void send_message(struct grpc_line *line, struct span message)
{
    struct buf frames = {0};
    grpc_add_frame(&frames, message);
    if (spoils(line, "grpc.one-message"))
        grpc_add_frame(&frames, message);
    if (spoils(line, "grpc.framing"))
        buf_add_char(&frames, 0);
    send_head(line);
    http2_write(line->exchange, buf_span(&frames));
    buf_release(&frames);
}

static void send_pending(struct grpc_line *line)
{
    struct error error;
    struct buf bytes = {0};
    if (!line->pending.size || line->status) {
        buf_truncate(&line->pending, 0);
        return;
    }
    json_t *json = jsonx_parse(buf_span(&line->pending), &error);
    if (json_is_object(json_object_get(json, "error"))) {
        line->status = json_incref(json_object_get(json, "error"));
    } else if (!json || !line->method) {
        send_message(line, buf_span(&line->pending));
    } else if (protobuf_write(&bytes, line->method->response, json, PROTOBUF_DROP_STRANGERS,
                              &error)) {
        send_message(line, buf_span(&bytes));
    } else {
        error_prefix(&error, "the reply has no form in protobuf");
        set_status(line, GRPC_INTERNAL, error.message);
    }
    json_decref(json);
    buf_release(&bytes);
    buf_truncate(&line->pending, 0);
}

bool grpc_line_can_carry(const struct http_request *request, struct span body)
{
    const struct a2a_method *method = a2a_method_at(span_of(request->path));
    struct error error;
    struct buf bytes = {0};
    json_t *json = jsonx_parse(body, &error), *status = json_object_get(json, "error");
    const struct protobuf_type *type = status ? &protobuf_status : method ? method->response : NULL;
    bool fits =
        json && type &&
        protobuf_write(&bytes, type, status ? status : json, PROTOBUF_REFUSE_STRANGERS, &error);
    json_decref(json);
    buf_release(&bytes);
    return fits;
}

/* The end */

/* As a server does whose details were made for another error. */
static void contradict_details(struct headers *trailers)
{
    for (size_t i = 0; i < trailers->count; i++) {
        if (span_is(span_of(trailers->fields[i].name), "grpc-message"))
            trailers->fields[i].value[0] = '?';
    }
}

/* With no message, the head and the trailers are one. */
static void send_status(struct grpc_line *line)
{
    struct headers trailers = {0};
    set_status(line, GRPC_OK, "");
    if (!spoils(line, "grpc.trailers") || !line->has_begun)
        grpc_add_status(&trailers, line->status);
    if (breaks(line->agent, "grpc.status-details"))
        contradict_details(&trailers);
    if (line->has_begun) {
        http2_end(line->exchange, &trailers);
    } else {
        headers_add_all(&line->headers, &trailers);
        http2_respond_head(line->exchange, 200, &line->headers);
    }
    headers_release(&trailers);
}

static void end(void *arg, enum mock_exchange_ending ending)
{
    struct grpc_line *line = arg;
    send_pending(line);
    if (ending != MOCK_END)
        http2_abort(line->exchange, true);
    else if (line->is_grpc)
        send_status(line);
    else
        http2_end(line->exchange, NULL);
    line_free(line);
}

/* A call that is dropped with a status has met its deadline. */
static void drop(void *arg)
{
    struct grpc_line *line = arg;
    if (line->status && (line->is_grpc || !line->has_begun)) {
        if (!headers_get(&line->headers, "Content-Type"))
            headers_add(&line->headers, "Content-Type", GRPC_MEDIA_TYPE);
        send_status(line);
    } else {
        http2_abort(line->exchange, false);
    }
    line_free(line);
}

static void on_deadline(void *arg)
{
    struct grpc_line *line = arg;
    set_status(line, GRPC_DEADLINE_EXCEEDED, "the deadline has passed");
    line->gone(line->gone_arg);
}

/* The other steps */

static void on_gone(void *arg, loop_callback *gone, void *gone_arg)
{
    struct grpc_line *line = arg;
    line->gone = gone;
    line->gone_arg = gone_arg;
    http2_on_client_gone(line->exchange, gone, gone_arg);
}

static void add_header(void *arg, const char *name, const char *value)
{
    static const char *const forbidden[] = {"Content-Length", "Transfer-Encoding", "Connection",
                                            "Keep-Alive", "Upgrade"};
    struct grpc_line *line = arg;
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        if (span_is_ignoring_case(span_of(name), forbidden[i]))
            return;
    }
    headers_add(&line->headers, name, value);
}

static void start(struct grpc_line *line, int status, const char *content_type)
{
    if (content_type && !headers_get(&line->headers, "Content-Type"))
        headers_add(&line->headers, "Content-Type", content_type);
    line->is_grpc =
        status == 200 &&
        span_starts_with(span_of(headers_get(&line->headers, "Content-Type")), GRPC_MEDIA_TYPE);
    line->has_begun = !line->is_grpc;
    if (line->is_grpc)
        headers_add(&line->headers, "grpc-accept-encoding", "identity");
    else
        http2_begin(line->exchange, status, &line->headers);
}

static void begin(void *arg, int status, const char *content_type)
{
    start(arg, status, content_type);
    send_head(arg);
}

static void write_bytes(void *arg, struct span bytes)
{
    struct grpc_line *line = arg;
    if (!line->is_grpc) {
        http2_write(line->exchange, bytes);
        return;
    }
    for (size_t at; (at = span_find(bytes, span_of("\n"))) != SPAN_NOT_FOUND;) {
        buf_add(&line->pending, span_slice(bytes, 0, at));
        send_pending(line);
        bytes = span_from(bytes, at + 1);
    }
    buf_add(&line->pending, bytes);
}

static void respond(void *arg, int status, const char *content_type, struct span body)
{
    start(arg, status, content_type);
    write_bytes(arg, body);
    end(arg, MOCK_END);
}

const struct mock_carrier grpc_line_carrier = {on_gone,     add_header, respond, begin,
                                               write_bytes, end,        drop};

struct grpc_line *grpc_line_new(const struct mock_agent *agent, struct http2_exchange *exchange,
                                const struct http_request *request)
{
    struct grpc_line *line = mem_alloc(sizeof *line);
    const char *timeout = headers_get(&request->headers, "grpc-timeout");
    uint64_t timeout_ms;
    *line = (struct grpc_line){agent, exchange, a2a_method_at(span_of(request->path))};
    if (timeout && grpc_read_timeout(timeout, &timeout_ms) && !breaks(agent, "grpc.deadline")) {
        line->deadline = timer_new(agent->host.loop, on_deadline, line);
        timer_start(line->deadline, timeout_ms);
    }
    return line;
}
