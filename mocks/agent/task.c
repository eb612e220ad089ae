#include "mocks/agent/task.h"

#include "src/base/crypto.h"
#include "src/base/timestamp.h"

struct task_store {
    char *seed;
    uint64_t ids_made;
    json_t *records; /* id to {task, bytes}; jansson keeps them in order, the stalest first */
    size_t bytes;
};

struct task_store *task_store_new(const char *seed)
{
    struct task_store *store = mem_alloc(sizeof *store);
    store->seed = mem_strdup(seed);
    store->records = json_object();
    return store;
}

void task_store_free(struct task_store *store)
{
    if (!store)
        return;
    json_decref(store->records);
    free(store->seed);
    free(store);
}

/* A new UUID string. */
static json_t *next_id(struct task_store *store)
{
    return json_string(crypto_uuid_from(span_of(store->seed), ++store->ids_made).text);
}

static json_t *find_record(const struct task_store *store, struct span id)
{
    return id.data ? json_object_getn(store->records, id.data, id.size) : NULL;
}

json_t *task_store_find(const struct task_store *store, struct span id)
{
    return json_object_get(find_record(store, id), "task");
}

bool task_store_has_context(const struct task_store *store, const json_t *id)
{
    json_t *records = store->records;
    for (void *at = json_object_iter(records); at; at = json_object_iter_next(records, at)) {
        if (json_equal(jsonx_get(json_object_iter_value(at), "task.contextId"), id))
            return true;
    }
    return false;
}

static struct span id_of(const json_t *task)
{
    return jsonx_span(json_object_get(task, "id"));
}

static void forget(struct task_store *store, struct span id)
{
    store->bytes -= (size_t)jsonx_integer(find_record(store, id), "bytes", 0);
    json_object_deln(store->records, id.data, id.size);
}

/* Takes `task`, and files it as the freshest. */
static void keep(struct task_store *store, json_t *task)
{
    size_t bytes = task_fit(task);
    while (json_object_size(store->records) >= TASK_STORE_MAX_TASKS ||
           (store->bytes && store->bytes + bytes > TASK_STORE_MAX_BYTES)) {
        void *stalest = json_object_iter(store->records);
        forget(store, id_of(json_object_get(json_object_iter_value(stalest), "task")));
    }
    struct span id = id_of(task);
    json_object_setn_new_nocheck(store->records, id.data, id.size,
                                 json_pack("{so sI}", "task", task, "bytes", (json_int_t)bytes));
    store->bytes += bytes;
}

static json_t *given_or_new_id(struct task_store *store, const json_t *message, const char *key)
{
    const json_t *id = json_object_get(message, key);
    return json_is_string(id) ? jsonx_share(id) : next_id(store);
}

static json_t *new_task(struct task_store *store, const json_t *message)
{
    json_t *task = json_object();
    json_object_set_new(task, "id", given_or_new_id(store, message, "taskId"));
    json_object_set_new(task, "contextId", given_or_new_id(store, message, "contextId"));
    json_object_set_new(task, "kind", json_string("task"));
    task_set_status(task, "submitted", NULL);
    json_object_set_new(task, "history", json_array());
    return task;
}

static json_t *with_ids_of(json_t *message, const json_t *task)
{
    json_object_set(message, "taskId", json_object_get(task, "id"));
    json_object_set(message, "contextId", json_object_get(task, "contextId"));
    return message;
}

void task_add_message(json_t *task, json_t *message)
{
    json_t *history = json_object_get(task, "history");
    if (json_array_size(history) == TASK_MAX_HISTORY)
        json_array_remove(history, 0);
    json_array_append_new(history, message);
}

size_t task_fit(json_t *task)
{
    json_t *history = json_object_get(task, "history");
    size_t bytes = jsonx_weight(task);
    while (bytes > TASK_STORE_MAX_BYTES && json_array_size(history) > 1) {
        bytes -= jsonx_weight(json_array_get(history, 0));
        json_array_remove(history, 0);
    }
    return bytes;
}

json_t *task_store_take_message(struct task_store *store, const json_t *message)
{
    json_t *task = json_incref(task_store_find(store, jsonx_span(jsonx_get(message, "taskId"))));
    if (task)
        forget(store, id_of(task));
    else
        task = new_task(store, message);
    task_add_message(task, with_ids_of(json_copy((json_t *)message), task));
    keep(store, task);
    return task;
}

void task_store_rename(struct task_store *store, json_t *task, const json_t *id)
{
    json_incref(task);
    forget(store, id_of(task));
    forget(store, jsonx_span(id));
    json_object_set_new(task, "id", jsonx_share(id));
    keep(store, task);
}

void task_set_context(json_t *task, const json_t *id)
{
    const json_t *history = json_object_get(task, "history");
    json_object_set_new(task, "contextId", jsonx_share(id));
    for (size_t i = 0; i < json_array_size(history); i++)
        with_ids_of(json_array_get(history, i), task);
}

json_t *task_text_parts(struct span text)
{
    return json_pack("[{ss so}]", "kind", "text", "text", jsonx_string(text));
}

json_t *task_new_message(struct task_store *store, const json_t *task, json_t *parts)
{
    return with_ids_of(json_pack("{ss ss so so}", "kind", "message", "role", "agent", "parts",
                                 parts, "messageId", next_id(store)),
                       task);
}

void task_set_status(json_t *task, const char *state, json_t *message)
{
    struct timestamp now = timestamp_from_ms(timestamp_now_ms());
    json_object_set_new(
        task, "status",
        json_pack("{ss ss so*}", "state", state, "timestamp", now.text, "message", message));
}

void task_set_artifact(struct task_store *store, json_t *task, json_t *parts)
{
    if (!parts) {
        json_object_del(task, "artifacts");
        return;
    }
    json_object_set_new(
        task, "artifacts",
        json_pack("[{so ss so}]", "artifactId", next_id(store), "name", "result", "parts", parts));
}

void task_say(struct task_store *store, json_t *task, struct span text)
{
    const json_t *history = json_object_get(task, "history");
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    if (jsonx_is(last, "role", "agent") &&
        span_equal(jsonx_span(jsonx_get(last, "parts.0.text")), text))
        return;
    task_add_message(task, task_new_message(store, task, task_text_parts(text)));
}

void task_trim_history(json_t *task, int64_t length)
{
    const json_t *history = json_object_get(task, "history");
    size_t count = json_array_size(history);
    if (length < 0 || (uint64_t)length >= count)
        return;
    json_t *latest = json_array();
    for (size_t i = count - (size_t)length; i < count; i++)
        json_array_append(latest, json_array_get(history, i));
    json_object_set_new(task, "history", latest);
    if (!length)
        json_object_del(task, "history");
}

const char *task_state(const json_t *task)
{
    return jsonx_text(task, "status.state");
}

bool task_is_finished(const json_t *task)
{
    struct span state = span_of(task_state(task));
    return span_is(state, "completed") || span_is(state, "failed") || span_is(state, "canceled") ||
           span_is(state, "rejected");
}
