/* `assay check-client`: from arguments to an examination, and from that to reports and an exit
 * code. */
#include "harness/cli/cli.h"

#include <errno.h>
#include <stdio.h>

#include "harness/cli/bundle.h"
#include "harness/cli/check/client_baseline.h"
#include "harness/cli/reporting.h"
#include "harness/cli/selection.h"
#include "harness/client/examine.h"
#include "harness/report/console.h"
#include "harness/report/digest.h"
#include "harness/report/terminal.h"
#include "harness/traffic/shell.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define JOBS_PER_CORE 3 /* a client starts, and then mostly waits */

struct args {
    struct arguments commands, only, folders, reports, failure_texts;
    const char *target_path, *dialect, *binding;
    const char *profile_path, *baseline_path, *results_folder;
    int64_t jobs;
    double timeout_scale;
    bool is_strict, lists, quiet, verbose;
};

struct command_state {
    const struct args *args;
    struct suite cases;
    struct client_interface interfaces[CLIENT_MAX_INTERFACES];
    size_t interface_count;
    struct target_file *file;
    struct client client;
    struct profile *profile;
    struct report report;
};

/* Arguments */

static const char *driver_of(const struct args *args)
{
    return args->commands.count ? args->commands.items[0] : NULL;
}

static bool read_args(struct args *args, int argc, char **argv, bool *helped, struct error *error)
{
    *args = (struct args){.results_folder = "build/results", .timeout_scale = 1};
    const struct option_spec options[] = {
        {"target", "FILE", "With no COMMAND: read this file instead of ./assay.yaml",
         .text = &args->target_path},
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &args->only},
        {"dialect", "1.0|0.3", "Test only this version of A2A", .text = &args->dialect,
         .by_default = "both"},
        {"binding", "jsonrpc|rest|grpc", "Test only this binding", .text = &args->binding,
         .by_default = "all"},
        {"cases", "PATH", "Also run your own cases from this file or folder",
         .list = &args->folders},
        {"failure-text", "TEXT",
         "With no COMMAND: text by which your program tells its LLM that a call to the agent "
         "failed. Give it if Assay warns that it cannot tell",
         .list = &args->failure_texts},
        {"list", NULL, "Print each case's id, level, basis and name, and run nothing",
         .flag = &args->lists},
        {"strict", NULL, "Treat warnings as failures", .flag = &args->is_strict},
        {"profile", "FILE",
         "Accept the known failures in this baseline. Use the --dialect and --binding that it was "
         "written with",
         .text = &args->profile_path},
        {"write-baseline", "FILE",
         "Create or update a baseline that lists this run's failures as known failures",
         .text = &args->baseline_path},
        {"jobs", "N", "Run N cases at once", .integer = &args->jobs, .min = 1, .max = RUN_MAX_JOBS,
         .by_default = "one or more per core, by the kind of client"},
        {"timeout-scale", "X", "Multiply every timeout by X. COMMAND has 15 seconds for a case",
         .real = &args->timeout_scale, .min = 0.01, .max = 1000, .by_default = "1"},
        {"results", "DIR", "Save each failure's traffic in this folder",
         .text = &args->results_folder, .by_default = "build/results"},
        {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &args->reports},
        {"quiet", NULL, "Print only failures, warnings and the summary", .flag = &args->quiet},
        {"verbose", NULL, "Print a line for every case", .flag = &args->verbose},
        {0},
    };
    const struct command_line line = {
        .name = CLIENT_COMMAND,
        .synopsis = "[COMMAND]",
        .about = "Checks an A2A client against the specification. COMMAND is a small program that "
                 "uses your client; quote it as one argument. Assay runs it once for each test "
                 "case, with the URL of a mock agent as its last argument. It must print the "
                 "agent's answer, and exit with 0 only if the task succeeded. With no COMMAND, "
                 "Assay checks how the program in assay.yaml calls its agent.",
        .options = options,
        .notes =
            (const struct note[]){
                {"Environment of the command", "A2A_TEXT", "The message to send"},
                {NULL, "A2A_REPLY", "The reply to send if the agent asks for input"},
                {NULL, "A2A_TOKEN", "The bearer token to use, if this is set"},
                {"Exit status", "0", "Nothing failed"},
                {NULL, "1",
                 "A case failed, a known failure now passes, or a "
                 "case in the baseline is now skipped"},
                {NULL, "2", "Bad usage, or every selected case was skipped"},
                {NULL, "3", "The client never called the agent, or the target did not start"},
                {NULL, "128+N", "Signal N stopped the run"},
                {"Manual", NULL,
                 "docs/guides/check-a-client.md. Beside `docs`, the folder ci/peers has a COMMAND "
                 "to copy for Python, JavaScript and Go."},
                {0},
            },
        .examples = "assay check-client 'python client.py'\n"
                    "assay check-client 'node client.js' --only client/stream --binding jsonrpc\n"
                    "assay check-client --write-baseline client-baseline.yaml\n",
        .operands = &args->commands,
    };
    if (!options_read(&line, argc, argv, helped, error) || *helped)
        return false;
    for (const struct option_spec *option = options; option->name; option++)
        if (option->text && *option->text && !span_trim(span_of(*option->text)).size)
            return error_set(error, "--%s is empty", option->name);
    if (args->commands.count > 1)
        return error_set(error,
                         "COMMAND is one argument; put it in quotes, as in 'python client.py'");
    if (driver_of(args) && args->target_path)
        return error_set(error, "give a COMMAND or --target, not both");
    struct span command = span_trim(span_of(driver_of(args)));
    if (driver_of(args) && (!command.size || !utf8_is_valid(command)))
        return error_set(error, "COMMAND must be a shell command, in UTF-8");
    return driver_of(args) || args->lists || selection_find_target(args->target_path) ||
           error_set(error, "give the client's COMMAND, as in `assay check-client 'python "
                            "client.py'`, or describe your program in assay.yaml");
}

