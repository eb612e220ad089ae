/*
 * Requests in 0.3's HTTP+JSON follow its proto, not its JSON-RPC types. They are respelled here,
 * and what is malformed stays so, for the operation to refuse.
 */
#include "mocks/agent/engine.h"

static void move(json_t *object, const char *from, const char *to)
{
    json_object_del(object, to);
    if (jsonx_given(object, from))
        json_object_set(object, to, json_object_get(object, from));
    json_object_del(object, from);
}

static void read_part(json_t *part)
{
    json_t *file = json_object_get(part, "file");
    const char *kind = json_object_get(part, "text") ? "text" : "data";
    json_object_set_new(part, "kind", json_string(file ? "file" : kind));
    move(file, "fileWithUri", "uri");
    move(file, "fileWithBytes", "bytes");
    if (json_object_get(part, "data"))
        json_object_set_new(part, "data", json_pack("O?", jsonx_get(part, "data.data")));
}

static void read_message(json_t *message)
{
    static const char *const ids[] = {"taskId", "contextId"};
    const char *role = jsonx_is(message, "role", "ROLE_AGENT") ? "agent" : "";
    json_object_set_new(message, "role",
                        json_string(jsonx_is(message, "role", "ROLE_USER") ? "user" : role));
    json_object_set_new(message, "kind", json_string("message"));
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (jsonx_is(message, ids[i], ""))
            json_object_del(message, ids[i]);
    }
    move(message, "content", "parts");
    const json_t *parts = json_object_get(message, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        read_part(json_array_get(parts, i));
}

/* In a proto, a history length of 0 is one that was not given. */
static void read_history_length(json_t *object)
{
    if (jsonx_integer(object, "historyLength", -1) == 0)
        json_object_del(object, "historyLength");
}

json_t *rest_0_3_params(const char *operation, json_t *given, json_t *task_id, json_t *config_id)
{
    if (span_is(span_of(operation), "push-create")) {
        /* The proto makes `config` the body; the official clients send the whole request. */
        json_t *config = json_object_get(given, "config");
        return json_pack("{sO sO*}", "taskId", task_id, "pushNotificationConfig",
                         json_object_get(config ? config : given, "pushNotificationConfig"));
    }
    json_t *configuration = json_object_get(given, "configuration");
    read_message(json_object_get(given, "message"));
    move(configuration, "pushNotification", "pushNotificationConfig");
    if (!jsonx_given(configuration, "blocking")) /* a proto leaves out what is false */
        json_object_set_new(configuration, "blocking", json_false());
    read_history_length(configuration);
    read_history_length(given);
    json_object_update_new(
        given, json_pack("{sO* sO*}", "id", task_id, "pushNotificationConfigId", config_id));
    return json_incref(given);
}
