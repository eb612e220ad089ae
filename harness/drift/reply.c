#include "harness/drift/reply.h"

#include <ctype.h>

#include "harness/traffic/sse_strict.h"

static json_t *read_json_or_text(struct span text)
{
    struct error not_json;
    json_t *json = jsonx_parse(text, &not_json);
    return json ? json : jsonx_string(text);
}

/* NULL if the stream is not well formed. */
static json_t *read_events(struct span text)
{
    struct sse_strict reader = {0};
    struct sse_strict_event event;
    struct error error;
    json_t *events = json_array();
    enum sse_strict_result result;
    while ((result = sse_strict_next(&reader, &text, &event, &error)) == SSE_STRICT_EVENT)
        json_array_append_new(events, read_json_or_text(event.data));
    if (result == SSE_STRICT_INVALID || !sse_strict_end(&reader, &error)) {
        json_decref(events);
        events = NULL;
    }
    sse_strict_release(&reader);
    return events;
}

static json_t *read_media_type(const struct headers *headers)
{
    struct span value = span_of(headers_get(headers, "Content-Type"));
    struct span type;
    if (!span_split(&value, ';', &type))
        return NULL;
    char *lower = span_copy(span_trim(type));
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    json_t *json = jsonx_string(span_of(lower));
    free(lower);
    return json;
}

void reply_read(struct reply *reply, int status, const struct headers *headers, struct span body)
{
    reply_release(reply);
    reply->status = status;
    reply->media_type = read_media_type(headers);
    if (headers_have_media_type(headers, "text/event-stream"))
        reply->body = read_events(body);
    if (!reply->body)
        reply->body = read_json_or_text(body);
}

void reply_release(struct reply *reply)
{
    json_decref(reply->media_type);
    json_decref(reply->body);
    *reply = (struct reply){0};
}

json_t *reply_task(const struct reply *reply)
{
    json_t *task = (json_t *)view_rpc_result(reply->body).item;
    return jsonx_text(task, "id") && jsonx_text(task, "status.state") ? task : NULL;
}

bool reply_is_running(const struct reply *reply)
{
    return reply->stale || state_is_running(view_state(reply_task(reply)));
}

/* A copy of the body, without the members of its task that change while it runs. */
static json_t *without_progress(const struct reply *reply)
{
    struct reply copy = {.body = json_deep_copy(reply->body)};
    json_t *task = reply_task(&copy);
    static const char *const keys[] = {"id", "status", "history", "artifacts", "metadata"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(task, keys[i]);
    return copy.body;
}

void reply_compare(struct drift *drift, const struct reply *recorded, const struct reply *live)
{
    json_t *was = json_integer(recorded->status);
    json_t *is = json_integer(live->status);
    drift_compare(drift, "status", was, is);
    json_decref(was);
    json_decref(is);
    drift_compare(drift, "content-type", recorded->media_type, live->media_type);

    bool running = reply_is_running(recorded) && reply_task(live);
    was = running ? without_progress(recorded) : jsonx_share(recorded->body);
    is = running ? without_progress(live) : jsonx_share(live->body);
    drift_compare(drift, "$", was, is);
    json_decref(was);
    json_decref(is);
}
