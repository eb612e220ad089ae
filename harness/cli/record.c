/*
 * `assay record`: stands in front of an agent, or around a gateway, until it is stopped, and then
 * writes a fixture or a scenario. Nothing is announced as recorded before it is on disk.
 */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/record/fair_copy.h"
#include "harness/record/save.h"
#include "harness/record/store.h"
#include "harness/snapshot/workdir.h"
#include "harness/traffic/shell.h"
#include "src/base/crypto.h"
#include "src/base/options.h"
#include "src/base/timestamp.h"
#include "src/base/version.h"

#define COMMAND "assay record"

/*
 * A secret may be learnt after an exchange that quotes it, so a save may have to clean all of the
 * traffic. It holds up the proxies, and is followed by a rest of this many times its length.
 */
#define REST_PER_SAVE 5
#define RETRY_MS 1000

struct recording {
    struct arguments urls, secret_names, kept_headers;
    const char *note;
    int64_t port;
    bool keeps_addresses;
    const char *llm_url, *gateway_command, *workdir; /* for a gateway */
    double timeout_scale;

    json_t *setup;
    const char *made_up_token; /* the gateway's, unless the user gave it one */
    struct loop *loop;
    struct redactor *redactor;
    struct proxy *proxy; /* or else, for a gateway: */
    struct recorder *recorder;
    bool missed_reply; /* or the gateway has gone */
    bool incomplete;   /* the agent was there, but an exchange could not be kept */

    struct store store;
    size_t arrivals; /* at an agent */
    struct fair_copy clean;
    struct tape tape; /* what is being written. Its traffic is `clean`'s; an agent has no more */
    json_t *ledger;   /* of the files on disk */
    struct timer *next_save;
    uint64_t rest_until_ms;
    struct buf unannounced; /* a line for each of an agent's exchanges that is not yet on disk */
    size_t plans_announced;
    bool save_has_failed;
};

static void say(struct recording *recording, const char *lines)
{
    char *clean = redactor_clean(recording->redactor, span_of(lines));
    fprintf(stderr, COMMAND ": %s%s", clean, span_ends_with(span_of(clean), "\n") ? "" : "\n");
    free(clean);
}

static int fail(struct recording *recording, int status, const struct error *error)
{
    say(recording, error->message);
    return status;
}

static void on_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    struct recording *recording = arg;
    say(recording, message);
    recording->missed_reply |= trouble == PROXY_NO_REPLY;
    recording->incomplete |= trouble != PROXY_NO_REPLY && trouble != PROXY_REFUSED;
    if (trouble == PROXY_FULL)
        loop_stop(recording->loop);
}

/* Writing */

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

static json_t *clean_string(struct redactor *redactor, const char *text)
{
    char *clean = redactor_clean(redactor, span_of(text));
    json_t *string = jsonx_string(span_of(clean));
    free(clean);
    return string;
}

static json_t *describe_source(const struct recording *recording)
{
    const char *url = recording->llm_url ? recording->llm_url : recording->urls.items[0];
    json_t *source =
        json_pack("{ssso}", "kind", "recorded", "url", clean_string(recording->redactor, url));
    if (!recording->llm_url)
        describe_agent(source, &recording->tape.traffic);
    if (recording->note)
        json_object_set_new(source, "note", clean_string(recording->redactor, recording->note));
    json_object_set_new(source, "time", json_string(timestamp_from_ms(timestamp_now_ms()).text));
    json_object_set_new(source, "recorder", json_string("assay " ASSAY_VERSION));
    return source;
}

/* Puts the clean traffic on the tape. What was there is the caller's to free. */
static void clean_tape(struct recording *recording)
{
    fair_copy_update(&recording->clean, recording->redactor, &recording->tape.traffic);
    recording->tape.traffic = recording->clean.traffic;
    recording->tape.traffic.source = describe_source(recording);
}

static void clear_tape(struct tape *tape)
{
    tape->traffic = (struct fixture){.source = tape->traffic.source};
    tape_release(tape);
    *tape = (struct tape){0};
}

