/*
 * The config file as a whole, with its references, hosts, catalogs and permission patterns. A byte
 * order mark and CRLF change nothing. Accepted values are in range, a pattern matches its own text,
 * and no message quotes a secret.
 */
#include "src/gateway/config.h"

#include <fcntl.h>
#include <unistd.h>

#include "src/base/fuzz/testkit.h"
#include "src/gateway/config_catalogs.h"
#include "src/gateway/config_keys.h"

#define SECRET "s3cret!"

/* In a folder with no .env, and with no variables but these. */
static bool load(struct config *config, struct span input, struct error *error)
{
    int before = open(".", O_RDONLY | O_DIRECTORY);
    fuzz_put("gateway.config.json", input);
    fuzz_require(before >= 0 && chdir(fuzz_folder()) == 0);
    if (!getenv("LATIN")) {
        clearenv();
        setenv("KEY", SECRET, 1);
        setenv("LINE", SECRET "\n", 1);
        setenv("LATIN", SECRET "\xE9", 1);
    }
    bool ok = config_init(config, error);
    fuzz_require(fchdir(before) == 0 && close(before) == 0);
    return ok;
}

/* Every pattern matches its own text, so where no rule allows, each denies at least that. */
static void check_patterns(const struct permissions *permissions, json_t *rules)
{
    const char *pattern;
    json_t *action;
    json_object_foreach (rules, pattern, action) {
        if (!span_is(jsonx_span(action), "deny"))
            return;
    }
    json_object_foreach (rules, pattern, action)
        fuzz_require(!permissions_allow(permissions, "recipe", pattern));
    fuzz_require(permissions_deny_all(permissions, "recipe") ==
                 (json_object_get(rules, "*") != NULL));
}

static void check_settings(const struct config *config)
{
    fuzz_require(*config->hostname && config->port >= 0 && config->port <= CONFIG_MAX_PORT);
    fuzz_require(config->max_body_bytes && config->max_plans && config->keep_alive_ms);
    fuzz_require(config->planner.max_concurrent_tool_calls > 0);
    fuzz_require(span_starts_with(span_of(config->planner.base_url), "http"));
    fuzz_require(json_array_size(config->catalogs) <= CONFIG_MAX_CATALOGS);
    fuzz_require(json_array_size(config->allowed_hosts) ==
                 json_array_size(jsonx_get(config->root, "gateway.agents.allowedHosts")));
    for (size_t i = 0; config->requires_token && i < json_array_size(config->tokens); i++) {
        struct span token = jsonx_span(json_array_get(config->tokens, i));
        fuzz_require(token.size > 0 && strcspn(token.data, "\r\n") == token.size);
    }
    json_t *rules = jsonx_get(config->root, "permission.recipe");
    if (json_is_object(rules))
        check_patterns(&config->permissions, rules);
}

static bool read_config(struct span input, struct buf *log)
{
    struct config config;
    struct error error;
    bool ok = load(&config, input, &error);
    jsonx_write(log, config.warnings);
    if (ok) {
        check_settings(&config);
    } else {
        fuzz_require_error(&error, input);
        buf_add_text(log, error.message);
    }
    /* A message may name a key or a folder, whatever that is called. */
    if (!span_contains(input, SECRET) && !jsonx_get(config.root, "sources.global_dirs"))
        fuzz_require(!span_contains(buf_span(log), SECRET));
    if (!config.root)
        fuzz_require(!span_contains(buf_span(log), SECRET));
    if (ok)
        jsonx_write(log, config.root);
    config_release(&config);
    return ok;
}

static bool run(struct span input)
{
    return fuzz_any_editor(read_config, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/*/*.yaml#*/config"),
    .samples = FUZZ_LIST(
        "[\"a\" \"" SECRET "\"]",
        "// é\n{\"gateway\": {\"server\": {\"port\": 1}, \"limits\": {\"keepAliveMs\": 1e3},\n"
        "\"auth\": {\"tokens\": [\"$KEY\", \"" SECRET "\",]},\n"
        "\"agents\": {\"allowedHosts\": [\"*.a\", \"::1\"], \"allowedEnvVars\": [\"KEY\"]}}}",
        "{\"permission\": {\"recipe\": {\"a-*\": \"deny\", \"**/é?\": \"deny\"}},\n"
        "\"catalogs\": [{\"url\": \"http://a\", \"headers\": {\"A\": \"$KEY\"}}]}"),
    .words = FUZZ_LIST("\"$KEY\"", "\"$LINE\"", "\"$LATIN\"", "\"$UNSET\"", "\\u0000", "\\u0085",
                       "/*", "*/", "**", "null", "-1", "1e99", "\"<<\":", "\"*\":\"deny\","),
};
