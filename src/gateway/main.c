/* assay-gateway: the reference gateway. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "src/base/crypto.h"
#include "src/base/file.h"
#include "src/base/jsonx.h"
#include "src/base/log.h"
#include "src/base/options.h"
#include "src/gateway/enrol.h"
#include "src/gateway/gateway.h"
#include "src/gateway/reload.h"
#include "src/gateway/sources_command.h"

static const struct command_line line = {
    .name = "assay-gateway",
    .synopsis = "[COMMAND]",
    .about =
        "Runs Assay's reference gateway, which answers questions with an LLM and A2A agents. It "
        "serves POST /plan and GET /health, and reads agents/planner.md, recipes, skills and "
        "agents from the current folder. It takes the same configuration as Bindu's gateway.",
    .commands =
        (const struct command[]){
            {"sources", sources_command, "List the recipes, skills and agents that it would load"},
            {0},
        },
    .notes =
        (const struct note[]){
            {"Environment", "GATEWAY_API_KEY", "The bearer token that callers of /plan must send"},
            {NULL, "GATEWAY_HOSTNAME",
             "The address to listen on (default: " CONFIG_DEFAULT_HOSTNAME ")"},
            {NULL, "GATEWAY_PORT", "The port (default: 3774; 0 picks a free one)"},
            {NULL, "OPENROUTER_API_KEY", "The API key for the LLM"},
            {NULL, "GATEWAY_CONFIG", "A JSON config file (default: gateway.config.json, if any)"},
            {.about = "You can also set these in .env or .env.local. The LLM is "
                      "at " CONFIG_DEFAULT_BASE_URL
                      " unless the config file names another in provider.openrouter.baseURL."},
            {"Signals", "SIGHUP", "Reloads agents/planner.md, recipes, skills and agents"},
            {NULL, "SIGINT, SIGTERM",
             "Stops once open streams have finished. A second signal ends them at once"},
            {"Exit status", "0", "Stopped by a signal"},
            {NULL, "1", "Could not start"},
            {NULL, "2", "Bad usage"},
            {"Manual", NULL,
             "docs/gateway/settings.md has every setting, and docs/gateway/api.md the API. `assay "
             "--help` says where the manual is installed."},
            {0},
        },
    .examples = "GATEWAY_API_KEY=sesame OPENROUTER_API_KEY=\"$KEY\" assay-gateway\n"
                "GATEWAY_CONFIG=staging.json GATEWAY_PORT=8080 assay-gateway\n"
                "assay-gateway sources\n",
};

static void warn(const char *message)
{
    log_event(LOG_LEVEL_WARNING, "config", json_pack("{ss}", "message", message));
}

static void log_start(const struct config *config, const struct library *library, int port)
{
    reload_log_diagnostics(library);
    if (config->requires_token && !json_array_size(config->tokens))
        warn("GATEWAY_API_KEY is not set, so every POST /plan will get 401");
    if (!config->planner.api_key)
        warn("OPENROUTER_API_KEY is not set, so every plan will end in an error");
    const char *scheme = config->tls ? "https" : "http";
    json_t *url = strchr(config->hostname, ':')
                      ? jsonx_format("%s://[%s]:%d", scheme, config->hostname, port)
                      : jsonx_format("%s://%s:%d", scheme, config->hostname, port);
    log_event(LOG_LEVEL_INFO, "listening",
              json_pack("{so sI}", "url", url, "recipes",
                        (json_int_t)library_count(library, SOURCE_PLAYBOOK)));
}

static void on_stop_signal(void *arg)
{
    gateway_stop(arg);
}

static void on_reload_signal(void *arg)
{
    gateway_reload(arg);
}

/* Takes `catalog`, which is only for the log: a reload must be able to free it. */
static void run_until_stopped(struct loop *loop, struct gateway *gateway,
                              const struct config *config, struct library *library)
{
    struct signal_watch *hang_up = signal_watch_new(loop, SIGHUP, on_reload_signal, gateway);
    struct signal_watch *terminate = signal_watch_new(loop, SIGTERM, on_stop_signal, gateway);
    struct signal_watch *interrupt = signal_watch_new(loop, SIGINT, on_stop_signal, gateway);
    /* Only now: whoever waits for this line may send a signal at once. */
    log_start(config, library, gateway_port(gateway));
    library_unref(library);
    loop_run(loop);
    signal_watch_free(interrupt);
    signal_watch_free(terminate);
    signal_watch_free(hang_up);
}

static bool serve(struct config *config, struct error *error)
{
    struct library *library = config_load_library(config, error);
    if (!library)
        return false;
    struct loop *loop = loop_new();
    struct identity *identity = enrol(loop, config->tls, error);
    config->planner.identity = identity;
    struct gateway *gateway = identity ? gateway_new(loop, config, library, error) : NULL;
    bool started = gateway != NULL;
    if (started)
        run_until_stopped(loop, gateway, config, library);
    else
        library_unref(library);
    gateway_free(gateway);
    identity_free(identity);
    loop_free(loop);
    return started;
}

int main(int argc, char **argv)
{
    int status;
    file_fill_standard_streams();
    if (!options_parse(&line, argc, argv, &status))
        return status == EXIT_SUCCESS && fflush(stdout) != 0 ? EXIT_FAILURE : status;
    jsonx_abort_without_memory();
    crypto_skip_clean_up();
    struct config config;
    struct error error;
    bool ok = config_init(&config, &error);
    for (size_t i = 0; i < json_array_size(config.warnings); i++)
        warn(json_string_value(json_array_get(config.warnings, i)));
    ok = ok && serve(&config, &error);
    if (!ok)
        fprintf(stderr, "assay-gateway: %s\n", error.message);
    config_release(&config);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
