/* Getting, canceling and subscribing to one task. */
#include "mocks/agent/engine.h"

static struct job *named_job(struct call *call)
{
    return job_find(call, json_object_get(call->params, "id"));
}

void serve_get(struct call *call)
{
    const struct job *job = named_job(call);
    if (!job)
        return;
    if (breaks(call->agent, "get.changes-nothing") && !respond_history_length(call))
        json_array_clear(json_object_get(job->task, "history"));
    respond_task(call, job);
}

static void refuse_cancel(struct call *call, struct job *job)
{
    bool is_canceled = jsonx_is(job->task, "status.state", "canceled");
    bool is_wrong = breaks(call->agent, is_canceled ? "cancel.twice" : "cancel.terminal-error");
    refuse(call, is_wrong ? REFUSE_INTERNAL : REFUSE_NOT_CANCELABLE,
           "the task has ended, and cannot be canceled");
    if (breaks(call->agent, "task.stays-terminal"))
        job_set_status(job, "canceled", NULL);
}

void serve_cancel(struct call *call)
{
    struct job *job = named_job(call);
    if (!job)
        return;
    if (task_is_finished(job->task) && !breaks(call->agent, "cancel.terminal-refused")) {
        refuse_cancel(call, job);
        return;
    }
    if (!breaks(call->agent, "cancel.takes-effect"))
        job_set_status(job, "canceled", NULL);
    respond_task(call, job);
}

/* A stream on an interrupted task stays open until the task next comes to rest. */
void serve_subscribe(struct call *call)
{
    struct job *job = named_job(call);
    if (!job)
        return;
    if (task_is_finished(job->task))
        refuse(call, REFUSE_UNSUPPORTED, "the task has ended, and will have no more events");
    else if (watch_has_room(call))
        watch_start(job, call, true);
}
