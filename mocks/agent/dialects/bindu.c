/*
 * Bindu's dialect: 0.3's methods, but the client names the task, every id is a UUID, requests may
 * be spelled either way, replies are in snake case, and whatever is malformed is a parse error.
 */
#include "mocks/agent/dialects/dialect.h"

#include <ctype.h>

#include "src/base/crypto.h"
#include "src/base/version.h"

static const struct {
    const char *camel, *snake;
} spellings[] = {
    {"messageId", "message_id"},
    {"contextId", "context_id"},
    {"taskId", "task_id"},
    {"artifactId", "artifact_id"},
    {"referenceTaskIds", "reference_task_ids"},
};

static json_t *new_card(const struct card_facts *agent)
{
    struct uuid id = crypto_uuid_from(span_of(agent->did), 0);
    json_t *capabilities =
        json_pack("{s[{ss ss sb s{ss ss}}] sb sb}", "extensions", "uri", agent->did, "description",
                  "The agent's DID", "required", false, "params", "agent_name", agent->name,
                  "agent_id", id.text, "pushNotifications", false, "streaming", false);
    json_array_extend(json_object_get(capabilities, "extensions"), agent->extensions);
    json_t *card =
        json_pack("{ss ss ss ss ss ss s[{ss ss}] so s[ss] s[ss]}", "id", id.text, "name",
                  agent->name, "description", "A mock agent", "url", agent->url, "version",
                  ASSAY_VERSION, "protocolVersion", "1.0.0", "skills", "id", agent->skill, "name",
                  agent->skill, "capabilities", capabilities, "defaultInputModes", "text/plain",
                  "application/json", "defaultOutputModes", "text/plain", "application/json");
    json_t *trust = json_pack("{ss s[] ss si sb s{}}", "identityProvider", "custom",
                              "inheritedRoles", "creatorId", "system", "creationTimestamp", 0,
                              "trustVerificationRequired", false, "allowedOperations");
    json_object_update_new(card, json_pack("{ss si s{} sb si sb sb so}", "kind", "agent",
                                           "numHistorySessions", 10, "extraData", "debugMode",
                                           false, "debugLevel", 1, "monitoring", false, "telemetry",
                                           false, "agentTrust", trust));
    return card;
}

/* Requests */

static bool is_uuid(const json_t *value)
{
    static const char pattern[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    struct span text = jsonx_span(value);
    if (text.size != sizeof pattern - 1)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        if (pattern[i] == '-' ? text.data[i] != '-' : !isxdigit((unsigned char)text.data[i]))
            return false;
    }
    return true;
}

static const json_t *either(const json_t *object, const char *camel, const char *snake)
{
    const json_t *value = json_object_get(object, camel);
    return value ? value : json_object_get(object, snake);
}

static bool check_id(const json_t *id, struct error *error)
{
    return is_uuid(id) || error_set(error, "id must be a UUID");
}

static bool check_uuids(const json_t *message, struct error *error)
{
    static const char *const keys[] = {"messageId", "contextId", "taskId"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!is_uuid(json_object_get(message, keys[i])))
            return error_set(error, "params.message.%s must be a UUID", keys[i]);
    }
    const json_t *references = json_object_get(message, "referenceTaskIds");
    for (size_t i = 0; i < json_array_size(references); i++) {
        if (!is_uuid(json_array_get(references, i)))
            return error_set(error, "params.message.referenceTaskIds[%zu] must be a UUID", i);
    }
    return true;
}

static bool check_message(const json_t *message, struct error *error)
{
    if (!dialect_check_message(message, error) || !check_uuids(message, error))
        return false;
    if (!jsonx_is(message, "role", "user") && !jsonx_is(message, "role", "agent") &&
        !jsonx_is(message, "role", "system"))
        return error_set(error, "params.message.role must be user, agent or system");
    const json_t *parts = json_object_get(message, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        if (!jsonx_text(json_array_get(parts, i), "text"))
            return error_set(error, "params.message.parts[%zu] needs text, whatever its kind", i);
    }
    return true;
}

static bool check_configuration(const json_t *configuration, struct error *error)
{
    return json_is_array(either(configuration, "acceptedOutputModes", "accepted_output_modes")) ||
           error_set(error, "params.configuration.acceptedOutputModes must be an array");
}

static json_t *read_message(const json_t *params, struct error *error)
{
    json_t *message = json_copy(json_object_get(params, "message"));
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        json_t *value = json_object_get(message, spellings[i].snake);
        if (value && !json_object_get(message, spellings[i].camel))
            json_object_set(message, spellings[i].camel, value);
        json_object_del(message, spellings[i].snake);
    }
    if (check_message(message, error) &&
        check_configuration(json_object_get(params, "configuration"), error))
        return message;
    json_decref(message);
    return NULL;
}

static const json_t *task_id_in(const json_t *params)
{
    return either(params, "taskId", "task_id");
}

static bool check_task_id(const json_t *id, struct error *error)
{
    return is_uuid(id) || error_set(error, "params.taskId must be a UUID");
}

/* Replies */

static const char *snake_case(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (span_is(span_of(key), spellings[i].camel))
            return spellings[i].snake;
    }
    return key;
}

/* Python's spelling: microseconds, and an offset in place of the Z. */
static json_t *respell_timestamp(struct span text)
{
    return jsonx_format("%.*s000+00:00", SPAN_ARGS(span_slice(text, 0, text.size - 1)));
}

/* Descends only into the protocol's own objects: parts and metadata are the user's. */
static json_t *respell(const json_t *value)
{
    if (json_is_array(value)) {
        json_t *list = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(list, respell(json_array_get(value, i)));
        return list;
    }
    if (!json_is_object(value))
        return json_deep_copy(value);
    json_t *object = json_object();
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        struct span name = span_of(key);
        if (span_is(name, "parts") || span_is(name, "metadata"))
            json_object_set_new(object, key, json_deep_copy(member));
        else if (span_is(name, "timestamp") && span_ends_with(jsonx_span(member), "Z"))
            json_object_set_new(object, key, respell_timestamp(jsonx_span(member)));
        else
            json_object_set_new(object, snake_case(key), respell(member));
    }
    return object;
}

const struct dialect dialect_bindu = {
    .name = "bindu",
    .title = "Bindu's variant of A2A",
    .card_path = "/.well-known/agent.json",
    .extensions_header = "X-A2A-Extensions",
    .methods = {[OPERATION_SEND] = "message/send",
                [OPERATION_GET] = "tasks/get",
                [OPERATION_CANCEL] = "tasks/cancel"},
    .json = &(const struct notation){.write = respell},
    .client_names_tasks = true,
    .task_has_ended = REFUSE_INTERNAL,
    .oddities =
        {
            [REFUSE_PARSE] = {400, -32700, .without_id = true},
            [REFUSE_REQUEST] = {400, -32700, .without_id = true},
            [REFUSE_METHOD] = {400, -32700, .without_id = true},
            [REFUSE_PARAMS] = {400, -32700, .without_id = true},
            [REFUSE_UNAUTHENTICATED] = {401, -32009, .without_id = true},
            [REFUSE_INTERNAL] = {.status = 500},
            [REFUSE_NOT_CANCELABLE] = {.code = -32001},
        },
    .new_card = new_card,
    .check_id = check_id,
    .check_task_id = check_task_id,
    .read_message = read_message,
    .task_id_in = task_id_in,
};
