/* Results, errors and events, as the call's notation spells them and its binding wraps them. */
#include "mocks/agent/binding.h"

/* Bytes */

/*
 * New tags by which the fault edits `body`; or NULL if the binding has no form for what would come
 * of that, as protobuf has none for a misspelling. A fault that names the binding knows best.
 */
static char *new_fault_tags(const struct call *call, const char *form, struct span body)
{
    const struct fault *fault = call->agent->fault;
    char *tags = fault ? call_tags(call, form) : NULL;
    if (!fault || !call->binding->can_carry || !strcmp(form, "http") ||
        span_starts_with(span_of(fault->name), call->binding->name))
        return tags;
    struct mock_reply trial = {0};
    buf_add(&trial.body, body);
    fault_apply(fault, tags, &trial);
    if (trial.status || headers_get(&trial.headers, "Content-Type") ||
        !call->binding->can_carry(call, buf_span(&trial.body))) {
        free(tags);
        tags = NULL;
    }
    mock_reply_release(&trial);
    return tags;
}

/* Adds the bend's headers, and returns the content type as a new string. */
static char *start_head(const struct call *call, const char *form, const char *media_type,
                        struct span body)
{
    char *content_type = NULL;
    const char *name;
    json_t *value;
    char *tags = new_fault_tags(call, form, body);
    mock_exchange_tag(call->exchange, tags);
    free(tags);
    json_object_foreach ((json_t *)call->bend.headers, name, value) {
        char *text = jsonx_as_text(value);
        if (!content_type && span_is_ignoring_case(span_of(name), "Content-Type")) {
            content_type = text;
        } else {
            mock_exchange_add_header(call->exchange, name, text);
            free(text);
        }
    }
    return content_type ? content_type : mem_strdup(media_type);
}

void respond_raw(const struct call *call, struct span bytes)
{
    size_t size = call->bend.bytes_per_write ? call->bend.bytes_per_write : bytes.size;
    for (; bytes.size > 0; bytes = span_from(bytes, size))
        mock_exchange_write(call->exchange, span_slice(bytes, 0, size));
}

static void end(struct call *call, enum mock_exchange_ending ending)
{
    call_close(call);
    mock_exchange_end(call->exchange, ending);
}

static void send_whole(struct call *call, int status, const char *media_type, const char *form,
                       struct span body)
{
    char *content_type = start_head(call, form, media_type, body);
    if (call->bend.status)
        status = call->bend.status;
    if (call->bend.bytes_per_write) {
        mock_exchange_begin(call->exchange, status, content_type);
        respond_raw(call, body);
        end(call, MOCK_END);
    } else {
        call_close(call);
        mock_exchange_respond(call->exchange, status, content_type, body);
    }
    free(content_type);
}

/* Takes `body`. */
static void send_json(struct call *call, int status, const char *media_type, const char *form,
                      json_t *body)
{
    struct buf text = {0};
    jsonx_write(&text, body);
    json_decref(body);
    send_whole(call, status, media_type, form, buf_span(&text));
    buf_release(&text);
}

static void begin_stream(struct call *call)
{
    char *content_type = start_head(call, "head", call->binding->stream.media_type, span_of(""));
    call->is_streaming = true;
    mock_exchange_note(call->exchange, ", streamed");
    mock_exchange_add_header(call->exchange, "Cache-Control", "no-cache");
    mock_exchange_begin(call->exchange, call->bend.status ? call->bend.status : 200, content_type);
    free(content_type);
}

/* Takes `data`. */
static void send_event(struct call *call, const char *form, json_t *data)
{
    struct mock_reply event = {0};
    const struct stream_form *stream = &call->binding->stream;
    jsonx_write(&event.body, data);
    char *tags = new_fault_tags(call, form, buf_span(&event.body));
    int times = tags ? fault_apply(call->agent->fault, tags, &event) : 1;
    char *framed = event.is_raw ? mem_strdup(buf_text(&event.body))
                                : stream->new_event(call->bend.style, buf_span(&event.body),
                                                    !call->is_streaming);
    if (!call->is_streaming)
        begin_stream(call);
    while (times--)
        respond_raw(call, span_of(framed));
    free(framed);
    free(tags);
    mock_reply_release(&event);
    json_decref(data);
}

/* Answers */

/* Takes `value`. A payload is a value that could be of several kinds. */
static json_t *spell(const struct call *call, json_t *value, bool is_payload)
{
    json_t *spelled = call->notation->write(value);
    if (jsonx_is(value, "kind", "task"))
        jsonx_merge(spelled, call->bend.task);
    style_restate(call->bend.style, spelled);
    if (is_payload)
        spelled = dialect_name_payload(call->notation, value, spelled);
    json_decref(value);
    return spelled;
}

void respond_bytes(struct call *call, int status, struct span body)
{
    if (call->is_streaming) {
        respond_raw(call, body);
        end(call, MOCK_END);
    } else {
        send_whole(call, status, "application/json", "http", body);
    }
}

void respond_in_http(struct call *call, int status, json_t *body)
{
    mock_exchange_note(call->exchange, ", answered HTTP %d", status);
    send_json(call, status, "application/json", "http", body);
}

void respond_result(struct call *call, json_t *result)
{
    send_json(call, 200, call->binding->media_type(call), "result",
              call->binding->wrap_result(call, result));
}

void respond_event(struct call *call, const char *form, json_t *payload)
{
    send_event(call, form, call->binding->wrap_result(call, spell(call, payload, true)));
}

void respond_error(struct call *call, const struct refusal_names *names, json_t *error)
{
    int status = 200;
    json_t *body = call->binding->wrap_error(call, names, error, &status);
    if (call->is_streaming) {
        send_event(call, names->tags, body);
        end(call, MOCK_END);
    } else {
        send_json(call, status, call->binding->media_type(call), names->tags, body);
    }
}

void respond_message(struct call *call, json_t *message)
{
    if (call_wants_stream(call)) {
        respond_event(call, "event first last", message);
        end(call, MOCK_END);
        return;
    }
    mock_exchange_note(call->exchange, ", answered with a message");
    respond_result(call, spell(call, message, call->operation == OPERATION_SEND));
}

int64_t respond_history_length(const struct call *call)
{
    int64_t length = jsonx_integer(call->params, "configuration.historyLength",
                                   jsonx_integer(call->params, "historyLength", -1));
    const char *fault = !length                             ? "history.zero"
                        : call->operation == OPERATION_GET  ? "history.get-limit"
                        : call->operation == OPERATION_LIST ? "history.list-limit"
                                                            : "history.send-limit";
    return breaks(call->agent, fault) ? -1 : length;
}

void respond_task(struct call *call)
{
    if (call->is_closed)
        return;
    if (call_wants_stream(call)) {
        if (!call->is_streaming)
            watch_start(call);
        end(call, MOCK_END);
        return;
    }
    bool wraps = (call->operation == OPERATION_SEND) !=
                 (breaks(call->agent, "model.wrapper") && !call->binding->can_carry);
    mock_exchange_note(call->exchange, ", answered %s", call->task->state);
    respond_result(call,
                   spell(call, task_snapshot(call->task, respond_history_length(call)), wraps));
}

void respond_cut(struct call *call, const char *how)
{
    mock_exchange_note(call->exchange, ", %s: %s", call->is_streaming ? "cut" : "not answered",
                       how);
    end(call, mock_exchange_ending_named(how));
}
