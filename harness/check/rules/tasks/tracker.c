/*
 * Follows each task across all replies and events, whichever probe caused them.
 *
 * Exchanges overlap, so what arrives later need not have been said later. One sighting counts as
 * after another only further down the same stream, or in an exchange that began after it.
 */
#include <string.h>

#include "harness/check/tasks.h"

static const struct check checks[] = {
    {"task.stays-terminal",
     "A task in a terminal state never changes state again",
     {{LEVEL_MUST, "4.1.3"}, {LEVEL_MUST, "6.1"}, {LEVEL_MUST, "A2A 0.3, 6.1"}},
     "Refuse every update of a task that is completed, failed, canceled or rejected",
     TASKS_HINT},
    {"task.one-context",
     "A task has the same context id in every reply and event",
     {{LEVEL_MUST, "3.4.1"}, {LEVEL_MUST, "6.1"}, {LEVEL_MUST, "A2A 0.3, 6.1"}},
     "Choose the context id when the task is made, and store it with the task",
     TASKS_HINT},
    {"task.new-id",
     "Each new task has an id of its own",
     {{LEVEL_MUST, "3.4.2"}, {LEVEL_MUST, "6.1"}},
     "Make a fresh id, such as a UUID, for each message that names no task",
     TASKS_HINT},
    {"task.message-ids",
     "The status messages of different tasks have different ids",
     {{LEVEL_SHOULD, "4.1.4"}, {LEVEL_SHOULD, "6.4"}},
     "Make a fresh id, such as a UUID, for each message: a client may drop one that it has seen",
     "give an --input-prompt, for tasks that have a status message"},
    {"task.results-in-artifacts",
     "A task's results come as artifacts, not only as messages",
     {{LEVEL_SHOULD, "3.7"}, {LEVEL_SHOULD, "6.1"}},
     "Put the output in an artifact, and keep messages for questions and progress",
     "give a --prompt whose task has a result"},
    {"get.artifacts",
     "Getting a completed task shows the artifacts that earlier replies and events gave",
     {{LEVEL_MUST, "3.1.3"}, {LEVEL_MUST, "7.3"}, {LEVEL_MUST, "A2A 0.3, 7.3"}},
     "Store each artifact with its task as well as sending it",
     "give a --prompt whose task has an artifact"},
    {"send.blocks",
     "A blocking send, which is the default in 1.0, returns in a terminal or interrupted state",
     {{LEVEL_MUST, "3.2.2"}, {LEVEL_SHOULD, "7.1.1"}},
     "Hold the reply until the task ends or needs the caller, unless told to return at once",
     TASKS_HINT},
    {0},
};

struct followed {
    const char *id, *context_id; /* borrowed from an exchange, as is all else */
    struct span tenant;
    json_t *artifact_ids;   /* an object, as a set */
    const char *message_id; /* of the latest status message */

    enum state end;                  /* the first terminal state seen; STATE_NONE before */
    const struct exchange *ended_in; /* where it was seen */
    size_t begun_by_then;            /* how many exchanges had begun */
    bool end_was_read;               /* a get has shown it since */
};

extern const struct topic tracker_topic;

struct tracker {
    struct followed *tasks;
    size_t count;
    size_t begun; /* exchanges, at the last count */
};

static struct followed *find(struct tracker *tracker, const struct exchange *exchange,
                             const char *id)
{
    for (size_t i = 0; i < tracker->count; i++) {
        struct followed *task = &tracker->tasks[i];
        if (!strcmp(task->id, id) && span_equal(task->tenant, span_of(exchange->interface->tenant)))
            return task;
    }
    return NULL;
}

static struct followed *add(struct tracker *tracker, const struct exchange *exchange,
                            const char *id)
{
    tracker->tasks = mem_grow(tracker->tasks, tracker->count, sizeof *tracker->tasks);
    tracker->tasks[tracker->count] =
        (struct followed){.id = id,
                          .tenant = span_of(exchange->interface->tenant),
                          .artifact_ids = mem_check(json_object())};
    return &tracker->tasks[tracker->count++];
}

static bool is_after_end(const struct probe *probe, const struct followed *task,
                         const struct exchange *exchange)
{
    if (!task->end || exchange == task->ended_in)
        return task->end;
    /* A subscription may replay what happened before it began. */
    if (exchange->operation == OP_SUBSCRIBE)
        return false;
    const struct exchange *later;
    for (size_t i = task->begun_by_then; (later = wire_exchange_at(probe, i)); i++) {
        if (later == exchange)
            return true;
    }
    return false;
}

static void follow_context(struct probe *probe, struct followed *task,
                           const struct exchange *exchange, const json_t *item)
{
    const char *context_id = view_context_id(item);
    if (!task->context_id)
        task->context_id = context_id;
    else if (context_id)
        check_that(probe, "task.one-context", !strcmp(context_id, task->context_id), exchange, item,
                   "contextId", "task \"%s\" was in context \"%s\" before", task->id,
                   task->context_id);
}

static void follow_state(struct probe *probe, struct tracker *tracker, struct followed *task,
                         const struct exchange *exchange, const json_t *item)
{
    enum state state = view_state(item);
    if (state && is_after_end(probe, task, exchange)) {
        /* An end that was never saved is another flaw than one that was undone. */
        bool is_first_read = exchange->operation == OP_GET && !task->end_was_read;
        task->end_was_read |= is_first_read && state == task->end;
        check_that(probe, is_first_read ? "get.current" : "task.stays-terminal", state == task->end,
                   exchange, item, "status.state", "the task was %s before, and is now %s",
                   state_name(task->end), state_name(state));
        if (is_first_read && state != task->end) {
            check_skip(probe, "task.stays-terminal", "get.current failed; fix that first");
            check_skip(probe, "get.artifacts", "get.current failed; fix that first");
        }
    } else if (!task->end && state_is_terminal(state)) {
        while (wire_exchange_at(probe, tracker->begun))
            tracker->begun++;
        task->end = state;
        task->ended_in = exchange;
        task->begun_by_then = tracker->begun;
        task->end_was_read = exchange->operation == OP_GET;
    }
}

