/* What holds of every stream, whichever probe opened it. Each is read once, when it has ended. */
#include <string.h>

#include "harness/check/rules/streams/follow.h"

#define HINT "it needs an agent that declares streaming"
#define CHUNK_HINT "give a --prompt for which the agent streams an artifact in chunks"

static const struct check checks[] = {
    {"event.content-type",
     "A stream is served with status 200 as text/event-stream",
     {{LEVEL_MUST, "9.4.2"}, {LEVEL_MUST, "3.3.1"}, {LEVEL_MUST, "A2A 0.3, 3.3.1"}},
     "Answer with 200 and Content-Type: text/event-stream, even if there is only one event",
     HINT,
     .wordings = {{&a2a_http_json, .sections = {"11.7", "3.3.3"}}},
     .except = &a2a_grpc},
    {"event.framing",
     "A stream is UTF-8, and a blank line ends each event",
     {{LEVEL_MUST, "9.4.2"}, {LEVEL_MUST, "3.3.1"}, {LEVEL_MUST, "A2A 0.3, 3.3.1"}},
     "Write each event as \"data: \", its JSON and two line ends, the last event too",
     HINT,
     .wordings = {{&a2a_http_json, .sections = {"11.7", "3.3.3"}}},
     .except = &a2a_grpc},
    {"event.envelope",
     "An event's data has the envelope of its binding",
     {{LEVEL_MUST, "9.4.2"}, {LEVEL_MUST, "3.3.1"}},
     "With JSON-RPC give each event `jsonrpc` and one of `result` and `error`; else no envelope",
     HINT,
     .wordings = {{&a2a_jsonrpc, "An event's data is a whole JSON-RPC response"},
                  {&a2a_http_json,
                   "An event's data is a bare object, with no JSON-RPC envelope",
                   {"11.7", "3.3.3, 7.2"}}},
     .except = &a2a_grpc},
    {"event.request-id",
     "Each event repeats the id of the request",
     {{LEVEL_MUST, "JSON-RPC 2.0, 5"}, {LEVEL_MUST, "7.2.1, 6.11.2"}},
     "Copy the request's `id` into every event",
     HINT,
     &a2a_jsonrpc},
    {"event.one-payload",
     "An event holds exactly one task, message, status update or artifact update",
     {{LEVEL_MUST, "3.2.3"}, {LEVEL_MUST, "7.2.1"}},
     "Set one of task, message, statusUpdate and artifactUpdate; in 0.3 JSON-RPC, set `kind`",
     HINT},
    {"event.first",
     "The stream of a message starts with a task or a message",
     {{LEVEL_MUST, "3.1.2"}},
     "Send the Task before any update, also when a message continues it",
     HINT},
    {"event.message-alone",
     "A stream that starts with a message holds nothing else",
     {{LEVEL_MUST, "3.1.2"}},
     "Close the stream after the message, or start with a Task and send updates",
     "give a --prompt that the agent answers with a message and no task"},
    {"event.updates-only",
     "Only updates follow the task, but for a closing snapshot of it",
     {{LEVEL_MUST, "3.1.2"}},
     "Put a message inside a status update, and send the Task once",
     HINT},
    {"event.ids",
     "Updates bear the ids of the task that is streamed",
     {{LEVEL_MUST, "4.2"}, {LEVEL_MUST, "7.2.2"}},
     "Take taskId and contextId from the task, and send a stream only its own task's events",
     HINT},
    {"event.order",
     "Events come in order, so no progress follows a terminal state",
     {{LEVEL_MUST, "3.5.2"}},
     "Send events through one queue, and the artifacts before the terminal status",
     HINT},
    {"event.final",
     "Nothing follows the update that is marked final",
     {{LEVEL_NONE}, {LEVEL_SHOULD, "7.2.2"}},
     "Set `final` only on the last event of the stream",
     HINT},
    {"event.last",
     "A message's stream goes on until its task has ended or is interrupted",
     {{LEVEL_SHOULD, "3.1.2"}, {LEVEL_SHOULD, "7.2.2"}},
     "Send the terminal or interrupted status before closing the stream",
     HINT,
     .wordings = {{&a2a_http_json, .sections = {"11.7"}}}},
    {"chunk.append",
     "A chunk with `append` extends an artifact that was sent before",
     {{LEVEL_SHOULD, "4.2.2"}, {LEVEL_SHOULD, "7.2.3"}},
     "Send the first chunk without `append`, and give all chunks one artifactId",
     CHUNK_HINT},
    {"chunk.last",
     "Nothing is appended to an artifact after its last chunk",
     {{LEVEL_SHOULD, "4.2.2"}, {LEVEL_SHOULD, "7.2.3"}},
     "Set `lastChunk` only on the last chunk",
     CHUNK_HINT},
    {0},
};