static char *new_rerun(const void *arg, const char *id, const struct client_interface *interface)
{
    const struct args *args = arg;
    struct buf command = {0};
    char *driver = redact_command(driver_of(args));
    const char *const words[][2] = {
        {program_invocation_name, "check-client"},
        {"--target", args->target_path},
        {"--only", id},
        {"--dialect", interface->dialect->name},
        {"--binding", interface->binding->name},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!words[i][1])
            continue;
        shell_add_word(&command, words[i][0]);
        shell_add_word(&command, words[i][1]);
    }
    for (size_t i = 0; i < args->folders.count; i++) {
        shell_add_word(&command, "--cases");
        shell_add_word(&command, args->folders.items[i]);
    }
    for (size_t i = 0; i < args->failure_texts.count; i++) {
        shell_add_word(&command, "--failure-text");
        shell_add_word(&command, args->failure_texts.items[i]);
    }
    if (args->timeout_scale != 1)
        buf_printf(&command, " --timeout-scale %g", args->timeout_scale);
    if (args->is_strict)
        shell_add_word(&command, "--strict");
    if (driver)
        shell_add_word(&command, driver);
    free(driver);
    return buf_take(&command);
}

/* Loading */

static char *bundled_cases(void)
{
    char *scenarios = bundle_scenarios(), *folder = file_join(scenarios, "client");
    free(scenarios);
    return folder;
}

static bool load_cases(struct command_state *state, struct error *error)
{
    const struct args *args = state->args;
    struct suite *cases = &state->cases;
    char *folder = bundled_cases();
    bool ok = bundle_has(folder, error) && suite_find(cases, folder, error);
    free(folder);
    for (size_t i = 0; ok && i < args->folders.count; i++)
        ok = suite_find(cases, args->folders.items[i], error);
    if (!ok || !suite_load(cases, &(struct scenario_checks){0}, NULL, 0, error) ||
        !selection_refuse_mistakes(cases, error))
        return false;
    if (!json_object_get(cases->files, EXAMINE_FIRST_CASE))
        return error_set(error, "the case " EXAMINE_FIRST_CASE " is missing; install Assay again");
    for (size_t i = 0; ok && i < args->only.count; i++)
        ok = suite_check_pattern(cases, args->only.items[i], error);
    return ok;
}

