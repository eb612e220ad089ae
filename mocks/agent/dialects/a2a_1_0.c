/*
 * A2A 1.0: ProtoJSON, so no object has a `kind`, enums are upper case, and a member
 * that is null or empty is one that is absent. Unknown members are ignored, as section 5.7 asks.
 */
#include "mocks/agent/dialects/dialect.h"

#include <ctype.h>
#include <string.h>

#include "mocks/core/form.h"
#include "src/base/crypto.h"

#define VERSION_PARAMETER "A2A-Version"

static json_t *new_card(const struct card_facts *facts)
{
    json_t *card = dialect_new_card(facts), *list = json_array();
    for (size_t i = 0; i < json_array_size(facts->interfaces); i++) {
        const json_t *given = json_array_get(facts->interfaces, i);
        const char *version = jsonx_text(given, "version");
        json_array_append_new(
            list, json_pack("{sO sO ss ss*}", "url", json_object_get(given, "url"),
                            "protocolBinding", json_object_get(given, "transport"),
                            "protocolVersion", version ? version : "1.0", "tenant", facts->tenant));
    }
    json_object_set_new(card, "supportedInterfaces", list);
    if (facts->has_extended_card)
        json_object_set_new(json_object_get(card, "capabilities"), "extendedAgentCard",
                            json_true());
    dialect_add_security(card, facts, "securityRequirements");
    return card;
}

/* Requests */

static bool check_version(const struct http_request *request, struct error *error)
{
    json_t *query = form_decode(span_from(span_of(request->target), strlen(request->path) + 1));
    const char *header = headers_get(&request->headers, VERSION_PARAMETER);
    struct span version = span_of(header ? header : jsonx_text(query, VERSION_PARAMETER));
    int64_t patch;
    bool ok = span_is(version, "1.0") ||
              (span_skip(&version, "1.0.") && span_to_integer(version, &patch));
    json_decref(query);
    return ok || error_set(error, VERSION_PARAMETER " must be 1.0; with none, a request is 0.3");
}

static json_t *member(const json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool is_absent_or(const json_t *object, const char *key, json_type type)
{
    const json_t *value = member(object, key);
    return !value || json_typeof(value) == type;
}

static bool is_absent_or_strings(const json_t *object, const char *key)
{
    const json_t *list = member(object, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i)))
            return false;
    }
    return is_absent_or(object, key, JSON_ARRAY);
}

static bool check_configuration(const json_t *params, struct error *error)
{
    const json_t *configuration = member(params, "configuration");
    const json_t *at_once = member(configuration, "returnImmediately");
    if (!is_absent_or(params, "configuration", JSON_OBJECT))
        return error_set(error, "params.configuration must be an object");
    if (at_once && !json_is_boolean(at_once))
        return error_set(error, "params.configuration.returnImmediately must be true or false");
    return is_absent_or_strings(configuration, "acceptedOutputModes") ||
           error_set(error, "params.configuration.acceptedOutputModes must hold strings");
}

static bool is_base64(const json_t *value)
{
    struct buf bytes = {0};
    bool ok = crypto_base64_decode(&bytes, jsonx_span(value));
    buf_release(&bytes);
    return ok;
}

/* What a part lacks, or NULL. Null is a value that `data` may hold. */
static const char *part_needs(const json_t *part)
{
    static const char *const strings[] = {"text", "raw", "url", "filename", "mediaType"};
    int contents = !!member(part, "text") + !!member(part, "raw") + !!member(part, "url") +
                   !!json_object_get(part, "data");
    if (contents != 1)
        return "exactly one of text, raw, url and data";
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        if (!is_absent_or(part, strings[i], JSON_STRING))
            return "strings for text, raw, url, filename and mediaType";
    }
    if (member(part, "raw") && !is_base64(member(part, "raw")))
        return "base64 in raw";
    return is_absent_or(part, "metadata", JSON_OBJECT) ? NULL : "an object for metadata";
}

