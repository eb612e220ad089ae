#include "src/gateway/config.h"

#include <ctype.h>
#include <string.h>

#include "src/gateway/config_file.h"
#include "src/sources/catalog.h"

#define MAX_PORT 65535

/* What a key may hold. */
struct kind {
    bool (*fits)(const json_t *value);
    const char *expected;
};

static bool is_object(const json_t *value)
{
    return json_is_object(value);
}

static bool is_number(const json_t *value)
{
    return json_is_number(value);
}

static bool is_text(const json_t *value)
{
    return json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value);
}

static bool is_texts(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!is_text(json_array_get(value, i)))
            return false;
    }
    return json_is_array(value);
}

static bool is_positive(const json_t *value)
{
    return json_is_integer(value) && json_integer_value(value) > 0;
}

static bool is_port(const json_t *value)
{
    json_int_t port = json_integer_value(value);
    return json_is_integer(value) && port >= 0 && port <= MAX_PORT;
}

static bool is_auth_mode(const json_t *value)
{
    return span_is(jsonx_span(value), "bearer") || span_is(jsonx_span(value), "none");
}

static bool is_url(const json_t *value)
{
    struct span url = jsonx_span(value);
    return is_text(value) &&
           (span_starts_with(url, "http://") || span_starts_with(url, "https://"));
}

static const struct kind an_object = {is_object, "an object"};
static const struct kind a_number = {is_number, "a number"};
static const struct kind a_text = {is_text, "a string"};
static const struct kind some_texts = {is_texts, "an array of strings"};
static const struct kind a_positive = {is_positive, "a whole number of at least 1"};
static const struct kind a_port = {is_port, "a port from 0 to 65535"};
static const struct kind an_auth_mode = {is_auth_mode, "\"bearer\" or \"none\""};
static const struct kind a_url = {is_url, "an http or https URL"};

static const struct {
    const char *path;
    const struct kind *kind;
} keys[] = {
    {"gateway", &an_object},
    {"gateway.server", &an_object},
    {"gateway.server.port", &a_port},
    {"gateway.server.hostname", &a_text},
    {"gateway.auth", &an_object},
    {"gateway.auth.mode", &an_auth_mode},
    {"gateway.auth.tokens", &some_texts},
    {"gateway.agents", &an_object},
    {"gateway.agents.allowedEnvVars", &some_texts},
    {"gateway.limits", &an_object},
    {"gateway.limits.maxConcurrentToolCalls", &a_positive},
    {"gateway.limits.maxBodyBytes", &a_positive},
    {"gateway.limits.maxUnreadBytes", &a_positive},
    {"gateway.limits.keepAliveMs", &a_positive},
    {"provider", &an_object},
    {"provider.openrouter", &an_object},
    {"provider.openrouter.apiKey", &a_text},
    {"provider.openrouter.baseURL", &a_url},
    {"provider.openrouter.fallbackModels", &some_texts},
    {"agent", &an_object},
    {"agent.planner", &an_object},
    {"agent.planner.model", &a_text},
    {"agent.planner.prompt", &a_text},
    {"agent.planner.temperature", &a_number},
    {"agent.planner.topP", &a_number},
    {"agent.planner.steps", &a_positive},
    {"agent.planner.contextWindow", &a_positive},
    {"instructions", &some_texts},
    {"permission", &an_object},
};

static bool check_keys(const json_t *root, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *value = jsonx_get(root, keys[i].path);
        if (value && !keys[i].kind->fits(value))
            return error_set(error, "%s: expected %s", keys[i].path, keys[i].kind->expected);
    }
    return true;
}

/* JSON is YAML, so the rules go through the same reader as those in the planner's file. */
static bool read_permissions(struct config *config, struct error *error)
{
    const json_t *rules = json_object_get(config->root, "permission");
    if (!rules)
        return true;
    char *text = jsonx_dump(rules);
    struct yamlx *node = yamlx_parse(span_of(text), error);
    bool ok = node && permissions_read(&config->permissions, node, error);
    yamlx_free(node);
    free(text);
    return ok;
}

static bool read_file(struct config *config, struct error *error)
{
    char *path = config_file_find();
    config->root = path ? config_file_read(path, error) : json_object();
    bool ok =
        config->root && ((check_keys(config->root, error) && read_permissions(config, error)) ||
                         error_prefix(error, "%s", path));
    free(path);
    return ok;
}

/* Takes `value` and stores it at a dotted path, making the objects on the way. */
static void put(json_t *object, const char *path, json_t *value)
{
    struct span rest = span_of(path), key;
    while (span_split(&rest, '.', &key) && rest.size) {
        if (!json_object_getn(object, key.data, key.size))
            json_object_setn_new(object, key.data, key.size, json_object());
        object = json_object_getn(object, key.data, key.size);
    }
    json_object_setn_new(object, key.data, key.size, value);
}

static json_t *split_at_commas(struct span text)
{
    json_t *list = json_array();
    for (struct span item; span_split(&text, ',', &item);) {
        if (span_trim(item).size)
            json_array_append_new(list, jsonx_string(span_trim(item)));
    }
    return list;
}

