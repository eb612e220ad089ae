/*
 * `assay record`: stands in front of an agent, or around a gateway, until it is stopped, and then
 * writes a fixture or a scenario.
 */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/cli/cli.h"
#include "harness/cli/shell.h"
#include "harness/record/redact.h"
#include "harness/record/take.h"
#include "harness/record/workdir.h"
#include "src/base/crypto.h"
#include "src/base/file.h"
#include "src/base/options.h"
#include "src/base/timestamp.h"
#include "src/base/version.h"

#define COMMAND "assay record"

struct recording {
    struct arguments urls;
    struct arguments secret_names;
    const char *folder;
    const char *note;
    int64_t port;
    const char *llm_url, *gateway_command, *workdir; /* for a gateway */
    double timeout_scale;

    json_t *setup;
    const char *made_up_token; /* the gateway's, unless the user gave it one */
    struct loop *loop;
    struct fixture fixture;
    bool missed_reply; /* or the gateway has gone */
    bool incomplete;   /* the agent was there, but an exchange could not be kept */
};

static void on_recorded(void *arg, const char *summary)
{
    (void)arg;
    fprintf(stderr, "recorded %s\n", summary);
}

static void on_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    struct recording *recording = arg;
    fprintf(stderr, COMMAND ": %s\n", message);
    recording->missed_reply |= trouble == PROXY_NO_REPLY;
    recording->incomplete |= trouble != PROXY_NO_REPLY && trouble != PROXY_REFUSED;
    if (trouble == PROXY_FULL)
        loop_stop(recording->loop);
}

static void on_signal(void *arg)
{
    loop_stop(arg);
}

static int fail(int status, const struct error *error)
{
    fprintf(stderr, COMMAND ": %s\n", error->message);
    return status;
}

/* Copies the name and version from the agent's card, if one was recorded. */
static void describe_agent(json_t *source, const struct fixture *fixture)
{
    for (size_t i = 0; i < fixture->count && !json_object_get(source, "name"); i++) {
        const struct fixture_exchange *exchange = &fixture->exchanges[i];
        if (!fixture_asks_for_card(&exchange->request) || exchange->response.status != 200)
            continue;
        struct error not_json;
        json_t *card = jsonx_parse(buf_span(&exchange->response.body), &not_json);
        if (jsonx_text(card, "name"))
            json_object_set(source, "name", jsonx_get(card, "name"));
        if (jsonx_text(card, "version"))
            json_object_set(source, "version", jsonx_get(card, "version"));
        json_decref(card);
    }
}

static json_t *describe_source(const struct recording *recording)
{
    const char *url = recording->llm_url ? recording->llm_url : recording->urls.items[0];
    json_t *source = json_pack("{ssso}", "kind", "recorded", "url", jsonx_string(span_of(url)));
    describe_agent(source, &recording->fixture);
    if (recording->note)
        json_object_set_new(source, "note", jsonx_string(span_of(recording->note)));
    json_object_set_new(source, "time", json_string(timestamp_from_ms(timestamp_now_ms()).text));
    json_object_set_new(source, "recorder", json_string("assay " ASSAY_VERSION));
    return source;
}

static int save_nothing(const struct recording *recording)
{
    fprintf(stderr, COMMAND ": nothing was recorded, so %s is left as it was\n", recording->folder);
    return recording->missed_reply ? CLI_EXIT_UNREACHABLE : CLI_EXIT_USAGE;
}

/* An agent */

