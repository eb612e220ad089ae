/* What every agent must do: answer a message, and show the task that it made. */
#include "harness/check/tasks.h"

static const struct check checks[] = {
    {"send.answered",
     "A valid message is answered without an error",
     {{LEVEL_MUST, "3.1.1"}, {LEVEL_MUST, "7.1, 11.1.2"}, {LEVEL_MUST, "A2A 0.3, 7.1, 11.1.2"}},
     "Accept a message with one text part. If this text does not suit the agent, give --prompt"},
    {"send.result",
     "The answer to a message is one task or one message",
     {{LEVEL_MUST, "3.1.1"}, {LEVEL_MUST, "7.1"}, {LEVEL_MUST, "A2A 0.3, 7.1"}},
     "Return {\"task\": ...} or {\"message\": ...}; in 0.3 JSON-RPC, the object with its `kind`"},
    {"get.same-task",
     "Getting a task returns the task that was asked for",
     {{LEVEL_MUST, "3.1.3"}, {LEVEL_MUST, "7.3"}, {LEVEL_MUST, "A2A 0.3, 7.3"}},
     "Store each task under the id that the client was given, and return it unwrapped",
     TASKS_HINT},
    {"get.current",
     "Getting a finished task shows the state in which it finished",
     {{LEVEL_MUST, "3.1.3"}, {LEVEL_MUST, "7.3"}, {LEVEL_MUST, "A2A 0.3, 7.3"}},
     "Save a task's new status before telling the client of it",
     TASKS_HINT},
    {0},
};

static void probe_send(struct probe *probe)
{
    const struct exchange *sent = tasks_shared(probe, TASK_FINISHED)->sent;
    /* An agent may be slow, may want to be paid, and need not take text. */
    if (view_turned_away(sent) || sent->ending == ENDING_TIMED_OUT ||
        view_error(sent) == ERROR_CONTENT_TYPE_NOT_SUPPORTED) {
        tasks_need(probe, TASK_FINISHED);
        return;
    }
    const struct payload *reply = &sent->reply;
    if (!check_that(probe, "send.answered", view_succeeded(sent) && reply->json, sent, reply->error,
                    NULL, "%s", view_outcome(sent).text))
        return;
    bool both = json_object_get(reply->result, "task") && json_object_get(reply->result, "message");
    check_that(probe, "send.result",
               !both && (reply->kind == ITEM_TASK || reply->kind == ITEM_MESSAGE), sent,
               reply->result, NULL, "the result is %s",
               both ? "both a task and a message" : "neither a task nor a message");
}

static void probe_get(struct probe *probe)
{
    const struct task *task = tasks_shared(probe, TASK_FINISHED);
    if (!task->id) {
        tasks_need(probe, TASK_FINISHED);
        return;
    }
    const struct exchange *got = tasks_get(probe, task->id);
    const json_t *shown = view_task(&got->reply);
    if (view_turned_away(got)) {
        check_skip(probe, "get.same-task", "%s", view_outcome(got).text);
    } else if (!shown) {
        check_fail(probe, "get.same-task", got, got->reply.json, NULL, "no task came: %s",
                   view_outcome(got).text);
    } else if (check_that(probe, "get.same-task", jsonx_is(shown, "id", task->id), got, shown, "id",
                          "the id is not \"%s\"", task->id) &&
               tasks_need(probe, TASK_FINISHED)) {
        check_that(probe, "get.current", view_state(shown) == task->state, got, shown,
                   "status.state", "the task was %s before, and is now %s", state_name(task->state),
                   state_name(view_state(shown)));
    }
}

static const struct probe_spec probes[] = {
    {probe_send, "send.answered send.result", .shares = SHARES(TASK_FINISHED)},
    {probe_get, "get.same-task get.current", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic basics_topic = {checks, probes};