static bool write_tape(void *arg, const char *folder, struct error *error)
{
    const struct recording *recording = arg;
    const struct fixture *traffic = &recording->tape.traffic;
    if (!recording->llm_url)
        return fixture_write_again(traffic, folder, recording->store.latest, recording->ledger,
                                   error);
    struct save_options options = {
        folder,          recording->workdir,      jsonx_text(traffic->source, "note"),
        traffic->source, recording->store.latest, recording->ledger};
    return save_recording(&recording->tape, &options, error);
}

static void announce(struct recording *recording, size_t plans)
{
    fputs(buf_text(&recording->unannounced), stderr);
    buf_release(&recording->unannounced);
    while (recording->plans_announced < plans)
        fprintf(stderr, "recorded plan %zu\n", ++recording->plans_announced);
}

static void keep_tape(struct recording *recording, size_t plans)
{
    struct error error;
    bool had_a_place = recording->store.latest, was_beside = !recording->store.refuge;
    bool ok = store_keep(&recording->store, &error);
    if (ok && (!had_a_place || was_beside != !recording->store.refuge))
        fprintf(stderr, "Until it ends, the recording is kept in %s.\n", recording->store.latest);
    if (ok)
        announce(recording, plans);
    else
        timer_start(recording->next_save, RETRY_MS);
    if (!ok && !recording->save_has_failed) {
        error_prefix(&error, "the latest traffic is only in memory");
        say(recording, error.message);
    }
    recording->save_has_failed = !ok;
}

static void save(void *arg)
{
    struct recording *recording = arg;
    int64_t began_ms = timestamp_now_ms();
    if (recording->recorder)
        recorder_lend(recording->recorder, &recording->tape);
    else
        proxy_lend(recording->proxy, false, &recording->tape.traffic);
    struct fixture lent = recording->tape.traffic;
    clean_tape(recording);
    free(lent.exchanges);
    size_t plans = recording->recorder ? save_count_plans(&recording->tape, NULL) : 0;
    if (plans || !recording->recorder)
        keep_tape(recording, plans);
    clear_tape(&recording->tape);

    int64_t took_ms = timestamp_now_ms() - began_ms;
    recording->rest_until_ms =
        loop_now_ms(recording->loop) + (took_ms > 0 ? (uint64_t)took_ms * REST_PER_SAVE : 0);
}

static void save_soon(void *arg)
{
    struct recording *recording = arg;
    uint64_t now_ms = loop_now_ms(recording->loop);
    timer_start(recording->next_save,
                recording->rest_until_ms > now_ms ? recording->rest_until_ms - now_ms : 0);
}

static void warn_of_plans(const char *message)
{
    fprintf(stderr, COMMAND ": %s\n", message);
}

static void print_replay_command(const struct recording *recording)
{
    struct buf replay = {0};
    buf_add_text(&replay, "assay run");
    shell_add_word(&replay, recording->store.folder);
    if (recording->gateway_command) {
        char *command = redact_command(recording->gateway_command);
        shell_add_word(&replay, "--gateway-cmd");
        shell_add_word(&replay, command);
        free(command);
    }
    fprintf(stderr, "replay: %s\n", buf_text(&replay));
    buf_release(&replay);
}

