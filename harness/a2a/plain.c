#include "harness/a2a/plain.h"

/* Takes `value`, which may be NULL. */
static void put(json_t *object, const char *key, json_t *value)
{
    if (value)
        json_object_set_new(object, key, value);
}

/* A new object with those of `keys` that `from` has, in camelCase or snake_case. */
static json_t *pick(const json_t *from, const char *kind, const char *const *keys, size_t count)
{
    json_t *object = json_pack("{ss*}", "kind", kind);
    for (size_t i = 0; i < count; i++)
        put(object, keys[i], jsonx_share(view_get(from, keys[i])));
    return object;
}

static json_t *first_of(const json_t *from, const char *path, const char *other, const char *third)
{
    const json_t *value = view_get(from, path);
    if (!value)
        value = view_get(from, other);
    return jsonx_share(value ? value : view_get(from, third));
}

static json_t *each(const json_t *list, json_t *(*make_plain)(const json_t *item))
{
    json_t *plain = json_is_array(list) ? json_array() : NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        json_array_append_new(plain, make_plain(json_array_get(list, i)));
    return plain;
}

static json_t *plain_part(const json_t *part)
{
    static const char *const keys[] = {"text", "data", "metadata"};
    const json_t *data = json_object_get(part, "data");
    const char *kind = json_object_get(part, "text") ? "text" : data ? "data" : "file";
    json_t *plain = pick(part, kind, keys, COUNT_OF(keys));
    if (strcmp(kind, "file") == 0)
        put(plain, "file",
            json_pack("{so* so* so* so*}", "uri",
                      first_of(part, "url", "file.uri", "file.fileWithUri"), "bytes",
                      first_of(part, "raw", "file.bytes", "file.fileWithBytes"), "name",
                      first_of(part, "filename", "file.name", "name"), "mimeType",
                      first_of(part, "mediaType", "file.mimeType", "mimeType")));
    return plain;
}

/* The proto of 0.3 wraps a part's data once more. */
static json_t *plain_wrapped_part(const json_t *part)
{
    json_t *plain = plain_part(part);
    put(plain, "data", jsonx_share(jsonx_get(part, "data.data")));
    return plain;
}

static json_t *plain_message(const json_t *message, bool is_wrapped)
{
    static const char *const keys[] = {"messageId", "contextId",  "taskId",
                                       "metadata",  "extensions", "referenceTaskIds"};
    if (!json_is_object(message))
        return NULL;
    json_t *plain = pick(message, "message", keys, COUNT_OF(keys));
    struct span role = span_of(jsonx_text(message, "role"));
    if (role.size)
        put(plain, "role",
            json_string(span_is(role, "user") || span_is(role, "ROLE_USER") ? "user" : "agent"));
    put(plain, "parts", each(view_parts(message), is_wrapped ? plain_wrapped_part : plain_part));
    return plain;
}

static json_t *plain_artifact(const json_t *artifact, bool is_wrapped)
{
    static const char *const keys[] = {"artifactId", "name", "description", "metadata",
                                       "extensions"};
    json_t *plain = pick(artifact, NULL, keys, COUNT_OF(keys));
    json_t *parts = each(view_parts(artifact), is_wrapped ? plain_wrapped_part : plain_part);
    put(plain, "parts", parts ? parts : json_array());
    return plain;
}

static void put_list(json_t *plain, const char *key, const json_t *item,
                     json_t *(*make_plain)(const json_t *item, bool is_wrapped), bool is_wrapped)
{
    const json_t *list = json_object_get(item, key);
    json_t *items = json_is_array(list) ? json_array() : NULL;
    for (size_t i = 0; i < json_array_size(list); i++)
        json_array_append_new(items, make_plain(json_array_get(list, i), is_wrapped));
    put(plain, key, items);
}

static void put_status(json_t *plain, const json_t *item, bool is_wrapped)
{
    enum state state = view_state(item);
    const char *name = state == STATE_NONE ? "unknown" : state_name(state);
    put(plain, "state", json_string(name));
    put(plain, "status",
        json_pack("{ss so* sO*}", "state", name, "message",
                  plain_message(jsonx_get(item, "status.message"), is_wrapped), "timestamp",
                  jsonx_get(item, "status.timestamp")));
}

