#include "mocks/agent/task.h"

#include <search.h>

#include "mocks/agent/engine.h"
#include "src/base/crypto.h"
#include "src/base/timestamp.h"

/* The store */

static int compare_ids(const void *left, const void *right)
{
    struct span a = ((const struct task *)left)->id, b = ((const struct task *)right)->id;
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return a.size ? memcmp(a.data, b.data, a.size) : 0;
}

struct task *task_find(const struct mock_agent *agent, struct span id)
{
    struct task **node = tfind(&(struct task){.id = id}, &agent->tasks.by_id, compare_ids);
    return node && id.data ? *node : NULL;
}

bool task_context_is_known(const struct mock_agent *agent, const json_t *id)
{
    const struct task *task;
    TAILQ_FOREACH (task, &agent->tasks.list, link) {
        if (id && span_equal(task->context, jsonx_span(id)))
            return true;
    }
    return false;
}

json_t *task_next_id(struct mock_agent *agent)
{
    return json_string(crypto_uuid_from(span_of(agent->name), ++agent->tasks.ids_made).text);
}

/* A script or a fault may give one id to two tasks, and then the later one has it. */
static void give_id(struct task *task, json_t *id)
{
    json_object_set_new(task->json, "id", id);
    task->id = jsonx_span(id);
    *(struct task **)mem_check(tsearch(task, &task->agent->tasks.by_id, compare_ids)) = task;
}

static void withdraw_id(struct task *task)
{
    if (task_find(task->agent, task->id) == task)
        tdelete(task, &task->agent->tasks.by_id, compare_ids);
}

/* Gives an unlinked task a status, and puts it first. Takes `message`. */
static void stamp(struct task *task, const char *state, json_t *message)
{
    TAILQ_INSERT_HEAD(&task->agent->tasks.list, task, link);
    task->state = state;
    task->change = ++task->agent->tasks.changes;
    task->changed_ms = timestamp_now_ms();
    json_object_set_new(task->json, "status",
                        json_pack("{ss ss so*}", "state", state, "timestamp",
                                  timestamp_from_ms(task->changed_ms).text, "message", message));
}

struct task *task_new(struct mock_agent *agent, int caller, const json_t *id,
                      const json_t *context_id)
{
    struct task *task = mem_alloc(sizeof *task);
    *task = (struct task){.agent = agent, .caller = caller, .configs = json_object()};
    task->json =
        json_pack("{sn sn ss sn s[]}", "id", "contextId", "kind", "task", "status", "history");
    if (agent->tasks.count == 1 && breaks(agent, "task.new-id"))
        id = json_object_get(TAILQ_FIRST(&agent->tasks.list)->json, "id");
    give_id(task, id ? jsonx_share(id) : task_next_id(agent));
    json_t *context = context_id ? jsonx_share(context_id) : task_next_id(agent);
    task_set_context(task, context);
    json_decref(context);
    agent->tasks.count++;
    stamp(task, "submitted", NULL);
    return task;
}

void task_free(struct task *task)
{
    struct task_store *store = &task->agent->tasks;
    TAILQ_REMOVE(&store->list, task, link);
    withdraw_id(task);
    store->count--;
    store->bytes -= task->bytes;
    watch_drop_all(task);
    deliver_drop_all(task);
    timer_free(task->timer);
    json_decref(task->note);
    json_decref(task->configs);
    json_decref(task->deleted_config);
    json_decref(task->json);
    free(task);
}

void task_charge(struct task *task)
{
    struct task_store *store = &task->agent->tasks;
    json_t *history = json_object_get(task->json, "history");
    store->bytes -= task->bytes;
    task->bytes = jsonx_weight(task->json) + jsonx_weight(task->configs);
    while (task->bytes > TASK_STORE_MAX_BYTES && json_array_size(history) > 1) {
        task->bytes -= jsonx_weight(json_array_get(history, 0));
        json_array_remove(history, 0);
    }
    store->bytes += task->bytes;
    struct task *stalest = TAILQ_LAST(&store->list, task_list);
    while (stalest &&
           (store->count > TASK_STORE_MAX_TASKS || store->bytes > TASK_STORE_MAX_BYTES)) {
        struct task *next = TAILQ_PREV(stalest, task_list, link);
        if (stalest != task)
            task_free(stalest);
        stalest = next;
    }
}

/* Changes */

/* Returns `object`, with the task's ids. */
static json_t *about(const struct task *task, json_t *object)
{
    json_object_set(object, "taskId", json_object_get(task->json, "id"));
    json_object_set(object, "contextId", json_object_get(task->json, "contextId"));
    return object;
}

void task_rename(struct task *task, const json_t *id)
{
    withdraw_id(task);
    give_id(task, jsonx_share(id));
}

void task_set_context(struct task *task, const json_t *id)
{
    const json_t *history = json_object_get(task->json, "history");
    json_object_set_new(task->json, "contextId", jsonx_share(id));
    task->context = jsonx_span(id);
    for (size_t i = 0; i < json_array_size(history); i++)
        about(task, json_array_get(history, i));
}

