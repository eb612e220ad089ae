/* Calls that wait on a task: streams, and sends that block. A task outlives its watchers. */
#include "mocks/reference/reference.h"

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
    visit_hold(call->visit, watcher_free, watcher);
    if (!is_stream)
        return;
    respond_begin_stream(call);
    respond_event(call, "event first", job_snapshot(job, respond_history_length(call)));
}

static void finish(struct watcher *watcher)
{
    visit_hold(watcher->call.visit, NULL, NULL);
    if (watcher->is_stream)
        visit_end(watcher->call.visit, VISIT_END);
    else
        respond_task(&watcher->call, watcher->job);
    watcher_free(watcher);
}

void watch_tell(struct job *job, const json_t *event)
{
    bool is_last = json_is_true(json_object_get(event, "final"));
    for (struct watcher *watcher = job->watchers, *next; watcher; watcher = next) {
        next = watcher->next;
        if (watcher->is_stream)
            respond_event(&watcher->call, is_last ? "event last" : "event", jsonx_share(event));
        if (is_last)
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