json_t *plain_item(const struct payload *payload, enum a2a_spelling as)
{
    static const char *const kinds[] = {[ITEM_TASK] = "task",
                                        [ITEM_STATUS_UPDATE] = "status-update",
                                        [ITEM_ARTIFACT_UPDATE] = "artifact-update"};
    static const char *const keys[] = {"id",    "taskId", "contextId", "metadata",
                                       "final", "append", "lastChunk"};
    const json_t *item = payload->item;
    bool is_wrapped = as == IN_0_3_PROTO;
    if (payload->kind == ITEM_MESSAGE)
        return plain_message(item, is_wrapped);
    json_t *plain = pick(item, kinds[payload->kind], keys, COUNT_OF(keys));
    if (payload->kind == ITEM_ARTIFACT_UPDATE)
        put(plain, "artifact", plain_artifact(json_object_get(item, "artifact"), is_wrapped));
    else
        put_status(plain, item, is_wrapped);
    put_list(plain, "artifacts", item, plain_artifact, is_wrapped);
    put_list(plain, "history", item, plain_message, is_wrapped);
    return plain;
}

/* Following a task */

static void apply_artifact(json_t *task, const json_t *update)
{
    const json_t *artifact = json_object_get(update, "artifact");
    if (!json_object_get(task, "artifacts"))
        put(task, "artifacts", json_array());
    json_t *artifacts = json_object_get(task, "artifacts");
    for (size_t i = json_array_size(artifacts); i-- > 0;) {
        json_t *known = json_array_get(artifacts, i);
        if (!jsonx_equal(json_object_get(known, "artifactId"),
                         json_object_get(artifact, "artifactId")))
            continue;
        if (json_is_true(json_object_get(update, "append")))
            json_array_extend(json_object_get(known, "parts"), json_object_get(artifact, "parts"));
        else
            json_array_set_new(artifacts, i, json_deep_copy(artifact));
        return;
    }
    json_array_append_new(artifacts, json_deep_copy(artifact));
}

void plain_apply(json_t **task, const json_t *item)
{
    if (jsonx_is(item, "kind", "message"))
        return;
    if (jsonx_is(item, "kind", "task")) {
        json_decref(*task);
        *task = json_deep_copy(item);
        return;
    }
    if (!*task)
        *task = json_pack("{ss sO* sO* ss}", "kind", "task", "id", json_object_get(item, "taskId"),
                          "contextId", json_object_get(item, "contextId"), "state", "unknown");
    put(*task, "state", jsonx_share(json_object_get(item, "state")));
    put(*task, "status", jsonx_share(json_object_get(item, "status")));
    if (jsonx_is(item, "kind", "artifact-update"))
        apply_artifact(*task, item);
}

void plain_add_text(struct buf *out, const json_t *holder)
{
    const json_t *parts = json_object_get(holder, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        buf_add(out, jsonx_span(json_object_get(json_array_get(parts, i), "text")));
}

/* The other way */

static json_t *spell_part(const json_t *given, enum a2a_spelling as)
{
    json_t *part = plain_part(given), *file = json_incref(json_object_get(part, "file"));
    if (as == IN_BINDU && !json_object_get(part, "text"))
        put(part, "text", json_string("")); /* it wants one in a part of any kind */
    if (as & IN_PROTO)
        json_object_del(part, "kind");
    if (as == IN_0_3_PROTO && json_object_get(part, "data"))
        put(part, "data", json_pack("{sO}", "data", json_object_get(part, "data")));
    if (file && as == IN_0_3_PROTO)
        put(part, "file",
            json_pack("{sO* sO* sO* sO*}", "fileWithUri", jsonx_get(file, "uri"), "fileWithBytes",
                      jsonx_get(file, "bytes"), "name", jsonx_get(file, "name"), "mimeType",
                      jsonx_get(file, "mimeType")));
    if (file && as == IN_1_0) {
        json_object_update_new(part, json_pack("{sO* sO* sO* sO*}", "url", jsonx_get(file, "uri"),
                                               "raw", jsonx_get(file, "bytes"), "filename",
                                               jsonx_get(file, "name"), "mediaType",
                                               jsonx_get(file, "mimeType")));
        json_object_del(part, "file");
    }
    json_decref(file);
    return part;
}

json_t *plain_spell_parts(const json_t *parts, enum a2a_spelling as)
{
    json_t *spelt = json_array();
    for (size_t i = 0; i < json_array_size(parts); i++)
        json_array_append_new(spelt, spell_part(json_array_get(parts, i), as));
    return json_pack("{so}", as == IN_0_3_PROTO ? "content" : "parts", spelt);
}