/* One stream, as far as it has been read. */
struct reading {
    struct probe *probe;
    const struct exchange *stream;
    const char *task_id, *context_id; /* the first that were named */
    enum state state;                 /* the latest */
    bool was_final;
    bool is_whole;     /* every event so far could be read, and none was an error */
    json_t *artifacts; /* id to whether its last chunk has come */
};

static bool has_envelope(const struct reading *reading)
{
    return reading->stream->interface->binding->has_envelope;
}

/* Whether the request began the task, so that the stream has all of its events. */
static bool began_task(const struct reading *reading)
{
    const struct exchange *stream = reading->stream;
    return stream->operation == OP_STREAM && !jsonx_get(view_params(stream), "message.taskId");
}

/* Framing */

static const char *envelope_flaw(const struct reading *reading, const json_t *json)
{
    if (!json_is_object(json))
        return "is not a JSON object";
    if (!has_envelope(reading))
        return json_object_get(json, "jsonrpc") ? "has a JSON-RPC envelope" : NULL;
    if (!jsonx_is(json, "jsonrpc", "2.0"))
        return "lacks \"jsonrpc\": \"2.0\"";
    if (!jsonx_given(json, "result") == !jsonx_given(json, "error"))
        return "does not have exactly one of result and error";
    return NULL;
}

static bool read_envelope(const struct reading *reading, const struct event *event)
{
    const struct exchange *stream = reading->stream;
    const json_t *json = event->payload.json;
    const char *flaw = envelope_flaw(reading, json);
    if (!check_that(reading->probe, "event.envelope", !flaw, stream, json, NULL, "event %zu %s",
                    event->index + 1, flaw ? flaw : ""))
        return false;
    check_that(reading->probe, "event.request-id",
               json_equal(json_object_get(json, "id"), json_object_get(stream->request.json, "id")),
               stream, json, "id", "event %zu does not have the request's id", event->index + 1);
    return true;
}

static bool read_payload(const struct reading *reading, const struct event *event)
{
    const json_t *result = event->payload.result;
    size_t count = view_count_items(result, reading->stream->interface->spelling == IN_0_3);
    return check_that(reading->probe, "event.one-payload", count == 1, reading->stream, result,
                      NULL, "event %zu holds %zu of them", event->index + 1, count);
}

/* Updates */

static void read_id(const struct reading *reading, const struct event *event, const char *member,
                    const char *known, const char *given)
{
    if (known && given)
        check_that(reading->probe, "event.ids", !strcmp(known, given), reading->stream,
                   event->payload.item, member, "event %zu has the %s \"%s\", not \"%s\"",
                   event->index + 1, member, given, known);
}

static void read_chunk(struct reading *reading, const struct event *event)
{
    const json_t *update = event->payload.item;
    const char *id = view_text(update, "artifact.artifactId");
    if (!id)
        return;
    const json_t *ended = json_object_get(reading->artifacts, id);
    bool appends = json_is_true(json_object_get(update, "append"));
    if (appends && began_task(reading) && reading->is_whole)
        check_that(reading->probe, "chunk.append", ended != NULL, reading->stream, update, "append",
                   "event %zu appends to \"%s\", which was not sent", event->index + 1, id);
    if (appends && ended)
        check_that(reading->probe, "chunk.last", json_is_false(ended), reading->stream, update,
                   "append", "event %zu appends to \"%s\" after its last chunk", event->index + 1,
                   id);
    json_object_set_new(reading->artifacts, id,
                        json_boolean(json_is_true(view_get(update, "lastChunk"))));
}

static void read_update(struct reading *reading, const struct event *event)
{
    const json_t *update = event->payload.item;
    read_id(reading, event, "taskId", reading->task_id, view_task_id(update));
    read_id(reading, event, "contextId", reading->context_id, view_context_id(update));
    check_that(reading->probe, "event.order",
               !state_is_terminal(reading->state) || view_state(update) == reading->state,
               reading->stream, update, NULL, "event %zu comes after the task was %s",
               event->index + 1, state_name(reading->state));
    if (event->payload.kind == ITEM_ARTIFACT_UPDATE)
        read_chunk(reading, event);
}

