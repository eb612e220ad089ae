/*
 * A2A 0.3 outside JSON-RPC follows its proto, not its JSON-RPC types. In a request, what is
 * malformed stays so, for the operation to refuse.
 */
#include "mocks/agent/dialects/dialect.h"

/* Requests */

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

static json_t *read_params(enum operation operation, json_t *given, json_t *task_id,
                           json_t *config_id)
{
    if (operation == OPERATION_PUSH_CREATE) {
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

/* Replies */

static json_t *new_proto_part(const json_t *part)
{
    json_t *raw = json_object_get(part, "raw"), *url = json_object_get(part, "url");
    if (raw || url)
        return json_pack("{s{sO* sO* sO*}}", "file", "fileWithBytes", raw, "fileWithUri", url,
                         "mimeType", json_object_get(part, "mediaType"));
    if (json_object_get(part, "text"))
        return json_pack("{sO}", "text", json_object_get(part, "text"));
    return json_pack("{s{sO*}}", "data", "data", json_object_get(part, "data"));
}

/* Changes any object of the data model, and those within it, to what 0.3's proto has. */
static void respell_as_proto(json_t *value)
{
    static const char *const inner[] = {"status", "message", "history", "artifact", "artifacts"};
    for (size_t i = 0; i < json_array_size(value); i++)
        respell_as_proto(json_array_get(value, i));
    if (!json_is_object(value))
        return;
    for (size_t i = 0; i < COUNT_OF(inner); i++)
        respell_as_proto(json_object_get(value, inner[i]));
    if (jsonx_is(value, "state", "TASK_STATE_CANCELED"))
        json_object_set_new(value, "state", json_string("TASK_STATE_CANCELLED"));
    json_t *parts = json_object_get(value, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        json_array_set_new(parts, i, new_proto_part(json_array_get(parts, i)));
    if (json_object_get(value, "messageId")) {
        json_object_set(value, "content", parts);
        json_object_del(value, "parts");
        json_object_del(value, "referenceTaskIds");
    }
}

/* The proto is nearest to 1.0, and starts there. */
static json_t *write_value(const json_t *value)
{
    json_t *written = dialect_1_0.proto->write(value);
    json_object_update_new(written, json_pack("{sO*}", "final", json_object_get(value, "final")));
    respell_as_proto(written);
    return written;
}

static json_t *write_config(json_t *task_id, json_t *config)
{
    json_t *name = jsonx_format("tasks/%s/pushNotificationConfigs/%s", json_string_value(task_id),
                                jsonx_text(config, "id"));
    return json_pack("{so so}", "name", name, "pushNotificationConfig", config);
}

const struct notation notation_0_3_proto = {true, write_value, write_config, read_params};
