/* A task from start to end: not waiting for it, reading it, canceling it, and what its end bars. */
#include "harness/check/outcome.h"
#include "harness/check/tasks.h"
#include "src/base/crypto.h"

#define CANCEL_POLL_MS 100

static const struct check checks[] = {
    {"get.unknown",
     "Getting a task that does not exist gives TaskNotFound",
     {{LEVEL_MUST, "3.1.3, 3.3.2"},
      {LEVEL_MUST, "8.2, 11.1.5"},
      {LEVEL_MUST, "A2A 0.3, 8.2, 11.1.5"}},
     "Answer with -32001, or with 404 on HTTP+JSON",
     CHECK_STATUS_IN_0_3},
    {"get.changes-nothing",
     "Reading a finished task, or the list, leaves the task as it was",
     {{LEVEL_MUST, "3.3.1"}},
     "Trim a copy of the task for the reply, not the stored one",
     TASKS_HINT},
    {"send.all-artifacts",
     "The reply to a blocking send has all the task's artifacts",
     {{LEVEL_MUST, "3.2.2"}},
     "Build the reply from the stored task, after its last update",
     "give a --prompt whose task has an artifact"},
    {"send.returns-at-once",
     "A send that asks not to wait is answered while the work goes on",
     {{LEVEL_MUST, "3.2.2"}, {LEVEL_SHOULD, "7.1.1"}},
     "With returnImmediately, or in 0.3 with `blocking: false`, reply as soon as the task exists",
     "give --long-prompt with a text that keeps the agent working for some seconds"},
    {"send.can-be-polled",
     "A task that was not waited for can be polled to its end",
     {{LEVEL_MUST, "3.2.2"}, {LEVEL_MUST, "7.1"}, {LEVEL_MUST, "A2A 0.3, 7.1"}},
     "Store the task before replying, and keep working after the reply",
     TASKS_HINT},
    {"send.terminal-refused",
     "A message to a task in a terminal state is refused",
     {{LEVEL_MUST, "3.1.1"}, {LEVEL_MUST, "7.1"}, {LEVEL_MUST, "A2A 0.3, 7.1"}},
     "Look at the task's state before taking a message for it",
     TASKS_HINT},
    {"send.terminal-error",
     "The error for a message to a task in a terminal state is UnsupportedOperation",
     {{LEVEL_MUST, "3.1.1, 3.3.2"}},
     "Answer with -32004, or with the reason UNSUPPORTED_OPERATION on HTTP+JSON",
     TASKS_HINT},
    {"cancel.unknown",
     "Canceling a task that does not exist gives TaskNotFound",
     {{LEVEL_MUST, "3.1.5, 3.3.2"},
      {LEVEL_MUST, "8.2, 11.1.5"},
      {LEVEL_MUST, "A2A 0.3, 8.2, 11.1.5"}},
     "Answer with -32001, or with 404 on HTTP+JSON",
     CHECK_STATUS_IN_0_3},
    {"cancel.terminal-refused",
     "Canceling a completed, failed or rejected task is refused",
     {{LEVEL_MUST, "3.1.5, 3.3.2"},
      {LEVEL_MUST, "8.2, 11.1.5"},
      {LEVEL_MUST, "A2A 0.3, 8.2, 11.1.5"}},
     "Look at the task's state before canceling it",
     TASKS_HINT,
     CHECK_STATUS_IN_0_3},
    {"cancel.terminal-error",
     "The error for canceling a finished task is TaskNotCancelable",
     {{LEVEL_MUST, "3.1.5, 3.3.2"}, {LEVEL_MUST, "8.2, 11.1.5"}},
     "Answer with -32002, or with the reason TASK_NOT_CANCELABLE on HTTP+JSON",
     TASKS_HINT,
     CHECK_STATUS_IN_0_3},
    {"cancel.returns-task",
     "Canceling an open task returns that task, or says that it cannot be canceled",
     {{LEVEL_MUST, "3.1.5"}, {LEVEL_MUST, "7.4"}, {LEVEL_MUST, "A2A 0.3, 7.4"}},
     "Return the updated task, unwrapped; or TaskNotCancelable",
     TASKS_OPEN_HINT},
    {"cancel.takes-effect",
     "A task whose cancellation was accepted becomes canceled",
     {{LEVEL_SHOULD, "3.1.5"}, {LEVEL_SHOULD, "7.4"}, {LEVEL_SHOULD, "A2A 0.3, 7.4"}},
     "Stop the work and save the canceled state; or answer TaskNotCancelable",
     TASKS_OPEN_HINT},
    {"cancel.twice",
     "Canceling a task again has the same effect as canceling it once",
     {{LEVEL_MUST, "3.3.1"}},
     "Return the canceled task again, or TaskNotCancelable",
     TASKS_OPEN_HINT},
    {0},
};