/* The sequence */

static void read_place(const struct reading *reading, const struct event *event)
{
    const struct exchange *stream = reading->stream;
    const json_t *item = event->payload.item;
    enum item_kind kind = event->payload.kind, first = stream->events[0]->payload.kind;
    bool is_last = event->index + 1 == stream->event_count;
    if (event->index == 0 && stream->operation == OP_STREAM)
        check_that(reading->probe, "event.first", kind == ITEM_TASK || kind == ITEM_MESSAGE, stream,
                   item, NULL, "the first event is an update");
    if (first == ITEM_MESSAGE && stream->operation == OP_STREAM)
        check_that(reading->probe, "event.message-alone", event->index == 0, stream, item, NULL,
                   "another event follows the message");
    if (first == ITEM_TASK && event->index > 0)
        check_that(reading->probe, "event.updates-only",
                   kind != ITEM_MESSAGE && (kind != ITEM_TASK || is_last), stream, item, NULL,
                   "event %zu is %s", event->index + 1,
                   kind == ITEM_TASK ? "the task again, and more follows" : "a message");
    if (json_is_true(json_object_get(item, "final")))
        check_that(reading->probe, "event.final", is_last, stream, item, "final",
                   "event %zu is marked final, and another follows", event->index + 1);
}

static void remember(struct reading *reading, const struct payload *payload)
{
    const json_t *artifacts = json_object_get(payload->item, "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const char *id = view_text(json_array_get(artifacts, i), "artifactId");
        if (id && !json_object_get(reading->artifacts, id))
            json_object_set_new(reading->artifacts, id, json_false());
    }
    if (!reading->task_id)
        reading->task_id = view_task_id(payload->item);
    if (!reading->context_id)
        reading->context_id = view_context_id(payload->item);
    if (payload->kind != ITEM_ARTIFACT_UPDATE && !state_is_terminal(reading->state))
        reading->state = view_state(payload->item);
    reading->was_final |= json_is_true(json_object_get(payload->item, "final"));
}

static void read_event(struct reading *reading, const struct event *event)
{
    /* HTTP+JSON gives an error within a stream no form, so any will do. */
    if ((!has_envelope(reading) && follow_is_error(event)) || !read_envelope(reading, event) ||
        follow_is_error(event) || !read_payload(reading, event)) {
        reading->is_whole = false;
        return;
    }
    read_place(reading, event);
    if (follow_is_update(event))
        read_update(reading, event);
    remember(reading, &event->payload);
}

static void read_events(struct probe *probe, const struct exchange *stream)
{
    struct reading reading = {probe, stream, .is_whole = !stream->sse_error,
                              .artifacts = mem_check(json_object())};
    for (size_t i = 0; i < stream->event_count; i++)
        read_event(&reading, stream->events[i]);
    if (stream->operation == OP_STREAM && stream->ending == ENDING_COMPLETE && reading.is_whole &&
        reading.state != STATE_NONE)
        check_that(probe, "event.last", reading.was_final || state_is_settled(reading.state),
                   stream, stream->events[stream->event_count - 1]->payload.item, NULL,
                   "the stream closed while the task was %s", state_name(reading.state));
    json_decref(reading.artifacts);
}

static void observe(struct probe *probe, const struct exchange *exchange)
{
    if (!operation_streams(exchange->operation) || !exchange->interface || exchange->odd ||
        exchange->status / 100 != 2)
        return;
    /* A refusal may be plain JSON, and only a whole body shows whether this is one. */
    if (!exchange->is_stream && !view_succeeded(exchange))
        return;
    const char *type = headers_get(&exchange->headers, "Content-Type");
    if (!check_that(probe, "event.content-type", exchange->is_stream && exchange->status == 200,
                    exchange, NULL, NULL, "HTTP %d came, with %s", exchange->status,
                    type ? type : "no Content-Type"))
        return;
    if (exchange->sse_error)
        check_fail(probe, "event.framing", exchange, NULL, NULL, "%s", exchange->sse_error);
    else if (exchange->event_count)
        check_pass(probe, "event.framing");
    read_events(probe, exchange);
}

const struct topic events_topic = {checks, .on_exchange = observe};
