/* Getting, canceling and subscribing to one task. */
#include "mocks/agent/behaviour.h"

static struct task *named_task(struct call *call)
{
    return call_find_task(call, call->agent->dialect->task_id_in(call->params));
}

void serve_get(struct call *call)
{
    const struct task *task = named_task(call);
    if (!task)
        return;
    if (breaks(call->agent, "get.changes-nothing") && !respond_history_length(call))
        json_array_clear(json_object_get(task->json, "history"));
    if (call->agent->behaviour->take_poll)
        call->agent->behaviour->take_poll(call->agent->state, call);
    else
        respond_task(call);
}

static void refuse_cancel(struct call *call, struct task *task)
{
    bool is_canceled = task_is(task, "canceled");
    bool is_wrong = breaks(call->agent, is_canceled ? "cancel.twice" : "cancel.terminal-error");
    refuse(call, is_wrong ? REFUSE_INTERNAL : REFUSE_NOT_CANCELABLE,
           "the task has ended, and cannot be canceled");
    if (breaks(call->agent, "task.stays-terminal"))
        task_set_status(task, "canceled", NULL);
}

void serve_cancel(struct call *call)
{
    struct task *task = named_task(call);
    if (!task)
        return;
    if (task_is_finished(task) && !breaks(call->agent, "cancel.terminal-refused")) {
        refuse_cancel(call, task);
        return;
    }
    if (!breaks(call->agent, "cancel.takes-effect")) {
        task->was_canceled = true;
        task_set_status(task, "canceled", NULL);
    }
    respond_task(call);
}

/* A stream on an interrupted task stays open until the task next comes to rest. */
void serve_subscribe(struct call *call)
{
    struct task *task = named_task(call);
    if (!task)
        return;
    if (task_is_finished(task)) {
        refuse(call, REFUSE_UNSUPPORTED, "the task has ended, and will have no more events");
    } else if (watch_has_room(call)) {
        watch_start(call);
        if (call->agent->behaviour->take_subscriber)
            call->agent->behaviour->take_subscriber(call->agent->state, call);
    }
}