/* Errors that an agent with no tasks, or one that cannot stop them, may give to any cancel. */
static bool declines(const struct exchange *cancel)
{
    return view_error(cancel) == ERROR_UNSUPPORTED_OPERATION;
}

static void probe_get_unknown(struct probe *probe)
{
    probe->twin = tasks_get_valid(probe);
    outcome_is_error(probe, "get.unknown", tasks_get(probe, crypto_uuid().text),
                     ERROR_TASK_NOT_FOUND, "an unknown id");
}

/* Whether a task that exists was "not found" by a cancel, as on a route that is missing. */
static bool cancel_finds_no_task(const struct probe *probe)
{
    const struct exchange *cancel;
    for (size_t i = 0; (cancel = wire_exchange_at(probe, i)); i++) {
        if (cancel->interface == probe->interface && cancel->operation == OP_CANCEL &&
            view_error_is(cancel, ERROR_TASK_NOT_FOUND) &&
            !view_error_is(cancel, ERROR_TASK_NOT_CANCELABLE))
            return true;
    }
    return false;
}

static void probe_cancel_unknown(struct probe *probe)
{
    bool finds_none = cancel_finds_no_task(probe);
    probe->twin = tasks_get_valid(probe);
    const struct exchange *cancel = wire_call(
        probe, &(struct a2a_request){OP_CANCEL, .task_id = crypto_uuid().text, .odd = true});
    if (declines(cancel))
        check_skip(probe, "cancel.unknown", "%s", view_outcome(cancel).text);
    else if (finds_none && view_error_is(cancel, ERROR_TASK_NOT_FOUND))
        check_skip(probe, "cancel.unknown", "a task that exists was not found either");
    else
        outcome_is_error(probe, "cancel.unknown", cancel, ERROR_TASK_NOT_FOUND, "an unknown id");
}

static void check_all_artifacts(struct probe *probe, const struct task *task, const json_t *stored)
{
    const json_t *replied = view_task(&task->sent->reply);
    const json_t *artifacts = json_object_get(stored, "artifacts");
    json_t *shown = view_artifact_ids(replied);
    for (size_t i = 0; state_is_terminal(view_state(replied)) && i < json_array_size(artifacts);
         i++) {
        const char *id = view_text(json_array_get(artifacts, i), "artifactId");
        if (id && *id)
            check_that(probe, "send.all-artifacts", !view_lacks_artifact(shown, id), task->sent,
                       replied, "artifacts", "artifact \"%s\", which a get shows, is missing", id);
    }
    json_decref(shown);
}

static void probe_reading(struct probe *probe)
{
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    const json_t *before = task ? view_task(&tasks_get(probe, task->id)->reply) : NULL;
    if (!before || check_is_broken(probe, "task.new-id"))
        return;
    check_all_artifacts(probe, task, before);
    /* These two trim what they show, which must not reach the store. */
    wire_call(probe,
              &(struct a2a_request){OP_GET, .task_id = task->id, .history_length = &(int){0}});
    wire_call(probe, &(struct a2a_request){OP_LIST, .context_id = task->context_id,
                                           .history_length = &(int){0}});
    const struct exchange *got = tasks_get(probe, task->id);
    const json_t *after = view_task(&got->reply);
    static const char *const members[] = {"artifacts", "history"};
    for (size_t i = 0; after && i < COUNT_OF(members); i++) {
        size_t had = json_array_size(json_object_get(before, members[i]));
        size_t has = json_array_size(json_object_get(after, members[i]));
        check_that(probe, "get.changes-nothing", has >= had, got, after, members[i],
                   "`%s` had %zu items before it was read, and now has %zu", members[i], had, has);
    }
}