static int save(struct recording *recording)
{
    struct fixture *fixture = &recording->fixture;
    if (!fixture->count)
        return save_nothing(recording);
    redact_fixture(fixture, recording->secret_names.items, recording->secret_names.count);
    fixture->source = describe_source(recording);
    struct error error;
    if (!fixture_write(fixture, recording->folder, &error))
        return fail(CLI_EXIT_FAILED, &error);
    fprintf(stderr, "wrote %zu exchange%s to %s\n", fixture->count, fixture->count == 1 ? "" : "s",
            recording->folder);
    return recording->incomplete ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

static int relay_until_stopped(struct recording *recording)
{
    struct proxy_options options = {.url = recording->urls.items[0],
                                    .party = FIXTURE_AGENT,
                                    .port = (int)recording->port,
                                    .max_exchanges = FIXTURE_MAX_EXCHANGES,
                                    .max_total_bytes = FIXTURE_MAX_TOTAL_BYTES,
                                    .on_recorded = on_recorded,
                                    .on_trouble = on_trouble,
                                    .arg = recording};
    struct error error;
    struct proxy *proxy = proxy_new(recording->loop, &options, &error);
    if (!proxy)
        return fail(CLI_EXIT_UNREACHABLE, &error);
    printf("%s\n", proxy_url(proxy));
    fflush(stdout);
    fprintf(stderr, "Send the agent's traffic there. Ctrl-C writes %s.\n", recording->folder);
    loop_run(recording->loop);
    proxy_finish(proxy, &recording->fixture);
    return save(recording);
}

/* A gateway */

static void on_ready(void *arg, const char *url)
{
    const struct recording *recording = arg;
    printf("%s\n", url);
    fflush(stdout);
    fprintf(stderr, "Send plans there, with the token %s. Ctrl-C writes %s.\n",
            recording->made_up_token ? recording->made_up_token : "in GATEWAY_API_KEY",
            recording->folder);
}

static void on_broken(void *arg, const char *reason)
{
    struct recording *recording = arg;
    fprintf(stderr, COMMAND ": %s", reason);
    recording->missed_reply = recording->incomplete = true;
    loop_stop(recording->loop);
}

static void on_left_out(const char *message)
{
    fprintf(stderr, COMMAND ": %s\n", message);
}

static int save_scenario(struct recording *recording, struct tape *tape)
{
    redact_fixture(&tape->traffic, recording->secret_names.items, recording->secret_names.count);
    json_t *source = describe_source(recording);
    struct take_options options = {.folder = recording->folder,
                                   .workdir = recording->workdir,
                                   .name = recording->note,
                                   .source = source,
                                   .on_left_out = on_left_out};
    struct error error;
    size_t steps;
    bool ok = take_write(tape, &options, &steps, &error);
    json_decref(source);
    if (!ok)
        return fail(CLI_EXIT_FAILED, &error);
    if (!steps)
        return save_nothing(recording);

    struct buf replay = {0};
    buf_add_text(&replay, "assay run");
    shell_add_word(&replay, recording->folder);
    if (recording->gateway_command) {
        shell_add_word(&replay, "--gateway-cmd");
        shell_add_word(&replay, recording->gateway_command);
    }
    fprintf(stderr, "wrote %zu plan%s to %s\nreplay: %s\n", steps, steps == 1 ? "" : "s",
            recording->folder, buf_text(&replay));
    buf_release(&replay);
    return recording->incomplete ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static int tap_until_stopped(struct recording *recording, const char *command)
{
    struct uuid token = crypto_uuid();
    struct tap_options options = {.command = command,
                                  .llm_url = recording->llm_url,
                                  .api_key = variable_or("GATEWAY_API_KEY", token.text),
                                  .llm_key = variable_or("OPENROUTER_API_KEY", "none"),
                                  .port = (int)recording->port,
                                  .timeout_scale = recording->timeout_scale,
                                  .on_ready = on_ready,
                                  .on_broken = on_broken,
                                  .on_recorded = on_recorded,
                                  .on_trouble = on_trouble,
                                  .arg = recording};
    struct error error;
    struct tap *tap = tap_new(recording->loop, &options, recording->setup, &error);
    if (!tap)
        return fail(CLI_EXIT_UNREACHABLE, &error);
    recording->made_up_token = options.api_key == token.text ? token.text : NULL;
    loop_run(recording->loop);
    recording->made_up_token = NULL;
    struct tape tape = {0};
    tap_finish(tap, &tape);
    int status = save_scenario(recording, &tape);
    tape_release(&tape);
    return status;
}

static int record_gateway(struct recording *recording)
{
    if (recording->gateway_command)
        return tap_until_stopped(recording, recording->gateway_command);
    char *command = shell_gateway_command();
    int status = tap_until_stopped(recording, command);
    free(command);
    return status;
}

/* The command */

/* The signals stay caught until the fixture is written, so a second Ctrl-C cannot cut that short.
 */
static int record(struct recording *recording)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct signal_watch *watches[COUNT_OF(signals)];
    recording->loop = loop_new();
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watches[i] = signal_watch_new(recording->loop, signals[i], on_signal, recording->loop);
    int status = recording->llm_url ? record_gateway(recording) : relay_until_stopped(recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal_watch_free(watches[i]);
    loop_free(recording->loop);
    fixture_release(&recording->fixture);
    return status;
}

/* Finds out now, and not after an hour of traffic, that the fixture has nowhere to go. */
static bool check_destination(const char *folder, struct error *error)
{
    char *parent = file_parent(folder);
    bool ok = fixture_may_replace(folder, error) && file_make_folders(parent, error);
    if (ok && access(parent, W_OK | X_OK) != 0)
        ok = error_set(error, "%s: %s", parent, strerror(errno));
    free(parent);
    return ok;
}

/* A scenario may have been edited since it was recorded, so none is ever replaced. */
static bool check_unused(const char *folder, struct error *error)
{
    struct file_list list = {0};
    bool ok = !file_exists(folder) || file_list(folder, &list, error);
    if (ok && list.count)
        ok = error_set(error, "%s is not empty; remove it, or give another --out", folder);
    file_list_release(&list);
    return ok;
}

static int check_and_record_gateway(struct recording *recording)
{
    struct error error;
    if (recording->urls.count)
        return options_refuse(COMMAND, "give an agent's URL or --llm, not both");
    if (!proxy_check_url(recording->llm_url, &error))
        return options_refuse(COMMAND, "--llm: %s", error.message);
    if (!recording->folder)
        return options_refuse(COMMAND, "give --out, the folder for the scenario");
    if (!recording->workdir)
        recording->workdir = ".";
    recording->setup = workdir_read(recording->workdir, &error);
    if (!recording->setup || !check_unused(recording->folder, &error) ||
        !check_destination(recording->folder, &error))
        return fail(CLI_EXIT_USAGE, &error);
    return record(recording);
}

static int check_and_record(struct recording *recording)
{
    struct error error;
    if (recording->llm_url)
        return check_and_record_gateway(recording);
    if (recording->gateway_command || recording->workdir)
        return options_refuse(COMMAND, "to record a gateway, give --llm: its LLM's base URL");
    if (recording->urls.count != 1)
        return options_refuse(COMMAND, "give one URL: the agent's endpoint");
    if (!proxy_check_url(recording->urls.items[0], &error))
        return options_refuse(COMMAND, "%s", error.message);
    if (!recording->folder)
        return options_refuse(COMMAND, "give --out, the folder for the fixture");
    if (!check_destination(recording->folder, &error))
        return fail(CLI_EXIT_USAGE, &error);
    return record(recording);
}

int cli_record(int argc, char **argv)
{
    struct recording recording = {.timeout_scale = 1};
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "[URL]",
        .about =
            "Passes traffic to the agent at URL until Ctrl-C, and then writes it as a fixture,\n"
            "with credentials and payments removed. With --llm in place of URL, starts a gateway,\n"
            "records its client, LLM and agents, and writes a scenario for `assay run`.",
        .options =
            (const struct option_spec[]){
                {"out", "FOLDER", "Where the recording goes; an older fixture there is replaced",
                 .text = &recording.folder},
                {"llm", "URL", "Record a gateway, whose LLM has this base URL",
                 .text = &recording.llm_url},
                {"gateway-cmd", "CMD", "What starts that gateway (default: the reference gateway)",
                 .text = &recording.gateway_command},
                {"workdir", "FOLDER", "Where its recipes and settings are (default: here)",
                 .text = &recording.workdir},
                {"timeout-scale", "X", "Multiply the time that the gateway has to start",
                 .real = &recording.timeout_scale, .min = 0.01, .max = 1000},
                {"port", "N", "The loopback port to listen on; a free one by default",
                 .integer = &recording.port, .max = 65535},
                {"redact", "NAME", "Another header, parameter or JSON member that holds a secret",
                 .list = &recording.secret_names},
                {"note", "TEXT",
                 "A line on what was recorded: for the manifest, and the scenario's name",
                 .text = &recording.note},
                {0},
            },
        .examples =
            "assay record http://127.0.0.1:3773 --out fixtures/my-agent --port 8080\n"
            "assay record --llm http://127.0.0.1:8081/v1 --out regressions/ferry --port 3774\n",
        .operands = &recording.urls,
    };
    int status;
    if (options_parse(&line, argc, argv, &status))
        status = check_and_record(&recording);
    json_decref(recording.setup);
    free(recording.urls.items);
    free(recording.secret_names.items);
    return status;
}
