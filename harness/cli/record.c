/*
 * `assay record`: stands in front of an agent, or around a target, until it is stopped, and then
 * writes a fixture or a scenario. Nothing is announced as recorded before it is on disk.
 */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/cli/record_args.h"
#include "harness/record/fair_copy.h"
#include "harness/record/messages.h"
#include "harness/record/save.h"
#include "harness/record/steps.h"
#include "harness/record/store.h"
#include "harness/traffic/shell.h"
#include "src/base/crypto.h"
#include "src/base/timestamp.h"
#include "src/base/version.h"

#define SHOWN_LOG_BYTES 2000

/*
 * A secret may be learnt after an exchange that quotes it, so a save may have to clean all of the
 * traffic. It holds up the proxies, and is followed by a rest of this many times its length.
 */
#define REST_PER_SAVE 5
#define RETRY_MS 1000

struct recording {
    const struct record_args *args;
    const char *made_up_token; /* the gateway's, unless the user gave it one */
    struct loop *loop;
    struct redactor *redactor;
    struct proxy *proxy; /* or else, for a target: */
    struct recorder *recorder;
    struct messages *messages; /* if it is no gateway */
    bool missed_reply;         /* or the target has gone */
    bool incomplete;           /* the agent was there, but an exchange could not be kept */

    struct store store;
    size_t arrivals; /* at an agent */
    struct fair_copy clean;
    struct tape tape; /* what is being written. Its traffic is `clean`'s; an agent has no more */
    json_t *ledger;   /* of the files on disk */
    struct timer *next_save;
    uint64_t rest_until_ms;
    struct buf unannounced; /* a line for each of an agent's exchanges that is not yet on disk */
    size_t steps_announced;
    bool save_has_failed;
};

static void say(struct recording *recording, const char *lines)
{
    char *clean = redactor_clean(recording->redactor, span_of(lines));
    fprintf(stderr, RECORD_COMMAND ": %s%s", clean,
            span_ends_with(span_of(clean), "\n") ? "" : "\n");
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
    const char *url =
        recording->args->llm_url ? recording->args->llm_url : recording->args->urls.items[0];
    json_t *source =
        json_pack("{ssso}", "kind", "recorded", "url", clean_string(recording->redactor, url));
    if (!recording->args->llm_url)
        describe_agent(source, &recording->tape.traffic);
    if (recording->args->note)
        json_object_set_new(source, "note",
                            clean_string(recording->redactor, recording->args->note));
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
    if (!recording->args->llm_url)
        return fixture_write_again(traffic, folder, recording->store.latest, recording->ledger,
                                   error);
    struct save_options options = {
        folder,          recording->args->workdir, jsonx_text(traffic->source, "note"),
        traffic->source, recording->store.latest,  recording->ledger};
    return save_recording(&recording->tape, &options, error);
}

/* An agent's tape has none. */
static size_t count_steps(const struct tape *tape, void (*warn)(const char *message))
{
    struct recorded_steps steps = tape->front ? steps_find(tape, warn) : (struct recorded_steps){0};
    size_t count = steps.count;
    steps_release(&steps);
    return count;
}

static void announce(struct recording *recording, size_t steps)
{
    fputs(buf_text(&recording->unannounced), stderr);
    buf_release(&recording->unannounced);
    while (recording->steps_announced < steps)
        fprintf(stderr, "recorded %s %zu\n", steps_noun(recording->tape.front),
                ++recording->steps_announced);
}

