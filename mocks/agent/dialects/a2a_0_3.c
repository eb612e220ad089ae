/* A2A 0.3 over JSON-RPC. Where the specification names no error code, it is the JS SDK's. */
#include "mocks/agent/dialects/dialect.h"

#include "src/base/version.h"

static json_t *new_card(const struct agent_identity *agent)
{
    return json_pack("{ss ss ss ss ss ss s{sb sb s[]} s[ss] s[ss] s[{ss ss ss s[s]}]}",
                     "protocolVersion", "0.3.0", "name", agent->name, "description", "A mock agent",
                     "url", agent->url, "preferredTransport", "JSONRPC", "version", ASSAY_VERSION,
                     "capabilities", "streaming", false, "pushNotifications", false, "extensions",
                     "defaultInputModes", "text/plain", "application/json", "defaultOutputModes",
                     "text/plain", "application/json", "skills", "id", agent->skill, "name",
                     agent->skill, "description", "The mock's one skill", "tags", "mock");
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

static json_t *read_message(const json_t *params, struct error *error)
{
    const json_t *message = json_object_get(params, "message");
    bool ok = dialect_check_message(message, error) && check_role(message, error) &&
              check_optional_id(message, "taskId", error) &&
              check_optional_id(message, "contextId", error);
    return ok ? jsonx_share(message) : NULL;
}

static const json_t *read_task_id(const json_t *params, struct error *error)
{
    const json_t *id = json_object_get(params, "id");
    if (json_is_string(id))
        return id;
    error_set(error, "params.id must be a string");
    return NULL;
}

const struct dialect dialect_0_3 = {
    .name = "0.3",
    .card_path = "/.well-known/agent-card.json",
    .methods = {"message/send", "tasks/get", "tasks/cancel"},
    .extensions_header = "X-A2A-Extensions",
    .task_id_param = "id",
    .errors =
        {
            [FAULT_BAD_JSON] = {200, -32700, .without_id = true},
            [FAULT_BAD_REQUEST] = {200, -32600, .without_id = true},
            [FAULT_UNKNOWN_METHOD] = {200, -32601},
            [FAULT_BAD_PARAMS] = {200, -32602},
            [FAULT_TASK_NOT_FOUND] = {200, -32001},
            [FAULT_NOT_CANCELABLE] = {200, -32002},
            [FAULT_TASK_FINISHED] = {200, -32600},
        },
    .new_card = new_card,
    .check_id = dialect_check_id,
    .read_message = read_message,
    .read_task_id = read_task_id,
    .write = json_deep_copy,
};