/* Whether the refusal is that of an agent that has dropped the task, as it may. */
static bool was_purged(struct probe *probe, const struct exchange *refusal, const char *id)
{
    return view_error_is(refusal, ERROR_TASK_NOT_FOUND) &&
           view_error_is(tasks_get(probe, id), ERROR_TASK_NOT_FOUND);
}

/* An agent need not cancel at all, so there is no twin: only an error that names the cause counts.
 */
static void judge_late_cancel(struct probe *probe, const struct exchange *cancel, const char *id)
{
    const char *check = "cancel.terminal-refused", *what = "the cancellation";
    if (view_succeeded(cancel) || view_error_is(cancel, ERROR_TASK_NOT_CANCELABLE))
        outcome_is_refusal(probe, check, cancel, what);
    else
        check_skip(probe, check, "the refusal does not say that the task has ended: %s",
                   view_outcome(cancel).text);
    if (!view_succeeded(cancel) && !declines(cancel) && !was_purged(probe, cancel, id))
        outcome_is_error(probe, "cancel.terminal-error", cancel, ERROR_TASK_NOT_CANCELABLE, what);
}

static void disturb_finished(struct probe *probe, const struct task *task)
{
    tasks_get(probe, task->id); /* for the tracker to compare, as is the last one */
    const struct exchange *cancel =
        wire_call(probe, &(struct a2a_request){OP_CANCEL, .task_id = task->id, .odd = true});
    if (task->state != STATE_CANCELED)
        judge_late_cancel(probe, cancel, task->id);

    const struct exchange *sent =
        wire_call(probe, &(struct a2a_request){OP_SEND, .task_id = task->id,
                                               .context_id = task->context_id, .odd = true});
    /* The task's own message is the twin, and this shows that the agent has not died since. */
    const struct exchange *after = tasks_get(probe, task->id);
    probe->twin = view_broke_down(after) ? after : task->sent;
    if (outcome_is_refusal(probe, "send.terminal-refused", sent, "the message") &&
        !was_purged(probe, sent, task->id))
        outcome_is_error(probe, "send.terminal-error", sent, ERROR_UNSUPPORTED_OPERATION,
                         "the message");
}

/* The task is the probe's own, since a faulty agent will restart or cancel it. */
static void probe_finishing(struct probe *probe)
{
    if (!tasks_need(probe, TASK_FINISHED))
        return;
    struct task task =
        tasks_make(probe, TASK_FINISHED, &(struct a2a_request){.waiting = WAITING_RETURN_AT_ONCE});
    if (!task.id) {
        if (!view_succeeded(task.sent))
            outcome_succeeds(probe, "send.returns-at-once", task.sent);
    } else if (task.lacking && task.state && !state_is_interrupted(task.state)) {
        const struct exchange *got = tasks_get(probe, task.id);
        if (!view_succeeded(got) && !check_is_broken(probe, "get.same-task"))
            outcome_succeeds(probe, "send.can-be-polled", got);
    } else if (!task.lacking) {
        /* Whether the first reply already shows the end is a race, which must not sway a verdict.
         */
        if (task.latest != task.sent || view_task(&tasks_get(probe, task.id)->reply))
            check_pass(probe, "send.can-be-polled");
        disturb_finished(probe, &task);
    }
}