static bool apply_variables(json_t *root, struct error *error)
{
    struct span value = span_of(config_variable("GATEWAY_PORT"));
    if (value.size) {
        int64_t port;
        if (!span_to_integer(span_trim(value), &port) || port < 0 || port > MAX_PORT)
            return error_set(error, "GATEWAY_PORT: expected %s", a_port.expected);
        put(root, "gateway.server.port", json_integer(port));
    }
    value = span_of(config_variable("GATEWAY_HOSTNAME"));
    if (value.size)
        put(root, "gateway.server.hostname", jsonx_string(value));
    value = span_of(config_variable("GATEWAY_API_KEY"));
    if (value.size)
        put(root, "gateway.auth.tokens", json_pack("[o]", jsonx_string(value)));
    value = span_of(config_variable("OPENROUTER_API_KEY"));
    if (value.size)
        put(root, "provider.openrouter.apiKey", jsonx_string(value));
    value = span_of(config_variable("OPENROUTER_FALLBACK_MODELS"));
    if (value.size)
        put(root, "provider.openrouter.fallbackModels", split_at_commas(value));
    return true;
}

static json_t *allowed_variables(const json_t *names)
{
    json_t *variables = json_object();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const char *value = config_variable(name);
        json_object_set_new(variables, name, value ? jsonx_string(span_of(value)) : json_null());
    }
    return variables;
}

static const char *text_or(const char *text, const char *fallback)
{
    return text && *text ? text : fallback;
}

static void take_server_settings(struct config *config, const json_t *gateway)
{
    config->hostname = text_or(jsonx_text(gateway, "server.hostname"), CONFIG_DEFAULT_HOSTNAME);
    config->port = (int)jsonx_integer(gateway, "server.port", CONFIG_DEFAULT_PORT);
    config->requires_token = !jsonx_is(gateway, "auth.mode", "none");
    config->tokens = jsonx_get(gateway, "auth.tokens");
    config->variables = allowed_variables(jsonx_get(gateway, "agents.allowedEnvVars"));
    config->environment = text_or(config_variable("NODE_ENV"), "development");
    config->max_body_bytes =
        (size_t)jsonx_integer(gateway, "limits.maxBodyBytes", CONFIG_DEFAULT_BODY_BYTES);
    config->max_unread_bytes =
        (size_t)jsonx_integer(gateway, "limits.maxUnreadBytes", CONFIG_DEFAULT_UNREAD_BYTES);
    config->keep_alive_ms =
        (uint64_t)jsonx_integer(gateway, "limits.keepAliveMs", CONFIG_DEFAULT_KEEP_ALIVE_MS);
}

static struct planner_settings configured_planner(const json_t *root)
{
    const json_t *provider = jsonx_get(root, "provider.openrouter");
    const json_t *planner = jsonx_get(root, "agent.planner");
    return (struct planner_settings){
        .base_url = text_or(jsonx_text(provider, "baseURL"), CONFIG_DEFAULT_BASE_URL),
        .api_key = jsonx_text(provider, "apiKey"),
        .fallback_models = jsonx_get(provider, "fallbackModels"),
        .model = jsonx_text(planner, "model"),
        .temperature = jsonx_get(planner, "temperature"),
        .top_p = jsonx_get(planner, "topP"),
        .prompt = jsonx_text(planner, "prompt"),
        .max_steps = jsonx_integer(planner, "steps", 0),
        .context_window = jsonx_integer(planner, "contextWindow", 0),
        .instructions = jsonx_get(root, "instructions"),
        .max_concurrent_tool_calls = jsonx_integer(root, "gateway.limits.maxConcurrentToolCalls",
                                                   CONFIG_DEFAULT_CONCURRENT_TOOL_CALLS),
    };
}

/* Refuses what would leave the gateway more open than its operator believes. */
static bool check_safety(const struct config *config, struct error *error)
{
    for (size_t i = 0; config->requires_token && i < json_array_size(config->tokens); i++) {
        const char *token = json_string_value(json_array_get(config->tokens, i));
        if (!*token)
            return error_set(error, "gateway.auth.tokens.%zu is empty", i);
        if (config_file_is_reference(token) && !config_variable("GATEWAY_API_KEY"))
            return error_set(error, "gateway.auth.tokens.%zu: %s is not set", i, token);
    }
    if (config_variable("BINDU_GATEWAY_TLS_CERT"))
        return error_set(error, "BINDU_GATEWAY_TLS_CERT is set, but this gateway serves only plain "
                                "HTTP; unset it, and put a TLS proxy in front");
    return true;
}

static bool check_api_key(const char *key, struct error *error)
{
    for (; key && *key; key++) {
        if (iscntrl((unsigned char)*key))
            return error_set(error, "OPENROUTER_API_KEY or provider.openrouter.apiKey holds a "
                                    "control character, such as a line break");
    }
    return true;
}

bool config_init(struct config *config, struct error *error)
{
    *config = (struct config){0};
    if (!read_file(config, error) || !apply_variables(config->root, error))
        return false;
    take_server_settings(config, json_object_get(config->root, "gateway"));
    config->planner = configured_planner(config->root);
    return check_safety(config, error) && check_api_key(config->planner.api_key, error);
}

void config_release(struct config *config)
{
    permissions_release(&config->permissions);
    json_decref(config->variables);
    json_decref(config->root);
    *config = (struct config){0};
}

struct planner_settings config_planner_settings(const struct config *config,
                                                const struct catalog *catalog)
{
    const struct planner_file *file = catalog_planner(catalog);
    struct planner_settings settings = config->planner;
    settings.catalog = catalog;
    settings.model = text_or(settings.model, file->model);
    settings.prompt = text_or(settings.prompt, file->prompt);
    if (!settings.temperature)
        settings.temperature = file->temperature;
    if (!settings.top_p)
        settings.top_p = file->top_p;
    if (!settings.max_steps)
        settings.max_steps = file->steps;
    return settings;
}
