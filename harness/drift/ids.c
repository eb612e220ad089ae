#include "harness/drift/ids.h"

#include <string.h>

#include "src/base/crypto.h"

bool ids_is_generated(const json_t *object, const char *key)
{
    static const char *const keys[] = {
        "taskId",     "task_id",    "contextId",   "context_id",       "messageId",
        "message_id", "artifactId", "artifact_id", "referenceTaskIds", "reference_task_ids"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!strcmp(key, keys[i]))
            return true;
    return !strcmp(key, "id") && jsonx_get(object, "status.state");
}

static void refresh_value(json_t *ids, json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        refresh_value(ids, json_array_get(value, i));
    if (!json_string_length(value))
        return;
    const char *recorded = json_string_value(value);
    if (!json_object_get(ids, recorded))
        json_object_set_new(ids, recorded, json_string(crypto_uuid().text));
    json_string_set(value, json_string_value(json_object_get(ids, recorded)));
}

/* Goes no deeper: an id inside a part or the metadata is the user's. */
static void refresh_members(json_t *ids, json_t *object)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (!strcmp(key, "id") || ids_is_generated(object, key))
            refresh_value(ids, json_object_iter_value(at));
    }
}

void ids_refresh(json_t *ids, json_t *params)
{
    refresh_members(ids, params);
    refresh_members(ids, json_object_get(params, "message"));
}

void ids_learn(json_t *ids, json_t *recorded, const json_t *live)
{
    for (size_t i = 0; i < json_array_size(recorded); i++)
        ids_learn(ids, json_array_get(recorded, i), json_array_get(live, i));

    /* The inner members go first, so that a task's own id counts over a copy in its history. */
    for (void *at = json_object_iter(recorded); at; at = json_object_iter_next(recorded, at))
        ids_learn(ids, json_object_iter_value(at), json_object_get(live, json_object_iter_key(at)));
    for (void *at = json_object_iter(recorded); at; at = json_object_iter_next(recorded, at)) {
        const char *key = json_object_iter_key(at);
        json_t *was = json_object_iter_value(at);
        json_t *is = json_object_get(live, key);
        if (json_is_string(was) && json_is_string(is) && ids_is_generated(recorded, key))
            json_object_set(ids, json_string_value(was), is);
    }
}
