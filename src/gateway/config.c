#include "src/gateway/config.h"

#include <ctype.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/utf8.h"
#include "src/gateway/config_catalogs.h"
#include "src/gateway/config_file.h"
#include "src/gateway/config_keys.h"
#include "src/gateway/endpoints.h"
#include "src/gateway/env_file.h"
#include "src/net/url.h"
#include "src/sources/bundle_file.h"

/* JSON is YAML, once the characters that YAML bans or takes for line breaks are escaped. */
static void write_as_yaml(struct buf *out, const json_t *value)
{
    char *json = jsonx_dump(value);
    for (struct span rest = span_of(json); rest.size;) {
        uint32_t c = utf8_next(&rest);
        if ((c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029 || c == 0xFFFE || c == 0xFFFF)
            buf_printf(out, "\\u%04X", (unsigned)c);
        else
            utf8_add(out, c);
    }
    free(json);
}

/* The rules go through the same reader as those in the planner's file. */
static bool read_permissions(struct config *config, struct error *error)
{
    const json_t *rules = json_object_get(config->root, "permission");
    if (!rules)
        return true;
    struct buf text = {0};
    write_as_yaml(&text, rules);
    struct yamlx *node = yamlx_parse(buf_span(&text), error);
    bool ok = node ? permissions_read(&config->permissions, node, error)
                   : error_set(error, "permission: a pattern is too long, or is nested too deep");
    yamlx_free(node);
    buf_release(&text);
    return ok;
}

static bool read_allowed_hosts(struct config *config, struct error *error)
{
    const json_t *entries = jsonx_get(config->root, "gateway.agents.allowedHosts");
    if (!entries)
        return true;
    config->allowed_hosts = endpoints_read_hosts(entries, error);
    return config->allowed_hosts || error_prefix(error, "gateway.agents.allowedHosts");
}

static bool read_catalogs(struct config *config, struct error *error)
{
    const json_t *entries = json_object_get(config->root, "catalogs");
    config->catalogs = config_catalogs_read(entries, config->warnings, error);
    return config->catalogs != NULL;
}

/* Only a warning, because the folder may be there by the next reload. */
static void warn_of_missing_folders(const json_t *folders, json_t *warnings)
{
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const char *folder = json_string_value(json_array_get(folders, i));
        if (!file_is_folder(folder))
            json_array_append_new(
                warnings, jsonx_format("sources.global_dirs.%zu: %s is not a folder%s", i, folder,
                                       *folder == '~' ? "; ~ is not expanded" : ""));
    }
}

static bool read_file(struct config *config, struct error *error)
{
    char *path = config_file_find();
    config->root = path ? config_file_read(path, error) : json_object();
    bool ok = config->root != NULL;
    if (!ok && !file_exists(path))
        error_prefix(error, "GATEWAY_CONFIG");
    if (ok && !(config_keys_check(config->root, config->warnings, error) &&
                read_permissions(config, error) && read_allowed_hosts(config, error) &&
                read_catalogs(config, error)))
        ok = error_prefix(error, "%s", path);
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
        if (!span_to_integer(span_trim(value), &port) || port < 0 || port > CONFIG_MAX_PORT)
            return error_set(error, "GATEWAY_PORT: expected a port from 0 to %d", CONFIG_MAX_PORT);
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

/* Those that become JSON strings, in which a stray byte would silently turn into U+FFFD. */
static bool check_variables(const json_t *root, struct error *error)
{
    const char *names[] = {"GATEWAY_HOSTNAME", "GATEWAY_API_KEY", "OPENROUTER_API_KEY",
                           "OPENROUTER_FALLBACK_MODELS"};
    const json_t *allowed = jsonx_get(root, "gateway.agents.allowedEnvVars");
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(names); i++)
        ok = config_variable_check(names[i], error);
    for (size_t i = 0; ok && i < json_array_size(allowed); i++)
        ok = config_variable_check(json_string_value(json_array_get(allowed, i)), error);
    return ok;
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
    config->requires_client_cert = json_is_true(jsonx_get(gateway, "tls.requireClientCert"));
}

static size_t limit_or(const json_t *limits, const char *key, int64_t fallback)
{
    return (size_t)jsonx_integer(limits, key, fallback);
}

static void take_limits(struct config *config, const json_t *limits)
{
    config->max_body_bytes = limit_or(limits, "maxBodyBytes", CONFIG_DEFAULT_BODY_BYTES);
    config->max_body_values = limit_or(limits, "maxBodyValues", CONFIG_DEFAULT_BODY_VALUES);
    config->max_plans = limit_or(limits, "maxConcurrentPlans", CONFIG_DEFAULT_PLANS);
    config->max_keys = limit_or(limits, "maxIdempotencyKeys", CONFIG_DEFAULT_KEYS);
    config->max_reply_bytes = limit_or(limits, "maxReplyBytes", INT64_MAX);
    config->max_unread_bytes = limit_or(limits, "maxUnreadBytes", CONFIG_DEFAULT_UNREAD_BYTES);
    config->keep_alive_ms = limit_or(limits, "keepAliveMs", CONFIG_DEFAULT_KEEP_ALIVE_MS);
    config->drain_ms = limit_or(limits, "drainMs", CONFIG_DEFAULT_DRAIN_MS);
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
        .catalog_wait_ms =
            jsonx_integer(root, "gateway.limits.catalogWaitMs", CONFIG_DEFAULT_CATALOG_WAIT_MS),
        .delegate.max_depth = jsonx_integer(root, "delegate.max_depth", 0),
        .delegate.max_turns = jsonx_integer(root, "delegate.max_turns", 0),
        .delegate.models = jsonx_get(root, "delegate.models"),
        .delegate.tool_map = jsonx_get(root, "delegate.tool_map"),
    };
}

