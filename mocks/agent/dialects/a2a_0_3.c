/* A2A 0.3. Where the specification names no error code, it is the JS SDK's. */
#include "mocks/agent/dialects/dialect.h"

static json_t *new_card(const struct card_facts *facts)
{
    json_t *card = dialect_new_card(facts), *list = facts->interfaces;
    json_object_update_new(card, json_pack("{ss sO sO sO* so*}", "protocolVersion", "0.3.0", "url",
                                           jsonx_get(list, "0.url"), "preferredTransport",
                                           jsonx_get(list, "0.transport"), "additionalInterfaces",
                                           json_array_size(list) > 1 ? list : NULL,
                                           "supportsAuthenticatedExtendedCard",
                                           facts->has_extended_card ? json_true() : NULL));
    dialect_add_security(card, facts, "security");
    return card;
}

static bool check_optional_id(const json_t *message, const char *key, struct error *error)
{
    const json_t *id = json_object_get(message, key);
    return !id || json_is_string(id) || error_set(error, "params.message.%s must be a string", key);
}

static bool check_role(const json_t *message, struct error *error)
{
    return jsonx_is(message, "role", "user") || jsonx_is(message, "role", "agent") ||
           error_set(error, "params.message.role must be user or agent");
}

static bool check_parts(const json_t *parts, struct error *error)
{
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        if (jsonx_text(part, "file.bytes") && jsonx_text(part, "file.uri"))
            return error_set(error, "a file has its bytes or a URI, not both");
    }
    return json_array_size(parts) || error_set(error, "params.message.parts needs a part");
}

static bool check_configuration(const json_t *configuration, struct error *error)
{
    const json_t *blocking = jsonx_given(configuration, "blocking");
    if (configuration && !json_is_object(configuration))
        return error_set(error, "params.configuration must be an object");
    return !blocking || json_is_boolean(blocking) ||
           error_set(error, "params.configuration.blocking must be true or false");
}

static json_t *read_message(const json_t *params, struct error *error)
{
    const json_t *message = json_object_get(params, "message");
    bool ok = dialect_check_message(message, error) && check_role(message, error) &&
              check_optional_id(message, "taskId", error) &&
              check_optional_id(message, "contextId", error) &&
              check_parts(json_object_get(message, "parts"), error) &&
              check_configuration(jsonx_given(params, "configuration"), error);
    return ok ? jsonx_share(message) : NULL;
}

/* The official SDKs wait unless they are asked not to. */
static bool blocks(const json_t *params)
{
    return !json_is_false(jsonx_get(params, "configuration.blocking"));
}

static json_t *write_config(json_t *task_id, json_t *config)
{
    return json_pack("{sO so}", "taskId", task_id, "pushNotificationConfig", config);
}

const struct dialect dialect_0_3 = {
    .name = "0.3",
    .title = "A2A 0.3",
    .card_path = "/.well-known/agent-card.json",
    .media_type = "application/json",
    .extensions_header = "X-A2A-Extensions",
    .methods =
        {
            [OPERATION_SEND] = "message/send",
            [OPERATION_STREAM] = "message/stream",
            [OPERATION_GET] = "tasks/get",
            [OPERATION_CANCEL] = "tasks/cancel",
            [OPERATION_SUBSCRIBE] = "tasks/resubscribe",
            [OPERATION_EXTENDED_CARD] = "agent/getAuthenticatedExtendedCard",
            [OPERATION_PUSH_CREATE] = "tasks/pushNotificationConfig/set",
            [OPERATION_PUSH_GET] = "tasks/pushNotificationConfig/get",
            [OPERATION_PUSH_LIST] = "tasks/pushNotificationConfig/list",
            [OPERATION_PUSH_DELETE] = "tasks/pushNotificationConfig/delete",
        },
    .json = &(const struct notation){.write = json_deep_copy, .write_config = write_config},
    .proto = &notation_0_3_proto,
    .task_has_ended = REFUSE_REQUEST,
    .no_extended_card = REFUSE_NO_EXTENDED_CARD,
    .push = {.in_message = "pushNotificationConfig",
             .in_params = "pushNotificationConfig",
             .task_id = "id",
             .id = "pushNotificationConfigId",
             .scheme = "authentication.schemes.0",
             .id_is_optional = true},
    .new_card = new_card,
    .check_id = dialect_check_id,
    .check_task_id = dialect_check_task_id,
    .read_message = read_message,
    .task_id_in = dialect_task_id_in,
    .blocks = blocks,
};
