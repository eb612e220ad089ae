/* assay-gateway: the reference gateway. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "src/base/log.h"
#include "src/base/version.h"
#include "src/gateway/enrol.h"
#include "src/gateway/gateway.h"
#include "src/gateway/reload.h"
#include "src/gateway/sources_command.h"

static const char help[] =
    "Usage: assay-gateway [--help | --version]\n"
    "       assay-gateway sources [--json] [--strict]\n"
    "\n"
    "Serves POST /plan, which answers a question with an LLM and A2A agents, and GET /health.\n"
    "It reads agents/planner.md, recipes, skills and agents from the working directory; `sources`\n"
    "lists them. It is configured as Bindu's gateway is:\n"
    "\n"
    "  GATEWAY_API_KEY      the bearer token that callers of /plan must send\n"
    "  GATEWAY_HOSTNAME     the address to listen on (default " CONFIG_DEFAULT_HOSTNAME ")\n"
    "  GATEWAY_PORT         the port (default 3774; 0 picks a free one)\n"
    "  OPENROUTER_API_KEY   the key for the LLM\n"
    "  GATEWAY_CONFIG       a JSON config file (default gateway.config.json, if it is there)\n"
    "\n"
    "Variables may also stand in .env or .env.local.\n"
    "The LLM is at " CONFIG_DEFAULT_BASE_URL " unless the config file names another:\n"
    "\n"
    "  {\"provider\": {\"openrouter\": {\"baseURL\": \"http://127.0.0.1:4010/v1\"}}}\n"
    "\n"
    "On SIGHUP it reads the planner's file and the sources again.\n"
    "On SIGINT or SIGTERM it lets open streams finish; a second signal ends them.\n"
    "Exit codes: 0 stopped, 1 could not start, 2 bad usage.\n"
    "docs/gateway.md has every setting.\n";

static void warn(const char *message)
{
    log_event(LOG_LEVEL_WARNING, "config", json_pack("{ss}", "message", message));
}

static void log_start(const struct config *config, const struct catalog *catalog, int port)
{
    reload_log_diagnostics(catalog);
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
                        (json_int_t)catalog_count(catalog, SOURCE_PLAYBOOK)));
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
                              const struct config *config, struct catalog *catalog)
{
    struct signal_watch *hang_up = signal_watch_new(loop, SIGHUP, on_reload_signal, gateway);
    struct signal_watch *terminate = signal_watch_new(loop, SIGTERM, on_stop_signal, gateway);
    struct signal_watch *interrupt = signal_watch_new(loop, SIGINT, on_stop_signal, gateway);
    /* Only now: whoever waits for this line may send a signal at once. */
    log_start(config, catalog, gateway_port(gateway));
    catalog_unref(catalog);
    loop_run(loop);
    signal_watch_free(interrupt);
    signal_watch_free(terminate);
    signal_watch_free(hang_up);
}

static bool serve(struct config *config, struct error *error)
{
    struct catalog *catalog = config_load_catalog(config, error);
    if (!catalog)
        return false;
    struct loop *loop = loop_new();
    struct identity *identity = enrol(loop, config->tls, error);
    config->planner.identity = identity;
    struct gateway *gateway = identity ? gateway_new(loop, config, catalog, error) : NULL;
    bool started = gateway != NULL;
    if (started)
        run_until_stopped(loop, gateway, config, catalog);
    else
        catalog_unref(catalog);
    gateway_free(gateway);
    identity_free(identity);
    loop_free(loop);
    return started;
}

static int answer_argument(const char *argument)
{
    if (!strcmp(argument, "--help") || !strcmp(argument, "-h"))
        return fputs(help, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    if (!strcmp(argument, "--version"))
        return puts("assay-gateway " ASSAY_VERSION) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    fprintf(stderr, "assay-gateway: unknown argument \"%s\"; try --help\n", argument);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    if (argc > 1 && !strcmp(argv[1], "sources"))
        return sources_command(argv + 2);
    if (argc > 1)
        return answer_argument(argv[1]);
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
