/*
 * `assay record`: stands in front of an agent, or around a target, until it is stopped, and then
 * writes a fixture or a scenario.
 */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/cli/record/rehearsal.h"
#include "harness/cli/record/writer.h"
#include "harness/profile/profile.h"
#include "harness/record/messages.h"
#include "harness/target/environment.h"
#include "src/base/crypto.h"

#define SHOWN_LOG_BYTES 2000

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
    bool is_ending;

    size_t arrivals; /* at an agent */
    struct record_writer writer;
};

static int fail(struct recording *recording, int status, const struct error *error)
{
    record_say(recording->redactor, error->message);
    return status;
}

static void on_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    struct recording *recording = arg;
    record_say(recording->redactor, message);
    recording->missed_reply |= trouble == PROXY_NO_REPLY;
    recording->incomplete |= trouble != PROXY_NO_REPLY && trouble != PROXY_REFUSED;
    if (trouble == PROXY_FULL)
        loop_stop(recording->loop);
}

static void lend(void *arg, struct tape *tape)
{
    const struct recording *recording = arg;
    if (recording->recorder)
        recorder_lend(recording->recorder, tape);
    else
        proxy_lend(recording->proxy, false, &tape->traffic);
}

static void save_soon(void *arg)
{
    struct recording *recording = arg;
    record_writer_save_soon(&recording->writer);
}

static int finish(struct recording *recording, struct tape tape)
{
    enum record_ending ending = record_writer_finish(&recording->writer, tape);
    if (ending == RECORD_EMPTY)
        return recording->missed_reply ? CLI_EXIT_UNREACHABLE : CLI_EXIT_USAGE;
    return ending == RECORD_UNWRITABLE || recording->incomplete ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

/* An agent */

static void on_recorded(void *arg, const char *summary)
{
    struct recording *recording = arg;
    buf_printf(&recording->writer.unannounced, "recorded %s\n", summary);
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
    fprintf(stderr, "Point your client at that address instead of the agent's. Ctrl-C writes %s.\n",
            recording->args->folder);
    loop_run(recording->loop);
    struct tape tape = {0};
    proxy_finish(recording->proxy, &tape.traffic);
    return finish(recording, tape);
}

/* A target */

static void stop_for(struct recording *recording, const char *reason)
{
    record_say(recording->redactor, reason);
    recording->incomplete = true;
    loop_stop(recording->loop);
}

static void stop(void *arg)
{
    const struct recording *recording = arg;
    loop_stop(recording->loop);
}

static uint64_t listen_ms(const struct record_args *args)
{
    return (uint64_t)(args->listen_s * 1000);
}

/* A replay fails on what the target sends after its last reply, unless the recording has it. */
static void end(void *arg)
{
    struct recording *recording = arg;
    bool listens = recording->recorder && listen_ms(recording->args) && !recording->is_ending;
    recording->is_ending = true;
    if (!listens)
        stop(recording);
    else if (recorder_await_quiet(recording->recorder, listen_ms(recording->args), stop))
        fprintf(stderr, "Listening for late traffic; Ctrl-C ends that.\n");
}

static void ask_for_message(void *arg)
{
    struct recording *recording = arg;
    save_soon(recording);
    messages_ask(recording->messages);
}

static void on_message(void *arg, struct span text, const char *flaw)
{
    struct recording *recording = arg;
    if (recording->is_ending)
        return;
    if (flaw)
        stop_for(recording, flaw);
    else if (text.size)
        recorder_send(recording->recorder, text);
    else
        end(recording);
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
            record_say(recording->redactor, buf_text(&trouble));
        save_soon(recording);
        if (!recording->is_ending)
            recorder_await_quiet(recording->recorder, PROFILE_DEFAULT_QUIET_MS, ask_for_message);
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
            fprintf(stderr,
                    "%s is played by its mock in %s. To record the real one, give --peer %s=URL.\n",
                    name, args->file->path, name);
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
    fprintf(stderr, "Post plans to that address, with the token %s. Ctrl-C writes %s.\n",
            recording->made_up_token ? recording->made_up_token : "in GATEWAY_API_KEY",
            recording->args->folder);
}

static void on_passed(void *arg, const char *summary)
{
    (void)arg;
    fprintf(stderr, "forwarded %s\n", summary);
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
                                       .late_ms = listen_ms(args),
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
    struct tape tape = {0};
    recording->recorder = recorder_new(&options, args->setup, &error);
    if (recording->recorder) {
        recording->made_up_token = options.launch.api_key == token.text ? token.text : NULL;
        loop_run(recording->loop);
        recording->made_up_token = NULL;
        messages_free(recording->messages);
        recorder_finish(recording->recorder, &tape);
    }
    free(reference);
    return recording->recorder ? finish(recording, tape)
                               : fail(recording, CLI_EXIT_UNREACHABLE, &error);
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
    environment_teach(redactor, recording->args->file);
}

/* The signals stay caught until all is written, so a second Ctrl-C cannot cut that short. */
static int record(struct recording *recording)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct signal_watch *watches[COUNT_OF(signals)];
    prepare_redactor(recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watches[i] = signal_watch_new(recording->loop, signals[i], end, recording);
    int status =
        recording->args->llm_url ? record_target(recording) : relay_until_stopped(recording);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal_watch_free(watches[i]);
    return status;
}

int cli_record(int argc, char **argv)
{
    struct record_args args;
    int status;
    if (record_args_read(&args, argc, argv, &status)) {
        struct recording recording = {
            .args = &args, .loop = loop_new(), .redactor = redactor_new()};
        recording.writer =
            (struct record_writer){&args, recording.redactor, recording.loop, lend, &recording};
        struct error error;
        status = record_writer_init(&recording.writer, &error)
                     ? record(&recording)
                     : fail(&recording, CLI_EXIT_USAGE, &error);
        record_writer_release(&recording.writer);
        redactor_free(recording.redactor);
        loop_free(recording.loop);
        if (status == CLI_EXIT_OK && args.llm_url && !args.skips_replay)
            status = record_rehearse(&args);
    }
    record_args_release(&args);
    return status;
}
