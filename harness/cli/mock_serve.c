#include "harness/cli/mock_serve.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "harness/cli/cli.h"
#include "mocks/agent.h"
#include "mocks/llm.h"

struct service {
    const struct mock_settings *settings;
    struct loop *loop;
    FILE *journal_file;
    struct journal *journal;
    struct mock_llm *llm;
    struct mock_agent *agent;
    size_t replies_used;
};

static json_t *next_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    struct service *service = arg;
    const json_t *replies = service->settings->replies;
    size_t count = json_array_size(replies);
    if (service->replies_used < count || service->settings->repeats)
        return jsonx_share(json_array_get(replies, service->replies_used++ % count));
    error_set(error, "request %zu arrived, but the script ends at reply %zu", request->number,
              count);
    return NULL;
}

static void stop(void *loop)
{
    loop_stop(loop);
}

/* Adds to the file, so that starting a mock again loses no entries. */
static bool open_journal(struct service *service, struct error *error)
{
    const char *path = service->settings->journal_path;
    if (!path)
        return true;
    service->journal_file = fopen(path, "a");
    if (!service->journal_file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    service->journal =
        journal_new_streaming(service->loop, service->journal_file, stop, service->loop);
    return true;
}

static bool close_journal(struct service *service)
{
    journal_free(service->journal);
    if (!service->journal_file)
        return true;
    bool written = !ferror(service->journal_file);
    return fclose(service->journal_file) == 0 && written;
}

static const char *start_llm(struct service *service, struct error *error)
{
    const struct mock_settings *settings = service->settings;
    service->llm = mock_llm_new(service->loop, (int)settings->port, error);
    if (!service->llm)
        return NULL;
    const struct mock_llm_owner owner = {
        .journal = service->journal,
        .api_key = settings->api_key,
        .pace_ms = (uint64_t)settings->pace_ms,
        .pick_reply = next_reply,
        .arg = service,
    };
    mock_llm_set_owner(service->llm, &owner);
    return mock_llm_url(service->llm);
}

static const char *start_agent(struct service *service, struct error *error)
{
    const struct mock_agent_options options = {
        .name = service->settings->name,
        .spec = service->settings->spec,
        .port = (int)service->settings->port,
        .journal = service->journal,
    };
    service->agent = mock_agent_new(service->loop, &options, error);
    return service->agent ? mock_agent_url(service->agent) : NULL;
}

/* Signals are caught before the URL is out, so whoever has read it can stop the mock cleanly. */
static void run(struct loop *loop, const char *url)
{
    struct signal_watch *interrupt = signal_watch_new(loop, SIGINT, stop, loop);
    struct signal_watch *terminate = signal_watch_new(loop, SIGTERM, stop, loop);
    printf("%s\n", url);
    fflush(stdout);
    loop_run(loop);
    signal_watch_free(interrupt);
    signal_watch_free(terminate);
}

int mock_serve(const struct mock_settings *settings)
{
    struct service service = {.settings = settings, .loop = loop_new()};
    struct error error;
    const char *url = NULL;
    if (open_journal(&service, &error))
        url = settings->spec ? start_agent(&service, &error) : start_llm(&service, &error);
    int status = url ? CLI_EXIT_OK : CLI_EXIT_UNREACHABLE;
    if (url)
        run(service.loop, url);
    else
        fprintf(stderr, "%s: %s\n", settings->command, error.message);

    mock_llm_free(service.llm);
    mock_agent_free(service.agent);
    if (!close_journal(&service)) {
        fprintf(stderr, "%s: stopped, because %s cannot be written\n", settings->command,
                settings->journal_path);
        status = CLI_EXIT_FAILED;
    }
    loop_free(service.loop);
    return status;
}