static void keep_tape(struct recording *recording, size_t steps)
{
    struct error error;
    bool had_a_place = recording->store.latest, was_beside = !recording->store.refuge;
    bool ok = store_keep(&recording->store, &error);
    if (ok && (!had_a_place || was_beside != !recording->store.refuge))
        fprintf(stderr, "Until it ends, the recording is kept in %s.\n", recording->store.latest);
    if (ok)
        announce(recording, steps);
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
    size_t steps = count_steps(&recording->tape, NULL);
    if (steps || !recording->recorder)
        keep_tape(recording, steps);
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

static void warn(const char *message)
{
    fprintf(stderr, RECORD_COMMAND ": %s\n", message);
}

static void print_replay_command(const struct recording *recording)
{
    struct buf replay = {0};
    buf_add_text(&replay, "assay run");
    shell_add_word(&replay, recording->store.folder);
    if (recording->args->target_path) {
        shell_add_word(&replay, "--target");
        shell_add_word(&replay, recording->args->target_path);
    }
    if (recording->args->gateway_command) {
        char *command = redact_command(recording->args->gateway_command);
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
    size_t steps = count_steps(&recording->tape, warn);
    size_t count = recording->args->llm_url ? steps : recording->tape.traffic.count;
    if (!count) {
        fprintf(stderr, RECORD_COMMAND ": nothing was recorded, so %s is left as it was\n", folder);
        return recording->missed_reply ? CLI_EXIT_UNREACHABLE : CLI_EXIT_USAGE;
    }
    struct error error;
    if (!store_finish(&recording->store, &error))
        return fail(recording, CLI_EXIT_FAILED, &error);
    announce(recording, steps);

    struct buf removed = {0};
    redactor_add_summary(recording->redactor, &removed);
    fprintf(stderr, "removed: %s\nwrote %zu %s%s to %s\n",
            removed.size ? buf_text(&removed) : "nothing, since no secret was found", count,
            steps ? steps_noun(recording->tape.front) : "exchange", count == 1 ? "" : "s", folder);
    buf_release(&removed);
    if (steps)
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
    struct proxy_options options = {.url = recording->args->urls.items[0],
                                    .party = FIXTURE_AGENT,
                                    .port = (int)recording->args->port,
                                    .max_exchanges = FIXTURE_MAX_EXCHANGES,
                                    .max_total_bytes = FIXTURE_MAX_TOTAL_BYTES,
                                    .arrivals = &recording->arrivals,
                                    .detour = recording->args->keeps_addresses ? PROXY_DETOUR_NONE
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

/* A target */

static void stop_for(struct recording *recording, const char *reason)
{
    say(recording, reason);
    recording->incomplete = true;
    loop_stop(recording->loop);
}

static void on_message(void *arg, struct span text, const char *flaw)
{
    struct recording *recording = arg;
    if (flaw)
        stop_for(recording, flaw);
    else if (text.size)
        recorder_send(recording->recorder, text);
    else
        loop_stop(recording->loop);
}

static void on_broken(void *arg, const char *reason)
{
    struct recording *recording = arg;
    recording->missed_reply = true;
    stop_for(recording, reason);
}

/* A later message would rest on one that is not recorded, so a flaw ends the recording. */
static void on_reply(void *arg, const struct sender_reply *reply)
{
    struct recording *recording = arg;
    char *answer = redactor_clean(recording->redactor, reply->answer);
    printf("%s\n", answer);
    fflush(stdout);
    free(answer);

    struct buf trouble = {0};
    if (reply->flaw || reply->setback) {
        char *log = redactor_clean(recording->redactor, span_trim(reply->log));
        size_t size = strlen(log);
        buf_printf(&trouble, "%s%s%s%s", reply->flaw ? "this message is not recorded: " : "",
                   reply->flaw ? reply->flaw : reply->setback, size ? "\nits output ends:\n" : "",
                   log + (size > SHOWN_LOG_BYTES ? size - SHOWN_LOG_BYTES : 0));
        free(log);
    }
    if (reply->flaw) {
        on_broken(recording, buf_text(&trouble));
    } else {
        if (reply->setback)
            say(recording, buf_text(&trouble));
        save_soon(recording);
        messages_ask(recording->messages);
    }
    buf_release(&trouble);
}

static void begin_sending(struct recording *recording)
{
    const struct record_args *args = recording->args;
    if (!args->messages.count && isatty(STDIN_FILENO))
        fprintf(stderr, "Type a message on each line. Ctrl-D writes %s.\n", args->folder);
    recording->messages =
        messages_new(recording->loop, &args->messages, STDIN_FILENO, on_message, recording);
    messages_ask(recording->messages);
}

static void name_mocks(const struct record_args *args, const char *group)
{
    const struct yamlx *mocks = args->file ? yamlx_get(args->file->root, group) : NULL;
    for (size_t i = 0; mocks && i < mocks->count; i++) {
        const char *name = mocks->items[i]->key->text;
        if (!json_object_get(args->live_peers, name))
            fprintf(stderr, "%s is the mock of %s; --peer %s=URL records a live one.\n", name,
                    args->file->path, name);
    }
}

static void on_ready(void *arg, const char *url)
{
    struct recording *recording = arg;
    name_mocks(recording->args, "agents");
    name_mocks(recording->args, "services");
    if (!url) {
        begin_sending(recording);
        return;
    }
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

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

static struct target_launch describe_launch(const struct recording *recording,
                                            const char *reference)
{
    const struct record_args *args = recording->args;
    struct target_launch launch = {.loop = recording->loop,
                                   .front = &plan_front,
                                   .command =
                                       args->gateway_command ? args->gateway_command : reference};
    if (args->file)
        launch = target_file_launch(args->file, recording->loop);
    launch.timeout_scale = args->timeout_scale;
    launch.passes_keys = args->file != NULL;
    return launch;
}

static int record_target(struct recording *recording)
{
    const struct record_args *args = recording->args;
    char *reference = bundle_gateway_command();
    struct uuid token = crypto_uuid();
    struct recorder_options options = {.launch = describe_launch(recording, reference),
                                       .llm_url = args->llm_url,
                                       .live_peers = args->live_peers,
                                       .port = (int)args->port,
                                       .redactor = recording->redactor,
                                       .keeps_addresses = args->keeps_addresses,
                                       .on_ready = on_ready,
                                       .on_broken = on_broken,
                                       .on_passed = on_passed,
                                       .on_answered = save_soon,
                                       .on_reply = on_reply,
                                       .on_trouble = on_trouble,
                                       .arg = recording};
    if (!options.launch.front->account) {
        options.launch.api_key = variable_or("GATEWAY_API_KEY", token.text);
        options.launch.llm_key = variable_or("OPENROUTER_API_KEY", "none");
    }
    struct error error;
    recording->recorder = recorder_new(&options, args->setup, &error);
    if (recording->recorder) {
        recording->made_up_token = options.launch.api_key == token.text ? token.text : NULL;
        loop_run(recording->loop);
        recording->made_up_token = NULL;
        messages_free(recording->messages);
        recorder_finish(recording->recorder, &recording->tape);
    }
    free(reference);
    return recording->recorder ? finish(recording) : fail(recording, CLI_EXIT_UNREACHABLE, &error);
}

/* The command */

static void prepare_redactor(const struct recording *recording)
{
    struct redactor *redactor = recording->redactor;
    for (size_t i = 0; i < recording->args->secret_names.count; i++)
        redactor_add_name(redactor, recording->args->secret_names.items[i]);
    for (size_t i = 0; i < recording->args->kept_headers.count; i++)
        redactor_keep_header(redactor, recording->args->kept_headers.items[i]);
    json_t *files = json_object_get(recording->args->setup, "files");
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
        redactor_add_ordinary_text(redactor, jsonx_span(json_object_iter_value(at)));
    redactor_learn_command(redactor, recording->args->gateway_command);
    if (recording->args->file)
        redactor_learn_command(redactor, yamlx_text(recording->args->file->settings, "start"));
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
    if (!store_check(&recording->store, &error))
        return fail(recording, CLI_EXIT_USAGE, &error);
    prepare_redactor(recording);

    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct signal_watch *watches[COUNT_OF(signals)];
    recording->loop = loop_new();
    recording->next_save = timer_new(recording->loop, save, recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watches[i] = signal_watch_new(recording->loop, signals[i], on_signal, recording->loop);
    int status =
        recording->args->llm_url ? record_target(recording) : relay_until_stopped(recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal_watch_free(watches[i]);
    timer_free(recording->next_save);
    loop_free(recording->loop);
    return status;
}

int cli_record(int argc, char **argv)
{
    struct record_args args;
    struct recording recording = {
        .args = &args, .redactor = redactor_new(), .ledger = json_object()};
    int status;
    if (record_args_read(&args, argc, argv, &status)) {
        recording.store = (struct store){args.folder, args.replaces,
                                         args.llm_url ? save_may_replace : fixture_may_replace,
                                         write_tape, &recording};
        status = record(&recording);
    }
    clear_tape(&recording.tape);
    fair_copy_release(&recording.clean);
    json_decref(recording.ledger);
    store_release(&recording.store);
    buf_release(&recording.unannounced);
    redactor_free(recording.redactor);
    record_args_release(&args);
    return status;
}
