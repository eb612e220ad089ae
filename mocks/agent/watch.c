/* Calls that wait on a task: streams, and sends that block. A task outlives its watchers. */
#include "mocks/agent/engine.h"

#define HELD_BACK_MS 1100 /* by the fault stream.live, whose long task is over by then */

bool watch_has_room(struct call *call)
{
    return call->agent->watcher_count < AGENT_MAX_WATCHERS ||
           refuse(call, REFUSE_INTERNAL, "too many calls are waiting on tasks");
}

void watch_start(struct call *call)
{
    if (call->watches)
        return;
    call->watches = true;
    call->agent->watcher_count++;
    if (!call_wants_stream(call))
        return;
    if (breaks(call->agent, "stream.live") &&
        jsonx_is(call->params, "message.parts.0.text", "assay:long"))
        mock_exchange_pause(call->exchange, HELD_BACK_MS);
    respond_event(call, "event first", task_snapshot(call->task, respond_history_length(call)));
}

void watch_hang_up(struct call *call)
{
    struct task *task = call->task;
    call_close(call);
    if (!call->watches)
        return;
    if (call->operation == OPERATION_STREAM && !task_rests_in(task->state) &&
        breaks(call->agent, "stream.dropped"))
        task_set_status(task, "canceled", NULL);
    if (call->has_deadline && !task_rests_in(task->state) && breaks(call->agent, "grpc.cancel"))
        task_set_status(task, "canceled", NULL);
    if (breaks(call->agent, "streams.independent"))
        watch_drop_all(task);
}

/* Sends a status update again, with another state and not as the last. */
static void tell_state(struct call *call, const json_t *update, const char *state)
{
    json_t *copy = json_deep_copy(update);
    json_object_set_new(copy, "status", json_pack("{ss}", "state", state));
    json_object_set_new(copy, "final", json_false());
    respond_event(call, "event", copy);
}

static void tell_artifact(struct call *call, const json_t *artifact)
{
    const json_t *task = call->task->json;
    respond_event(call, "event",
                  json_pack("{ss sO sO sO}", "kind", "artifact-update", "taskId",
                            json_object_get(task, "id"), "contextId",
                            json_object_get(task, "contextId"), "artifact", artifact));
}

static void tell(struct call *call, const json_t *event, bool is_last, bool is_newest)
{
    const json_t *artifact = jsonx_get(call->task->json, "artifacts.0");
    if (!is_newest && breaks(call->agent, "streams.broadcast"))
        return;
    if (is_last && call->operation == OPERATION_SUBSCRIBE &&
        breaks(call->agent, "streams.same-events"))
        tell_state(call, event, is_newest ? "working" : "submitted");
    respond_event(call, is_last ? "event last" : "event", jsonx_share(event));
    if (is_last && artifact && breaks(call->agent, "event.order"))
        tell_artifact(call, artifact);
}

static bool stays_open(const struct call *call)
{
    if (call->operation == OPERATION_SUBSCRIBE)
        return breaks(call->agent, "subscribe.closes");
    return call->is_streaming &&
           breaks(call->agent,
                  task_is_finished(call->task) ? "stream.closes" : "stream.interrupted");
}

void watch_tell(struct task *task, const json_t *event)
{
    bool is_last = json_is_true(json_object_get(event, "final"));
    bool is_newest = true;
    for (struct call *call = LIST_FIRST(&task->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        if (call->is_streaming) {
            tell(call, event, is_last, is_newest);
            is_newest = false;
        }
        if (call->watches && is_last && !stays_open(call))
            respond_task(call);
    }
}

void watch_drop_all(struct task *task)
{
    while (!LIST_EMPTY(&task->calls))
        respond_task(LIST_FIRST(&task->calls));
}