/* A task of the probe's own that is running, or else waiting for input. */
static struct task make_open_task(struct probe *probe)
{
    if (!tasks_prompt(probe, TASK_LONG))
        return tasks_make(probe, TASK_WAITING, NULL);
    struct task task = tasks_make(probe, TASK_LONG, NULL);
    if (!task.lacking)
        check_pass(probe, "send.returns-at-once");
    else if (task.held_ms)
        check_fail(probe, "send.returns-at-once", task.sent, task.json, "status.state",
                   "the reply was held for %.1f s", (double)task.held_ms / 1000);
    else
        check_skip(probe, "send.returns-at-once", "%s", task.lacking);
    return task.lacking && tasks_prompt(probe, TASK_WAITING) ? tasks_make(probe, TASK_WAITING, NULL)
                                                             : task;
}

/* Returns whether it became canceled. A task that ends in another way may have won a race. */
static bool await_canceled(struct probe *probe, const char *id, const struct exchange *latest)
{
    if (check_is_broken(probe, "cancel.takes-effect"))
        return false;
    uint64_t deadline_ms = loop_now_ms(probe->loop) + wire_timeout_ms(probe, OP_CANCEL);
    enum state state = view_state(latest->reply.item);
    while (state && !state_is_terminal(state) && loop_now_ms(probe->loop) < deadline_ms) {
        wire_wait(probe, NULL, NULL, CANCEL_POLL_MS);
        latest = tasks_get(probe, id);
        state = view_state(latest->reply.item);
    }
    if (state == STATE_CANCELED || (state && !state_is_terminal(state)))
        return check_that(probe, "cancel.takes-effect", state == STATE_CANCELED, latest,
                          latest->reply.item, "status.state", "the task is still %s",
                          state_name(state));
    return false;
}

static void cancel_again(struct probe *probe, const char *id)
{
    const struct exchange *again =
        wire_call(probe, &(struct a2a_request){OP_CANCEL, .task_id = id});
    if (outcome_tells(probe, "cancel.twice", again) && !view_succeeded(again))
        check_that(probe, "cancel.twice",
                   view_error_is(again, ERROR_TASK_NOT_CANCELABLE) ||
                       view_error_is(again, ERROR_TASK_NOT_FOUND) ||
                       check_is_broken(probe, "cancel.terminal-error"),
                   again, again->reply.error, NULL, "%s", view_outcome(again).text);
    else if (view_state(again->reply.item) == STATE_CANCELED) /* the tracker reports any other */
        check_pass(probe, "cancel.twice");
    tasks_get(probe, id);
}

static void probe_cancel(struct probe *probe)
{
    const char *check = "cancel.returns-task";
    struct task task = make_open_task(probe);
    if (task.lacking) {
        if (task.sent)
            probe_skip(probe, "%s", task.lacking);
        return;
    }
    const struct exchange *cancel =
        wire_call(probe, &(struct a2a_request){OP_CANCEL, .task_id = task.id});
    if (declines(cancel) || view_error_is(cancel, ERROR_TASK_NOT_CANCELABLE)) {
        check_skip(probe, check, "the agent would not cancel: %s", view_outcome(cancel).text);
        return;
    }
    const json_t *shown = view_task(&cancel->reply);
    if (outcome_succeeds(probe, check, cancel) &&
        check_that(probe, check, jsonx_is(shown, "id", task.id), cancel, cancel->reply.result, "id",
                   "the result is not task \"%s\"", task.id) &&
        await_canceled(probe, task.id, cancel))
        cancel_again(probe, task.id);
}

static const struct probe_spec probes[] = {
    {probe_get_unknown, "get.unknown", .shares = SHARES(TASK_FINISHED)},
    {probe_reading, "get.changes-nothing get.artifacts send.all-artifacts",
     .shares = SHARES(TASK_FINISHED)},
    {probe_finishing, "send.can-be-polled send.terminal-* cancel.terminal-* cancel.unknown",
     .messages = 2, .shares = SHARES(TASK_FINISHED)},
    {probe_cancel_unknown, "cancel.unknown", .shares = SHARES(TASK_FINISHED)},
    {probe_cancel, "send.returns-at-once cancel.returns-task cancel.takes-effect cancel.twice",
     .messages = 2},
    {0},
};

const struct topic lifecycle_topic = {checks, probes};
