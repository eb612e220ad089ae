#include "harness/target/front_call.h"

#include "src/base/crypto.h"

const struct front_agent *front_agent_named(const struct front_agent *agents, size_t count,
                                            const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(agents[i].name, name) == 0)
            return &agents[i];
    return NULL;
}

void front_call_hang_up(struct front_call *call)
{
    http_call_cancel(call->http);
    call->http = NULL;
    if (call->state)
        call->target->front->hang_up(call);
    call->state = NULL;
    call->is_open = false;
}

static void release_exchange(struct front_call *call)
{
    free(call->method);
    free(call->path);
    headers_release(&call->headers);
    buf_release(&call->body);
    headers_release(&call->reply_headers);
    buf_release(&call->reply);
    call->method = call->path = NULL;
    call->status = 0;
    call->has_body = call->is_stream = call->is_in_lines = false;
}

void front_call_release(struct front_call *call)
{
    front_call_hang_up(call);
    release_exchange(call);
    event_stream_release(&call->stream);
    json_decref(call->result);
}

json_t *front_call_account(const struct front_call *call)
{
    json_t *account = json_pack("{so}", "answer", call->target->front->answer(call));
    call->target->front->account(call, account);
    return account;
}

/* For fronts */

void front_call_account_for_event(json_t *account, const struct stream_event *event)
{
    if (!json_object_get(account, "events"))
        json_object_set_new(account, "events", json_array());
    json_t *entry = json_object();
    json_object_set_nocheck(entry, event->name, event->data);
    json_array_append_new(json_object_get(account, "events"), entry);
}

const char *front_call_session(struct front_call *call)
{
    if (!json_object_get(call->memory, "session"))
        json_object_set_new(call->memory, "session", json_string(crypto_uuid().text));
    return jsonx_text(call->memory, "session");
}

void front_call_next_request(struct front_call *call)
{
    if (call->method)
        call->tell(call->arg, FRONT_NEXT);
    release_exchange(call);
}

void front_call_note_sent(struct front_call *call, const char *method, const char *path)
{
    call->method = mem_strdup(method);
    call->path = mem_strdup(path);
    call->is_open = true;
    call->tell(call->arg, FRONT_SENT);
}

void front_call_end(struct front_call *call)
{
    front_call_hang_up(call);
    call->tell(call->arg, FRONT_ENDED);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    struct front_call *call = arg;
    call->status = reply->status;
    headers_add_all(&call->reply_headers, &reply->headers);
    bool may_stream = call->streaming == FRONT_STREAM_MAY /* NestJS answers a POST with 201 */
                          ? reply->status / 100 == 2
                          : call->streaming == FRONT_STREAM_MUST && reply->status == 200;
    for (const char *const *type = call->target->front->line_types; type && *type; type++)
        call->is_in_lines |= may_stream && headers_have_media_type(&reply->headers, *type);
    call->is_stream = call->is_in_lines ||
                      (may_stream && headers_have_media_type(&reply->headers, "text/event-stream"));
    call->tell(call->arg, FRONT_HEAD);
}

static void on_data(void *arg, struct span bytes)
{
    struct front_call *call = arg;
    buf_add(&call->reply, bytes);
    if (!call->is_stream || call->flaw.message[0])
        return;
    struct error error;
    if (!call->target->front->read(call, bytes, &error))
        call->flaw = error;
    call->tell(call->arg, FRONT_DATA);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct front_call *call = arg;
    call->http = NULL;
    if (reply->outcome != HTTP_COMPLETE)
        error_set(&call->broken, "%s: %s", call->status ? "the reply broke off" : "no reply came",
                  reply->error.message);
    else if (call->target->front->go_on)
        call->target->front->go_on(call);
    if (!call->http)
        front_call_end(call);
}

void front_call_set_body(struct front_call *call, const json_t *body)
{
    jsonx_add_as_text(&call->body, body);
    call->has_body = true;
    headers_add(&call->headers, "Content-Type", "application/json");
}

static bool names_header(const struct yamlx *given, const char *name)
{
    for (size_t i = 0; given && i < given->count; i++)
        if (span_is_ignoring_case(yamlx_span(given->items[i]->key), name))
            return true;
    return false;
}

bool front_call_set_headers(struct headers *headers, const struct yamlx *given, struct error *error)
{
    struct headers all = {0};
    for (size_t i = 0; i < headers->count; i++)
        if (!names_header(given, headers->fields[i].name))
            headers_add(&all, headers->fields[i].name, headers->fields[i].value);
    headers_release(headers);
    *headers = all;
    for (size_t i = 0; given && i < given->count; i++) {
        const struct yamlx *field = given->items[i];
        if (yamlx_type(field) != JSON_NULL && !headers_add(headers, field->key->text, field->text))
            return error_set_at(error, field->line, field->column,
                                "the header %s cannot carry this text", field->key->text);
    }
    return true;
}

void front_call_request(struct front_call *call, const char *method, const char *path)
{
    char *url = buf_format("%s%s", call->target->url, path);
    struct http_call_options options = {
        .method = method,
        .url = url,
        .headers = &call->headers,
        .body = call->has_body ? buf_span(&call->body) : span_of(NULL),
        .max_reply_bytes = FRONT_MAX_REPLY_BYTES,
        .at_most_once = true,
        .on_head = on_head,
        .on_data = on_data,
        .on_end = on_end,
        .arg = call,
    };
    call->http = http_call_start(call->target->client, &options);
    free(url);
    front_call_note_sent(call, method, path);
}