static int finish(struct recording *recording)
{
    const char *folder = recording->store.folder;
    struct fixture raw = recording->tape.traffic;
    clean_tape(recording);
    fixture_release(&raw);
    size_t plans = recording->llm_url ? save_count_plans(&recording->tape, warn_of_plans) : 0;
    size_t count = recording->llm_url ? plans : recording->tape.traffic.count;
    if (!count) {
        fprintf(stderr, COMMAND ": nothing was recorded, so %s is left as it was\n", folder);
        return recording->missed_reply ? CLI_EXIT_UNREACHABLE : CLI_EXIT_USAGE;
    }
    struct error error;
    if (!store_finish(&recording->store, &error))
        return fail(recording, CLI_EXIT_FAILED, &error);
    announce(recording, plans);

    struct buf removed = {0};
    redactor_add_summary(recording->redactor, &removed);
    fprintf(stderr, "removed: %s\nwrote %zu %s%s to %s\n",
            removed.size ? buf_text(&removed) : "nothing, since no secret was found", count,
            plans ? "plan" : "exchange", count == 1 ? "" : "s", folder);
    buf_release(&removed);
    if (plans)
        print_replay_command(recording);
    return recording->incomplete ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

/* An agent */

static void on_recorded(void *arg, const char *summary)
{
    struct recording *recording = arg;
    buf_printf(&recording->unannounced, "recorded %s\n", summary);
    save_soon(recording);
}

static int relay_until_stopped(struct recording *recording)
{
    struct proxy_options options = {.url = recording->urls.items[0],
                                    .party = FIXTURE_AGENT,
                                    .port = (int)recording->port,
                                    .max_exchanges = FIXTURE_MAX_EXCHANGES,
                                    .max_total_bytes = FIXTURE_MAX_TOTAL_BYTES,
                                    .arrivals = &recording->arrivals,
                                    .detour = recording->keeps_addresses ? PROXY_DETOUR_NONE
                                                                         : PROXY_DETOUR_ALL,
                                    .redactor = recording->redactor,
                                    .on_recorded = on_recorded,
                                    .on_trouble = on_trouble,
                                    .arg = recording};
    struct error error;
    recording->proxy = proxy_new(recording->loop, &options, &error);
    if (!recording->proxy)
        return fail(recording, CLI_EXIT_UNREACHABLE, &error);
    printf("%s\n", proxy_url(recording->proxy));
    fflush(stdout);
    fprintf(stderr, "Send the agent's traffic there. Ctrl-C writes %s.\n", recording->store.folder);
    loop_run(recording->loop);
    proxy_finish(recording->proxy, &recording->tape.traffic);
    return finish(recording);
}

/* A gateway */

static void on_ready(void *arg, const char *url)
{
    const struct recording *recording = arg;
    printf("%s\n", url);
    fflush(stdout);
    fprintf(stderr, "Send plans there, with the token %s. Ctrl-C writes %s.\n",
            recording->made_up_token ? recording->made_up_token : "in GATEWAY_API_KEY",
            recording->store.folder);
}

static void on_passed(void *arg, const char *summary)
{
    (void)arg;
    fprintf(stderr, "passed %s\n", summary);
}

static void on_broken(void *arg, const char *reason)
{
    struct recording *recording = arg;
    say(recording, reason);
    recording->missed_reply = recording->incomplete = true;
    loop_stop(recording->loop);
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static int recorder_until_stopped(struct recording *recording, const char *command)
{
    struct uuid token = crypto_uuid();
    struct recorder_options options = {.command = command,
                                       .llm_url = recording->llm_url,
                                       .api_key = variable_or("GATEWAY_API_KEY", token.text),
                                       .llm_key = variable_or("OPENROUTER_API_KEY", "none"),
                                       .port = (int)recording->port,
                                       .timeout_scale = recording->timeout_scale,
                                       .redactor = recording->redactor,
                                       .keeps_addresses = recording->keeps_addresses,
                                       .on_ready = on_ready,
                                       .on_broken = on_broken,
                                       .on_passed = on_passed,
                                       .on_answered = save_soon,
                                       .on_trouble = on_trouble,
                                       .arg = recording};
    struct error error;
    recording->recorder = recorder_new(recording->loop, &options, recording->setup, &error);
    if (!recording->recorder)
        return fail(recording, CLI_EXIT_UNREACHABLE, &error);
    recording->made_up_token = options.api_key == token.text ? token.text : NULL;
    loop_run(recording->loop);
    recording->made_up_token = NULL;
    recorder_finish(recording->recorder, &recording->tape);
    return finish(recording);
}

static int record_gateway(struct recording *recording)
{
    if (recording->gateway_command)
        return recorder_until_stopped(recording, recording->gateway_command);
    char *command = bundle_gateway_command();
    int status = recorder_until_stopped(recording, command);
    free(command);
    return status;
}

/* The command */

static void prepare_redactor(const struct recording *recording)
{
    struct redactor *redactor = recording->redactor;
    for (size_t i = 0; i < recording->secret_names.count; i++)
        redactor_add_name(redactor, recording->secret_names.items[i]);
    for (size_t i = 0; i < recording->kept_headers.count; i++)
        redactor_keep_header(redactor, recording->kept_headers.items[i]);
    json_t *files = json_object_get(recording->setup, "files");
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        redactor_add_ordinary_text(redactor, jsonx_span(json_object_iter_value(at)));
    redactor_learn_command(redactor, recording->gateway_command);
    redactor_learn_environment(redactor, environ);
}

static void on_signal(void *arg)
{
    loop_stop(arg);
}

/* The signals stay caught until all is written, so a second Ctrl-C cannot cut that short. */
static int record(struct recording *recording)
{
    struct error error;
    recording->store.may_replace = recording->llm_url ? save_may_replace : fixture_may_replace;
    if (!store_check(&recording->store, &error))
        return fail(recording, CLI_EXIT_USAGE, &error);
    prepare_redactor(recording);

    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct signal_watch *watches[COUNT_OF(signals)];
    recording->loop = loop_new();
    recording->next_save = timer_new(recording->loop, save, recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watches[i] = signal_watch_new(recording->loop, signals[i], on_signal, recording->loop);
    int status = recording->llm_url ? record_gateway(recording) : relay_until_stopped(recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal_watch_free(watches[i]);
    timer_free(recording->next_save);
    loop_free(recording->loop);
    return status;
}

static int check_and_record_gateway(struct recording *recording)
{
    struct error error;
    if (recording->urls.count)
        return options_refuse(COMMAND, "give an agent's URL or --llm, not both");
    if (!proxy_check_url(recording->llm_url, &error))
        return options_refuse(COMMAND, "--llm: %s", error.message);
    if (!recording->store.folder)
        return options_refuse(COMMAND, "give --out, the folder for the scenario");
    if (!recording->workdir)
        recording->workdir = ".";
    recording->setup = workdir_read(recording->workdir, &error);
    return recording->setup ? record(recording) : fail(recording, CLI_EXIT_USAGE, &error);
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
    if (!recording->store.folder)
        return options_refuse(COMMAND, "give --out, the folder for the fixture");
    return record(recording);
}

int cli_record(int argc, char **argv)
{
    struct recording recording = {.timeout_scale = 1,
                                  .redactor = redactor_new(),
                                  .ledger = json_object(),
                                  .store = {.write = write_tape, .arg = &recording}};
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "[URL]",
        .about =
            "Passes traffic to the agent at URL until Ctrl-C, and then writes it as a fixture,\n"
            "with credentials and payments removed. With --llm in place of URL, starts a gateway,\n"
            "records its client, LLM and agents, and writes a scenario for `assay run`.",
        .options =
            (const struct option_spec[]){
                {"out", "FOLDER", "Where the recording goes", .text = &recording.store.folder},
                {"replace", NULL, "Replace an earlier recording that is there",
                 .flag = &recording.store.replaces},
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
                {"keep-header", "NAME", "A header that holds none, and keeps its value",
                 .list = &recording.kept_headers},
                {"no-live-origin", NULL,
                 "Pass on an agent's own address, which leads around the recorder",
                 .flag = &recording.keeps_addresses},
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
    clear_tape(&recording.tape);
    fair_copy_release(&recording.clean);
    json_decref(recording.ledger);
    store_release(&recording.store);
    buf_release(&recording.unannounced);
    redactor_free(recording.redactor);
    free(recording.kept_headers.items);
    free(recording.urls.items);
    free(recording.secret_names.items);
    return status;
}
