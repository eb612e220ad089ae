#include "harness/cli/mock/serve.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/cli/cli.h"
#include "mocks/agent/agent.h"
#include "mocks/llm/llm.h"
#include "mocks/services/service.h"
#include "src/base/options.h"

struct server {
    const struct mock_settings *settings;
    const json_t *spec;
    struct mock_tls tls;
    struct loop *loop;
    FILE *journal_file;
    struct journal *journal;
    struct mock_llm *llm;
    struct mock_agent *agent;
    bool has_met_stranger;
    struct mock_service *service;
};

static void stop(void *loop)
{
    loop_stop(loop);
}

/* Adds to the file, so that starting a mock again loses no entries. These hold credentials. */
static bool open_journal(struct server *server, struct error *error)
{
    const char *path = server->settings->journal_path;
    if (!path)
        return true;
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    server->journal_file = fd < 0 ? NULL : fdopen(fd, "a");
    if (!server->journal_file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    server->journal = journal_new_streaming(server->loop, server->journal_file, stop, server->loop);
    return true;
}

static bool close_journal(struct server *server)
{
    journal_free(server->journal);
    if (!server->journal_file)
        return true;
    bool written = !ferror(server->journal_file);
    return fclose(server->journal_file) == 0 && written;
}

static const char *start_llm(struct server *server, struct error *error)
{
    const struct mock_settings *settings = server->settings;
    server->llm = mock_llm_new(server->loop, (int)settings->port, server->tls, error);
    if (!server->llm)
        return NULL;
    const struct mock_llm_owner owner = {
        .journal = server->journal,
        .api_key = settings->api_key,
        .pace_ms = (uint64_t)settings->pace_ms,
        .pick_reply = llm_script_pick_reply,
        .arg = settings->script,
        .delay_ms = (uint64_t)settings->delay_ms,
        .provider = settings->provider,
    };
    mock_llm_set_owner(server->llm, &owner);
    return mock_llm_url(server->llm);
}

/* Official clients show a 404 without its body, so the advice is repeated here, once. */
static void on_stranger(void *arg)
{
    struct server *server = arg;
    if (!server->has_met_stranger)
        fprintf(stderr, "%s: a client may have expected another dialect. %s\n",
                server->settings->command, mock_agent_advice(server->agent));
    server->has_met_stranger = true;
}

static const char *start_agent(struct server *server, struct error *error)
{
    const struct mock_agent_options options = {
        .name = server->settings->name,
        .spec = server->spec,
        .port = (int)server->settings->port,
        .grpc_port = (int)server->settings->grpc_port,
        .journal = server->journal,
        .tls = server->tls,
        .offers_everything = true,
        .on_stranger = on_stranger,
        .arg = server,
    };
    server->agent = mock_agent_new(server->loop, &options, error);
    return server->agent ? mock_agent_url(server->agent) : NULL;
}

static const char *start_service(struct server *server, struct error *error)
{
    const struct mock_service_options options = {
        .name = server->settings->name,
        .spec = server->spec,
        .port = (int)server->settings->port,
        .journal = server->journal,
        .tls = server->tls,
    };
    server->service = mock_service_new(server->loop, &options, error);
    return server->service ? mock_service_url(server->service) : NULL;
}

static bool load_tls(struct mock_tls *tls, const struct mock_settings *settings,
                     struct error *error)
{
    if (!settings->tls_cert && !settings->tls_key && !settings->tls_client_ca)
        return true;
    if (!settings->tls_cert || !settings->tls_key)
        return error_set(error, "HTTPS needs both --tls-cert and --tls-key");
    tls->files =
        tls_files_new(settings->tls_cert, settings->tls_key, settings->tls_client_ca, error);
    tls->require_client_cert = settings->tls_client_ca != NULL;
    return tls->files != NULL;
}

/* Signals are caught before the URL is out, so whoever has read it can stop the mock cleanly. */
static void run(const struct server *server, const char *url)
{
    struct loop *loop = server->loop;
    struct signal_watch *interrupt = signal_watch_new(loop, SIGINT, stop, loop);
    struct signal_watch *terminate = signal_watch_new(loop, SIGTERM, stop, loop);
    printf("%s\n", url);
    fflush(stdout);
    if (server->agent && mock_agent_advice(server->agent))
        fprintf(stderr, "%s: %s\n", server->settings->command, mock_agent_advice(server->agent));
    loop_run(loop);
    signal_watch_free(interrupt);
    signal_watch_free(terminate);
}

/* Starts the mock, and returns its URL or NULL. */
typedef const char *starter(struct server *server, struct error *error);

static int serve(const struct mock_settings *settings, const json_t *spec, starter *start)
{
    struct server server = {.settings = settings, .spec = spec};
    struct error error;
    if (!load_tls(&server.tls, settings, &error))
        return options_refuse(settings->command, "%s", error.message);
    server.loop = loop_new();
    const char *url = open_journal(&server, &error) ? start(&server, &error) : NULL;
    int status = url ? CLI_EXIT_OK : CLI_EXIT_UNREACHABLE;
    if (url)
        run(&server, url);
    else
        fprintf(stderr, "%s: %s\n", settings->command, error.message);

    mock_llm_free(server.llm);
    mock_agent_free(server.agent);
    mock_service_free(server.service);
    tls_files_free(server.tls.files);
    if (!close_journal(&server)) {
        fprintf(stderr, "%s: stopped, because %s cannot be written\n", settings->command,
                settings->journal_path);
        status = CLI_EXIT_FAILED;
    }
    loop_free(server.loop);
    return status;
}

static int serve_spec(const struct mock_settings *settings, json_t *spec, starter *start)
{
    int status = spec ? serve(settings, spec, start) : CLI_EXIT_USAGE;
    json_decref(spec);
    return status;
}

int mock_serve_llm(const struct mock_settings *settings)
{
    return serve(settings, NULL, start_llm);
}

int mock_serve_agent(const struct mock_settings *settings, json_t *spec)
{
    return serve_spec(settings, spec, start_agent);
}

int mock_serve_service(const struct mock_settings *settings, json_t *spec)
{
    return serve_spec(settings, spec, start_service);
}