static bool load_client(struct command_state *state, struct error *error)
{
    const struct args *args = state->args;
    state->interface_count = client_interfaces(state->interfaces, args->dialect, args->binding);
    if (!state->interface_count)
        return error_set(
            error,
            "--dialect must be 1.0 or 0.3, and --binding must be jsonrpc, rest or (with 1.0) grpc");
    if (driver_of(args)) {
        char *command = span_copy(span_trim(span_of(driver_of(args))));
        state->file = target_file_of_command(command, error);
        free(command);
    } else {
        state->file = target_file_load(target_file_find(args->target_path), error);
    }
    return state->file && client_init(&state->client, state->file, error);
}

static bool load_profile(struct command_state *state, struct error *error)
{
    const struct args *args = state->args;
    const char *path = args->baseline_path && file_exists(args->baseline_path) ? args->baseline_path
                                                                               : args->profile_path;
    state->profile = path ? profile_load(path, error) : profile_new_empty();
    return state->profile != NULL;
}

static void print_cases(const struct command_state *state)
{
    const struct arguments *only = &state->args->only;
    for (size_t i = 0; i < state->cases.count; i++) {
        const struct scenario *a_case = state->cases.scenarios[i];
        const struct yamlx *basis = yamlx_get(a_case->root, "basis");
        bool is_selected = only->count == 0;
        for (size_t p = 0; p < only->count; p++)
            is_selected |= suite_selects(only->items[p], a_case);
        if (is_selected)
            printf("%s\t%s\t%s\t%s\n", a_case->id,
                   yamlx_text(yamlx_get(a_case->root, "client"), "level"),
                   basis->count ? basis->items[0]->text : basis->text, scenario_name(a_case));
    }
}

/* Judging */

/* The worst comes last, where the eye is when the command ends. */
static void print_results(const struct command_state *state)
{
    const struct args *args = state->args;
    const struct report *report = &state->report;
    for (size_t i = 0; !args->quiet && i < report->count; i++) {
        const struct result *result = report->results[i];
        bool is_of_interest = !result->path || args->only.count > 0;
        if (args->verbose || result->status == RESULT_KNOWN_FAILURE ||
            (is_of_interest && result->status == RESULT_PASSED))
            console_print_headline(result);
    }
    struct buf text = {0};
    if (!args->quiet && !args->verbose)
        digest_add_skips(&text, report);
    fputs(buf_text(&text), stdout);
    buf_release(&text);
    console_print_warnings(report);
    console_print_failures(report);
}

static bool has_judged_selection(const struct command_state *state)
{
    const struct arguments *only = &state->args->only;
    for (size_t i = 0; i < state->cases.count; i++) {
        const struct result *result = report_find(&state->report, state->cases.scenarios[i]->id);
        for (size_t p = 0; result && result->status != RESULT_SKIPPED && p < only->count; p++)
            if (suite_selects(only->items[p], state->cases.scenarios[i]))
                return true;
    }
    return only->count == 0;
}

static void conclude(struct command_state *state, const struct examine_end *end)
{
    struct report *report = &state->report;
    if (end->run.outcome == RUN_INTERRUPTED)
        report_give_up(report, CLIENT_COMMAND, CLI_EXIT_SIGNAL + end->run.signal, "interrupted");
    else if (end->run.outcome == RUN_NOT_STARTED)
        report_give_up(report, CLIENT_COMMAND, CLI_EXIT_UNREACHABLE, end->run.reason);
    else if (!end->has_connected)
        report_give_up(report, CLIENT_COMMAND, CLI_EXIT_UNREACHABLE,
                       "the client never called the agent");
    else if (!end->has_worked)
        report_give_up(
            report, CLIENT_COMMAND, CLI_EXIT_FAILED,
            "the client failed the simplest case on every interface, so no other case was run");
    else if (!report->error && report_count(report, RESULT_FAILED))
        report->exit_code = CLI_EXIT_FAILED;
    else if (!has_judged_selection(state))
        report_give_up(report, CLIENT_COMMAND, CLI_EXIT_USAGE,
                       "every selected case was skipped, so nothing was judged");
}