static bool check_message(const json_t *message, struct error *error)
{
    if (!jsonx_span(member(message, "messageId")).size)
        return error_set(error, "params.message.messageId is missing, or is not a string");
    if (!jsonx_is(message, "role", "ROLE_USER") && !jsonx_is(message, "role", "ROLE_AGENT"))
        return error_set(error, "params.message.role must be ROLE_USER or ROLE_AGENT");
    if (!is_absent_or(message, "taskId", JSON_STRING) ||
        !is_absent_or(message, "contextId", JSON_STRING))
        return error_set(error, "params.message.taskId and contextId must be strings");
    if (!is_absent_or(message, "metadata", JSON_OBJECT))
        return error_set(error, "params.message.metadata must be an object");
    if (!is_absent_or_strings(message, "referenceTaskIds") ||
        !is_absent_or_strings(message, "extensions"))
        return error_set(error, "params.message.referenceTaskIds and extensions must hold strings");
    const json_t *parts = member(message, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *need = part_needs(json_array_get(parts, i));
        if (need)
            return error_set(error, "params.message.parts[%zu] needs %s", i, need);
    }
    return json_array_size(parts) || error_set(error, "params.message.parts needs a part");
}

static json_t *read_part(const json_t *part)
{
    json_t *metadata = member(part, "metadata");
    if (member(part, "raw") || member(part, "url"))
        return json_pack("{ss s{sO* sO* sO* sO*} sO*}", "kind", "file", "file", "bytes",
                         member(part, "raw"), "uri", member(part, "url"), "name",
                         member(part, "filename"), "mimeType", member(part, "mediaType"),
                         "metadata", metadata);
    const char *kind = member(part, "text") ? "text" : "data";
    /* 0.3 has a name and a type only for files, so on other parts they keep 1.0's spelling. */
    return json_pack("{ss sO sO* sO* sO*}", "kind", kind, kind, json_object_get(part, kind),
                     "metadata", metadata, "filename", member(part, "filename"), "mediaType",
                     member(part, "mediaType"));
}

static json_t *id_if_set(const json_t *message, const char *key)
{
    return json_string_length(member(message, key)) ? member(message, key) : NULL;
}

static json_t *read_message(const json_t *params, struct error *error)
{
    const json_t *message = member(params, "message");
    if (!check_message(message, error) || !check_configuration(params, error))
        return NULL;
    const json_t *given = member(message, "parts");
    json_t *parts = json_array();
    for (size_t i = 0; i < json_array_size(given); i++)
        json_array_append_new(parts, read_part(json_array_get(given, i)));
    return json_pack("{ss sO ss so sO* sO* sO* sO* sO*}", "kind", "message", "messageId",
                     member(message, "messageId"), "role",
                     jsonx_is(message, "role", "ROLE_USER") ? "user" : "agent", "parts", parts,
                     "taskId", id_if_set(message, "taskId"), "contextId",
                     id_if_set(message, "contextId"), "metadata", member(message, "metadata"),
                     "extensions", member(message, "extensions"), "referenceTaskIds",
                     member(message, "referenceTaskIds"));
}

static json_t *read_params(enum operation operation, json_t *given, json_t *task_id,
                           json_t *config_id)
{
    if (task_id)
        json_object_set(given, operation >= OPERATION_PUSH_CREATE ? "taskId" : "id", task_id);
    if (config_id)
        json_object_set(given, "id", config_id);
    return json_incref(given);
}

static bool blocks(const json_t *params)
{
    return !json_is_true(jsonx_get(params, "configuration.returnImmediately"));
}

/* Replies */

static json_t *new_enum(const char *prefix, struct span word)
{
    struct buf name = {0};
    buf_add_text(&name, prefix);
    for (size_t i = 0; i < word.size; i++)
        buf_add_char(&name,
                     (char)(word.data[i] == '-' ? '_' : toupper((unsigned char)word.data[i])));
    json_t *value = jsonx_string(buf_span(&name));
    buf_release(&name);
    return value;
}