static void follow_message(struct probe *probe, const struct tracker *tracker,
                           struct followed *task, const struct exchange *exchange,
                           const json_t *item)
{
    const json_t *message = jsonx_get(item, "status.message");
    const char *id = view_text(message, "messageId");
    if (!id || !*id)
        return;
    task->message_id = id;
    for (size_t i = 0; i < tracker->count; i++) {
        const struct followed *other = &tracker->tasks[i];
        if (other != task && other->message_id && span_equal(other->tenant, task->tenant))
            check_that(probe, "task.message-ids", strcmp(other->message_id, id) != 0, exchange,
                       message, "messageId", "a message of task \"%s\" had the id \"%s\" too",
                       other->id, id);
    }
}

static void note_artifact(struct followed *task, const json_t *artifact)
{
    const char *id = view_text(artifact, "artifactId");
    if (id && *id)
        json_object_set_new(task->artifact_ids, id, json_true());
}

static void follow_artifacts(struct probe *probe, struct followed *task,
                             const struct exchange *exchange, const json_t *item)
{
    if (exchange->operation == OP_GET && view_state(item) == STATE_COMPLETED &&
        is_after_end(probe, task, exchange)) {
        const char *id;
        json_t *unused, *shown = view_artifact_ids(item);
        json_object_foreach (task->artifact_ids, id, unused) {
            check_that(probe, "get.artifacts", !view_lacks_artifact(shown, id), exchange, item,
                       "artifacts", "artifact \"%s\" is gone", id);
        }
        json_decref(shown);
    }
    const json_t *artifacts = json_object_get(item, "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++)
        note_artifact(task, json_array_get(artifacts, i));
    note_artifact(task, json_object_get(item, "artifact"));
}

static void follow(struct probe *probe, const struct exchange *exchange,
                   const struct payload *payload, bool is_first)
{
    struct tracker *tracker = probe_state(probe, &tracker_topic);
    const json_t *item = payload->item;
    const char *id = view_task_id(item);
    if (!id || !exchange->interface)
        return;
    struct followed *task = find(tracker, exchange, id);
    bool sends = operation_is_message(exchange->operation);
    bool is_new = sends && is_first && payload->kind == ITEM_TASK &&
                  !jsonx_get(view_params(exchange), "message.taskId");
    if (is_new && !exchange->odd && tracker->count)
        check_that(probe, "task.new-id", !task, exchange, item, "id",
                   "an earlier task had the id \"%s\"", id);
    /* Whoever got this task changed against the rules reports that. It starts afresh here. */
    if (task && (is_new || exchange->odd)) {
        json_object_clear(task->artifact_ids);
        *task = (struct followed){id, .tenant = task->tenant, .artifact_ids = task->artifact_ids};
    }
    if (exchange->odd || (!task && !(sends && is_first)))
        return;
    if (!task)
        task = add(tracker, exchange, id);
    follow_context(probe, task, exchange, item);
    follow_message(probe, tracker, task, exchange, item);
    follow_artifacts(probe, task, exchange, item);
    follow_state(probe, tracker, task, exchange, item);
}

static bool asked_to_block(const struct exchange *exchange)
{
    const json_t *configuration = json_object_get(view_params(exchange), "configuration");
    if (exchange->interface->dialect == DIALECT_1_0)
        return !json_is_true(view_get(configuration, "returnImmediately"));
    return json_is_true(json_object_get(configuration, "blocking"));
}

static void on_event(struct probe *probe, const struct event *event)
{
    follow(probe, event->exchange, &event->payload, event->index == 0);
}

static void on_exchange(struct probe *probe, const struct exchange *exchange)
{
    follow(probe, exchange, &exchange->reply, true);
    const json_t *task = view_task(&exchange->reply);
    enum state state = view_state(task);
    if (exchange->operation == OP_SEND && exchange->interface && !exchange->odd && state &&
        asked_to_block(exchange))
        check_that(probe, "send.blocks", state_is_settled(state), exchange, task, "status.state",
                   "the task is still %s", state_name(state));
}

/* A task may have no result at all, so only one that says something in its place is suspect. */
static void probe_results(struct probe *probe)
{
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    if (!task || task->state != STATE_COMPLETED)
        return;
    const struct exchange *got = tasks_get(probe, task->id);
    const json_t *shown = view_task(&got->reply);
    if (jsonx_get(task->json, "artifacts.0") || jsonx_get(shown, "artifacts.0"))
        check_pass(probe, "task.results-in-artifacts");
    else if (jsonx_get(shown, "status.message"))
        check_fail(probe, "task.results-in-artifacts", got, shown, "status.message",
                   "the completed task has a message and no artifact");
}

static void release(void *state)
{
    struct tracker *tracker = state;
    for (size_t i = 0; i < tracker->count; i++)
        json_decref(tracker->tasks[i].artifact_ids);
    free(tracker->tasks);
}

static const struct probe_spec probes[] = {
    {probe_results, "task.results-in-artifacts", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic tracker_topic = {checks, probes, on_event, on_exchange, sizeof(struct tracker),
                                    release};