static void name_target(struct command_state *state)
{
    const char *command = driver_of(state->args);
    if (!command)
        command = yamlx_text(state->file->settings, "start");
    const char *const members[][2] = {{"command", command}, {"profile", state->args->profile_path}};
    struct redactor *redactor = redactor_new();
    redactor_learn_command(redactor, command);
    reporting_name_target(&state->report, redactor, members, COUNT_OF(members));
    redactor_free(redactor);
}

/* A server with standing mocks starts again for many a case, which keeps a core busy. */
static size_t default_jobs(const struct command_state *state)
{
    const struct front *front = state->file->front;
    size_t jobs = run_default_jobs(front->lingers) * (front->ready_path ? 1 : JOBS_PER_CORE);
    return jobs < RUN_MAX_JOBS ? jobs : RUN_MAX_JOBS;
}

static void judge(struct command_state *state)
{
    const struct args *args = state->args;
    const struct examine_options options = {
        .client = &state->client,
        .cases = &state->cases,
        .only = args->only.items,
        .only_count = args->only.count,
        .interfaces = state->interfaces,
        .interface_count = state->interface_count,
        .is_strict = args->is_strict,
        .run = {.profile = state->profile,
                .jobs = args->jobs ? (size_t)args->jobs : default_jobs(state),
                .timeout_scale = args->timeout_scale,
                .failure_texts = args->failure_texts.items,
                .failure_text_count = args->failure_texts.count,
                .drops_passed_timelines = args->reports.count == 0,
                .results_folder = args->results_folder},
        .rerun = new_rerun,
        .arg = args,
    };
    name_target(state);
    struct examine_end end = examine_client(&options, &state->report);
    bool is_whole = end.run.outcome == RUN_FINISHED && end.has_worked;
    if (is_whole && args->baseline_path)
        client_baseline_write(state->profile, args->baseline_path, &state->report);
    else if (is_whole)
        client_baseline_apply(state->profile, &state->cases, &state->report);
    print_results(state);
    conclude(state, &end);
    free(end.run.reason);
}

static struct inputs list_inputs(const struct args *args)
{
    struct inputs inputs = {0};
    char *folder = bundled_cases();
    const char *named[] = {folder, args->profile_path, args->baseline_path,
                           target_file_find(args->target_path)};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        inputs_add(&inputs, named[i]);
    for (size_t i = 0; i < args->folders.count; i++)
        inputs_add_scenarios(&inputs, args->folders.items[i]);
    free(folder);
    return inputs;
}

static int check(struct command_state *state, const char *refusal)
{
    struct error error;
    struct inputs inputs = list_inputs(state->args);
    struct reporting reporting =
        reporting_begin(CLIENT_COMMAND, &state->args->reports, &inputs, refusal, &state->report);
    inputs_release(&inputs);
    if (state->report.error)
        return reporting_end(&reporting);
    if (load_cases(state, &error) && load_client(state, &error) && load_profile(state, &error))
        judge(state);
    else
        report_give_up(&state->report, CLIENT_COMMAND, CLI_EXIT_USAGE, error.message);
    return reporting_end(&reporting);
}

int cli_check_client(int argc, char **argv)
{
    struct args args;
    struct command_state state = {&args, .cases.keeps = SUITE_CASES};
    struct error error;
    bool helped;
    int status = CLI_EXIT_OK;
    if (!read_args(&args, argc, argv, &helped, &error))
        status = helped ? CLI_EXIT_OK : check(&state, error.message);
    else if (!args.lists)
        status = check(&state, NULL);
    else if (load_cases(&state, &error))
        print_cases(&state);
    else
        status = options_refuse(CLIENT_COMMAND, "%s", error.message);

    profile_free(state.profile);
    target_file_free(state.file);
    suite_release(&state.cases);
    free(args.commands.items);
    free(args.only.items);
    free(args.folders.items);
    free(args.reports.items);
    free(args.failure_texts.items);
    return status;
}