/* The functions below change a copy in place. A script's parts may be anything at all. */
static void respell_part(json_t *part)
{
    const json_t *file = json_object_get(part, "file");
    if (jsonx_is(part, "kind", "file")) {
        json_object_update_new(part,
                               json_pack("{sO* sO* sO* sO*}", "raw", member(file, "bytes"), "url",
                                         member(file, "uri"), "filename", member(file, "name"),
                                         "mediaType", member(file, "mimeType")));
        json_object_del(part, "file");
    }
    json_object_del(part, "kind");
}

static void respell_each(json_t *object, const char *key, void (*respell)(json_t *item))
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        respell(json_array_get(list, i));
}

static void respell_artifact(json_t *artifact)
{
    respell_each(artifact, "parts", respell_part);
}

static void respell_message(json_t *message)
{
    json_object_del(message, "kind");
    json_object_set_new(message, "role", new_enum("ROLE_", jsonx_span(member(message, "role"))));
    respell_each(message, "parts", respell_part);
}

static void respell_status(json_t *status)
{
    struct span state = jsonx_span(member(status, "state"));
    if (span_is(state, "payment-required"))
        state = span_of("input-required");
    else if (span_is(state, "unknown"))
        state = span_of("unspecified");
    json_object_set_new(status, "state", new_enum("TASK_STATE_", state));

    json_t *message = member(status, "message");
    if (!message)
        return;
    respell_message(message);
    if (!json_array_size(member(message, "parts"))) /* a required list may not be empty */
        json_object_set_new(message, "parts", json_pack("[{ss}]", "text", ""));
}

static json_t *write_result(const json_t *result)
{
    json_t *copy = json_deep_copy(result);
    if (jsonx_is(copy, "kind", "message")) {
        respell_message(copy);
        return copy;
    }
    json_object_del(copy, "kind");
    json_object_del(copy, "final");
    respell_status(member(copy, "status"));
    respell_each(copy, "artifacts", respell_artifact);
    respell_artifact(member(copy, "artifact"));
    respell_each(copy, "history", respell_message);
    return copy;
}

static json_t *write_config(json_t *task_id, json_t *config)
{
    json_object_set(config, "taskId", task_id);
    return config;
}

static const struct notation notation = {true, write_result, write_config, read_params};

const struct dialect dialect_1_0 = {
    .name = "1.0",
    .title = "A2A 1.0",
    .card_path = "/.well-known/agent-card.json",
    .media_type = "application/a2a+json",
    .extensions_header = "A2A-Extensions",
    .methods =
        {
            [OPERATION_SEND] = "SendMessage",
            [OPERATION_STREAM] = "SendStreamingMessage",
            [OPERATION_GET] = "GetTask",
            [OPERATION_LIST] = "ListTasks",
            [OPERATION_CANCEL] = "CancelTask",
            [OPERATION_SUBSCRIBE] = "SubscribeToTask",
            [OPERATION_EXTENDED_CARD] = "GetExtendedAgentCard",
            [OPERATION_PUSH_CREATE] = "CreateTaskPushNotificationConfig",
            [OPERATION_PUSH_GET] = "GetTaskPushNotificationConfig",
            [OPERATION_PUSH_LIST] = "ListTaskPushNotificationConfigs",
            [OPERATION_PUSH_DELETE] = "DeleteTaskPushNotificationConfig",
        },
    .json = &notation,
    .proto = &notation,
    .must_block = true,
    .has_tenants = true,
    .has_error_info = true,
    .wants_card_cached = true,
    .task_has_ended = REFUSE_UNSUPPORTED,
    .no_extended_card = REFUSE_UNSUPPORTED,
    .push = {.in_message = "taskPushNotificationConfig",
             .task_id = "taskId",
             .id = "id",
             .scheme = "authentication.scheme",
             .sends_events = true},
    .new_card = new_card,
    .check_id = dialect_check_id,
    .check_task_id = dialect_check_task_id,
    .read_message = read_message,
    .task_id_in = dialect_task_id_in,
    .check_version = check_version,
    .blocks = blocks,
};