/* A secret that was kept in a file often ends in a line break, and no header can carry one. */
static bool check_sendable(const char *name, const char *secret, struct error *error)
{
    for (; secret && *secret; secret++) {
        if (iscntrl((unsigned char)*secret))
            return error_set(error, "%s holds a control character, such as a line break", name);
    }
    return true;
}

/* Refuses what would leave the gateway more open, or more closed, than its operator believes. */
static bool check_token(size_t index, struct span token, struct error *error)
{
    if (config_variable("GATEWAY_API_KEY"))
        return check_sendable("GATEWAY_API_KEY", token.data, error);
    if (!token.size)
        return error_set(error, "gateway.auth.tokens.%zu is empty", index);
    if (config_file_is_reference(token))
        return error_set(error, "gateway.auth.tokens.%zu: %s is not set", index, token.data);
    char *name = buf_format("gateway.auth.tokens.%zu", index);
    bool ok = check_sendable(name, token.data, error);
    free(name);
    return ok;
}

static bool check_secrets(const struct config *config, struct error *error)
{
    for (size_t i = 0; config->requires_token && i < json_array_size(config->tokens); i++) {
        if (!check_token(i, jsonx_span(json_array_get(config->tokens, i)), error))
            return false;
    }
    return check_sendable("OPENROUTER_API_KEY or provider.openrouter.apiKey",
                          config->planner.api_key, error);
}

static bool read_comms_url(struct config *config, struct error *error)
{
    config->comms_url = config_variable("BINDU_COMMS_URL");
    if (!span_of(config->comms_url).size || url_is_http(config->comms_url))
        return true;
    return error_set(error, "BINDU_COMMS_URL: expected an http or https URL");
}

/* All three files or none: with fewer, Bindu's gateway serves plain HTTP and says nothing. */
static bool read_tls(struct config *config, struct error *error)
{
    const char *names[] = {"BINDU_GATEWAY_TLS_CERT", "BINDU_GATEWAY_TLS_KEY",
                           "BINDU_GATEWAY_TLS_CA"};
    const char *paths[COUNT_OF(names)];
    const char *wanted_by = config->requires_client_cert ? "gateway.tls.requireClientCert" : NULL;
    const char *missing = NULL;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        paths[i] = config_variable(names[i]);
        if (paths[i])
            wanted_by = names[i];
        else if (!missing)
            missing = names[i];
    }
    if (!wanted_by)
        return true;
    if (missing)
        return error_set(error, "%s is set but %s is not; TLS needs a certificate, a key and a CA",
                         wanted_by, missing);
    config->tls = tls_files_new(paths[0], paths[1], paths[2], error);
    return config->tls || error_prefix(error, "TLS");
}

bool config_init(struct config *config, struct error *error)
{
    *config = (struct config){.warnings = json_array()};
    if (!env_file_load(config->warnings, error) || !read_file(config, error) ||
        !check_variables(config->root, error) || !apply_variables(config->root, error))
        return false;
    warn_of_missing_folders(jsonx_get(config->root, "sources.global_dirs"), config->warnings);
    take_server_settings(config, json_object_get(config->root, "gateway"));
    take_limits(config, jsonx_get(config->root, "gateway.limits"));
    config->planner = configured_planner(config->root);
    return check_secrets(config, error) && read_comms_url(config, error) && read_tls(config, error);
}

void config_release(struct config *config)
{
    permissions_release(&config->permissions);
    tls_files_free(config->tls);
    json_decref(config->warnings);
    json_decref(config->allowed_hosts);
    json_decref(config->catalogs);
    json_decref(config->variables);
    json_decref(config->root);
    *config = (struct config){0};
}

static enum library_mode mode_of(const json_t *sources)
{
    if (jsonx_is(sources, "mode", "on"))
        return LIBRARY_ON;
    return jsonx_is(sources, "mode", "off") ? LIBRARY_OFF : LIBRARY_AUTO;
}

struct library *config_load_library(const struct config *config, struct error *error)
{
    const json_t *sources = json_object_get(config->root, "sources");
    struct library_options options = {
        .mode = mode_of(sources),
        .has_live_catalogs = json_array_size(config->catalogs) > 0,
        .global_dirs = json_object_get(sources, "global_dirs"),
        .extra_extensions = json_object_get(sources, "extra_extensions"),
        .permissions = &config->permissions,
    };
    return library_load(".", &options, error);
}

struct planner_settings config_planner_settings(const struct config *config,
                                                const struct library *library)
{
    const struct planner_file *file = library_planner(library);
    struct planner_settings settings = config->planner;
    settings.library = library;
    settings.read_file = bundle_file_read;
    settings.live_catalogs = json_array_size(config->catalogs) > 0;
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