void task_add_message(struct task *task, const json_t *message)
{
    json_t *history = json_object_get(task->json, "history");
    if (json_array_size(history) == TASK_MAX_HISTORY)
        json_array_remove(history, 0);
    json_array_append_new(history, about(task, json_copy((json_t *)message)));
}

void task_say(struct task *task, struct span text)
{
    const json_t *history = json_object_get(task->json, "history");
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    if (jsonx_is(last, "role", "agent") &&
        span_equal(jsonx_span(jsonx_get(last, "parts.0.text")), text))
        return;
    json_t *message = task_new_message(task, task_text_parts(text));
    task_add_message(task, message);
    json_decref(message);
}

static bool has_audience(const struct task *task)
{
    return task->agent->watcher_count || json_object_size(task->configs) || task->deleted_config;
}

/* Takes `event`. */
static void publish(struct task *task, json_t *event)
{
    watch_tell(task, about(task, event));
    deliver_event(task, event);
    json_decref(event);
}

void task_set_status(struct task *task, const char *state, json_t *message)
{
    TAILQ_REMOVE(&task->agent->tasks.list, task, link);
    stamp(task, state, message);
    if (task->timer && task_rests_in(state))
        timer_stop(task->timer);
    if (has_audience(task))
        publish(task,
                json_pack("{ss sO sb}", "kind", "status-update", "status",
                          json_object_get(task->json, "status"), "final", task_rests_in(state)));
}

void task_add_chunk(struct task *task, json_t *parts, bool append, bool last)
{
    task_add_named_chunk(task, TASK_ARTIFACT_NAME, parts, append, last);
}

void task_add_named_chunk(struct task *task, const char *name, json_t *parts, bool append,
                          bool last)
{
    json_t *artifacts = json_object_get(task->json, "artifacts"), *whole;
    size_t at = 0;
    while ((whole = json_array_get(artifacts, at)) && !jsonx_is(whole, "name", name))
        at++;
    json_t *id =
        whole ? json_incref(json_object_get(whole, "artifactId")) : task_next_id(task->agent);
    identity_sign_parts(task->agent->identity, parts);
    json_t *chunk = json_pack("{so ss so}", "artifactId", id, "name", name, "parts", parts);
    if (append)
        json_array_extend(json_object_get(whole, "parts"), parts);
    else if (whole)
        json_array_set(artifacts, at, chunk);
    else if (artifacts)
        json_array_append(artifacts, chunk);
    else
        json_object_set_new(task->json, "artifacts", json_pack("[O]", chunk));
    if (has_audience(task))
        publish(task, json_pack("{ss sO sb sb}", "kind", "artifact-update", "artifact", chunk,
                                "append", append, "lastChunk", last));
    json_decref(chunk);
}

/* Reading */

bool task_is(const struct task *task, const char *state)
{
    return span_is(span_of(task->state), state);
}

static bool is_terminal(struct span state)
{
    return span_is(state, "completed") || span_is(state, "failed") || span_is(state, "canceled") ||
           span_is(state, "rejected");
}

bool task_is_finished(const struct task *task)
{
    return is_terminal(span_of(task->state));
}

bool task_rests_in(const char *state)
{
    return is_terminal(span_of(state)) || span_ends_with(span_of(state), "-required");
}

json_t *task_snapshot(const struct task *task, int64_t history_length)
{
    json_t *copy = json_copy(task->json);
    const json_t *history = json_object_get(copy, "history");
    size_t count = json_array_size(history), length = (size_t)history_length;
    if (history_length < 0 || length >= count)
        return copy;
    size_t first = length == 1 && breaks(task->agent, "history.most-recent") ? 0 : count - length;
    json_t *latest = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append(latest, json_array_get(history, first + i));
    json_object_set_new(copy, "history", latest);
    if (!length)
        json_object_del(copy, "history");
    return copy;
}

/* Messages */

json_t *task_text_parts(struct span text)
{
    return json_pack("[{ss so}]", "kind", "text", "text", jsonx_string(text));
}

json_t *task_new_message(const struct task *task, json_t *parts)
{
    return about(task, json_pack("{ss ss so so}", "kind", "message", "role", "agent", "parts",
                                 parts, "messageId", task_next_id(task->agent)));
}

json_t *task_message_text(const json_t *message)
{
    const json_t *parts = json_object_get(message, "parts");
    struct buf text = {0};
    const char *separator = "";
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        bool is_text = json_object_get(part, "kind") ? jsonx_is(part, "kind", "text")
                                                     : jsonx_text(part, "text") != NULL;
        if (!is_text)
            continue;
        buf_add_text(&text, separator);
        buf_add(&text, jsonx_span(json_object_get(part, "text")));
        separator = "\n";
    }
    json_t *joined = jsonx_string(buf_span(&text));
    buf_release(&text);
    return joined;
}
