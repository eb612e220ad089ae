/* Calls that wait on a task: streams, and sends that block. A task outlives its watchers. */
#include "mocks/agent/engine.h"

#define HELD_BACK_MS 1100 /* by the fault stream.live, whose long task is over by then */

struct watcher {
    struct watcher *next;
    struct job *job;
    struct call call; /* with a reference of its own to the params */
    bool is_stream;
};

static void watcher_free(void *arg)
{
    struct watcher *watcher = arg;
    struct watcher **link = &watcher->job->watchers;
    while (*link != watcher)
        link = &(*link)->next;
    *link = watcher->next;
    watcher->call.agent->watcher_count--;
    json_decref(watcher->call.params);
    free(watcher);
}

static bool serves(const struct watcher *watcher, const char *operation)
{
    return span_is(span_of(watcher->call.operation), operation);
}

static void on_hang_up(void *arg)
{
    struct watcher *watcher = arg;
    struct job *job = watcher->job;
    bool began_running_task = serves(watcher, "stream") && !job_is_at_rest(job);
    watcher_free(watcher);
    if (began_running_task && breaks(job->agent, "stream.dropped"))
        job_set_status(job, "canceled", NULL);
    if (breaks(job->agent, "streams.independent"))
        watch_drop_all(job);
}

bool watch_has_room(struct call *call)
{
    return call->agent->watcher_count < REFERENCE_MAX_WATCHERS ||
           refuse(call, REFUSE_INTERNAL, "too many calls are waiting on tasks");
}

void watch_start(struct job *job, const struct call *call, bool is_stream)
{
    struct watcher *watcher = mem_alloc(sizeof *watcher);
    *watcher = (struct watcher){job->watchers, job, *call, is_stream};
    json_incref(call->params);
    job->watchers = watcher;
    job->agent->watcher_count++;
    mock_exchange_hold(call->exchange, on_hang_up, watcher);
    if (!is_stream)
        return;
    if (breaks(job->agent, "stream.live") &&
        jsonx_is(call->params, "message.parts.0.text", "assay:long"))
        mock_exchange_pause(call->exchange, HELD_BACK_MS);
    respond_begin_stream(call);
    respond_event(call, "event first", job_snapshot(job, respond_history_length(call)));
}

static void finish(struct watcher *watcher)
{
    mock_exchange_hold(watcher->call.exchange, NULL, NULL);
    if (watcher->is_stream)
        mock_exchange_end(watcher->call.exchange, MOCK_END);
    else
        respond_task(&watcher->call, watcher->job);
    watcher_free(watcher);
}

/* Sends a status update again, with another state and not as the last. */
static void tell_state(const struct watcher *watcher, const json_t *update, const char *state)
{
    json_t *copy = json_deep_copy(update);
    json_object_set_new(copy, "status", json_pack("{ss}", "state", state));
    json_object_set_new(copy, "final", json_false());
    respond_event(&watcher->call, "event", copy);
}

static void tell_artifact(const struct watcher *watcher, const json_t *artifact)
{
    const json_t *task = watcher->job->task;
    respond_event(&watcher->call, "event",
                  json_pack("{ss sO sO sO}", "kind", "artifact-update", "taskId",
                            json_object_get(task, "id"), "contextId",
                            json_object_get(task, "contextId"), "artifact", artifact));
}

static void tell(const struct watcher *watcher, const json_t *event, bool is_last, bool is_newest)
{
    const struct reference *agent = watcher->call.agent;
    const json_t *artifact = jsonx_get(watcher->job->task, "artifacts.0");
    if (!is_newest && breaks(agent, "streams.broadcast"))
        return;
    if (is_last && serves(watcher, "subscribe") && breaks(agent, "streams.same-events"))
        tell_state(watcher, event, is_newest ? "working" : "submitted");
    respond_event(&watcher->call, is_last ? "event last" : "event", jsonx_share(event));
    if (is_last && artifact && breaks(agent, "event.order"))
        tell_artifact(watcher, artifact);
}

static bool stays_open(const struct watcher *watcher)
{
    const struct reference *agent = watcher->call.agent;
    if (serves(watcher, "subscribe"))
        return breaks(agent, "subscribe.closes");
    return watcher->is_stream &&
           breaks(agent,
                  task_is_finished(watcher->job->task) ? "stream.closes" : "stream.interrupted");
}

void watch_tell(struct job *job, const json_t *event)
{
    bool is_last = json_is_true(json_object_get(event, "final"));
    bool is_newest = true;
    for (struct watcher *watcher = job->watchers, *next; watcher; watcher = next) {
        next = watcher->next;
        if (watcher->is_stream) {
            tell(watcher, event, is_last, is_newest);
            is_newest = false;
        }
        if (is_last && !stays_open(watcher))
            finish(watcher);
    }
}

void watch_drop_all(struct job *job)
{
    for (struct watcher *watcher = job->watchers, *next; watcher; watcher = next) {
        next = watcher->next;
        finish(watcher);
    }
}
