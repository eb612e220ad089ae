/* `assay run`: from options to the runner, and from its results to reports and an exit code. */
#include "harness/cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "harness/cli/bundle.h"
#include "harness/cli/selection.h"
#include "harness/cli/shell.h"
#include "harness/profile/baseline.h"
#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"
#include "harness/run/run.h"
#include "harness/schema/openapi.h"
#include "src/base/file.h"
#include "src/base/timestamp.h"

#define COMMAND "assay run"

struct run_command {
    const char *gateway_command; /* NULL for the reference gateway */
    const char *profile_name;    /* likewise */
    const char *openapi_path;    /* NULL for none */
    const char *baseline_path;   /* likewise */
    const char *results_folder;
    int64_t jobs; /* 0 for the default */
    double timeout_scale;
    bool fail_fast, update, quiet;
    struct arguments reports;
    struct selection selection;

    struct profile *profile;
    struct baseline baseline;
    struct openapi *openapi;
    json_t *positions; /* id to its index in the suite, and so in the report */
    struct report report;
};

static bool read_options(struct run_command *run, int argc, char **argv, bool *helped,
                         struct error *error)
{
    const struct option_spec options[] = {
        {"gateway-cmd", "CMD", "Start the gateway with this shell command, in a scratch folder",
         .text = &run->gateway_command},
        {"profile", "NAME|FILE",
         "What the gateway claims: reference (default), contract, bindu or a file",
         .text = &run->profile_name},
        {"write-baseline", "FILE", "Write the profile here, with this run's failures as known ones",
         .text = &run->baseline_path},
        {"openapi", "FILE", "Also hold every request, reply and event to this OpenAPI file",
         .text = &run->openapi_path},
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &run->selection.only},
        {"jobs", "N", "Run this many scenarios at once", .integer = &run->jobs, .min = 1,
         .max = RUN_MAX_JOBS},
        {"fail-fast", NULL, "Start no more scenarios after a failure", .flag = &run->fail_fast},
        {"timeout-scale", "X", "Multiply every time limit, for a slow gateway or machine",
         .real = &run->timeout_scale, .min = 0.01, .max = 1000},
        {"update", NULL, "Write transcripts in place of comparing them", .flag = &run->update},
        {"results", "DIR", "Keep the traffic of failures here (default: build/results)",
         .text = &run->results_folder},
        {"report", "KIND=FILE", "Write a json or junit report; may be repeated",
         .list = &run->reports},
        {"quiet", NULL, "Print only failures and the summary", .flag = &run->quiet},
        {0},
    };
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "[PATH...]",
        .about = "Runs the scenarios in these files and folders, or the bundled suite, against a\n"
                 "gateway. Exits with 0 if all passed, 1 if one failed, 2 for bad usage or a bad\n"
                 "scenario, and 3 if the gateway cannot be started.",
        .options = options,
        .examples = "assay run\n"
                    "assay run --only payment --report junit=junit.xml\n"
                    "assay run --gateway-cmd \"node $PWD/dist/index.js\" --profile bindu\n",
        .operands = &run->selection.paths,
    };
    if (!options_read(&line, argc, argv, helped, error))
        return false;
    /* An unset shell variable must not quietly change what is judged, or where files go. */
    if (run->gateway_command && !span_trim(span_of(run->gateway_command)).size)
        return error_set(error, "--gateway-cmd is empty");
    if (run->openapi_path && !*run->openapi_path)
        return error_set(error, "--openapi is empty");
    if (run->baseline_path && !*run->baseline_path)
        return error_set(error, "--write-baseline is empty");
    return *run->results_folder || error_set(error, "--results is empty");
}

static bool refuse_profile(const char *name, const char *folder, struct error *error)
{
    struct file_list list;
    if (!file_list(folder, &list, error))
        return false;
    struct buf known = {0};
    for (size_t i = 0; i < list.count; i++) {
        struct span file = span_of(list.names[i]);
        if (span_ends_with(file, ".yaml"))
            buf_printf(&known, "%.*s, ", (int)(file.size - strlen(".yaml")), file.data);
    }
    error_set(error, "unknown profile \"%s\"; expected %sor a file", name, buf_text(&known));
    buf_release(&known);
    file_list_release(&list);
    return false;
}

/* A bare name means a bundled profile if there is one, whatever the working directory holds. */
static bool load_profile(struct run_command *run, struct error *error)
{
    const char *name = run->profile_name ? run->profile_name : "reference";
    char *folder = bundle_profiles();
    char *bundled = buf_format("%s/%s.yaml", folder, name);
    if (run->baseline_path && file_exists(run->baseline_path))
        run->profile = profile_load(run->baseline_path, error);
    else if (!strchr(name, '/') && file_exists(bundled))
        run->profile = profile_load(bundled, error);
    else if (strpbrk(name, "/.") || file_exists(name))
        run->profile = profile_load(name, error);
    else
        refuse_profile(name, folder, error);
    free(bundled);
    free(folder);
    return run->profile != NULL;
}

static bool load_openapi(struct run_command *run, struct error *error)
{
    if (run->openapi_path)
        run->openapi = openapi_load(run->openapi_path, error);
    return run->openapi || !run->openapi_path;
}

static char *rerun_command(const struct run_command *run, const char *path)
{
    struct buf command = {0};
    shell_add_word(&command, program_invocation_name);
    shell_add_word(&command, "run");
    if (run->gateway_command) {
        shell_add_word(&command, "--gateway-cmd");
        shell_add_word(&command, run->gateway_command);
    }
    if (run->profile_name) {
        shell_add_word(&command, "--profile");
        shell_add_word(&command, run->profile_name);
    }
    if (run->openapi_path) {
        shell_add_word(&command, "--openapi");
        shell_add_word(&command, run->openapi_path);
    }
    if (run->timeout_scale != 1)
        buf_printf(&command, " --timeout-scale %g", run->timeout_scale);
    if (path[0] == '-')
        shell_add_word(&command, "--");
    shell_add_word(&command, path);
    return buf_take(&command);
}

/* Prints and empties `text`. */
static void print(struct buf *text, FILE *file)
{
    fputs(buf_text(text), file);
    fflush(file);
    buf_release(text);
}

/* Lists every scenario as not run, so that a run that stops early still accounts for each. */
static void reserve_results(struct run_command *run)
{
    const struct suite *suite = &run->selection.suite;
    run->positions = mem_check(json_object());
    for (size_t i = 0; i < suite->count; i++) {
        const struct scenario *scenario = suite->scenarios[i];
        struct result *result = result_new(scenario->id, scenario_name(scenario), scenario->path);
        result_skip(result, "not run, since the run stopped early");
        report_add(&run->report, result);
        json_object_set_new_nocheck(run->positions, scenario->id, json_integer((json_int_t)i));
    }
}

static void take_result(void *arg, struct result *result)
{
    struct run_command *run = arg;
    if (result->failure && result->path && !result->rerun)
        result->rerun = rerun_command(run, result->path);
    const json_t *position = json_object_get(run->positions, result->id);
    if (position) {
        struct result **slot = &run->report.results[json_integer_value(position)];
        result_free(*slot);
        *slot = result;
        json_object_del(run->positions, result->id);
    } else {
        report_add(&run->report, result);
    }
    bool details_come_next = result->status == RESULT_FAILED && run->report.count == 1;
    if (!run->quiet && !details_come_next) {
        struct buf line = {0};
        terminal_add_headline(&line, result);
        print(&line, stdout);
    }
}

static void print_failures(const struct report *report)
{
    struct buf text = {0};
    for (size_t i = 0; i < report->count; i++) {
        if (report->results[i]->status != RESULT_FAILED)
            continue;
        buf_add_char(&text, '\n');
        terminal_add_headline(&text, report->results[i]);
        buf_add_char(&text, '\n');
        terminal_add_details(&text, report->results[i]);
    }
    print(&text, stdout);
}

/* Records why there is no whole verdict. The first reason stands. */
static void give_up(struct report *report, int exit_code, const char *reason)
{
    struct buf text = {0};
    buf_add_text(&text, COMMAND ": ");
    excerpt_add_lines(&text, "", span_of(reason));
    print(&text, stderr);
    if (!report->error) {
        report->exit_code = exit_code;
        report->error = mem_strdup(reason);
    }
}

static void conclude(struct report *report, const struct run_end *end)
{
    switch (end->outcome) {
    case RUN_FINISHED:
        if (report_count(report, RESULT_FAILED))
            report->exit_code = CLI_EXIT_FAILED;
        else if (report_count(report, RESULT_SKIPPED) == report->count)
            give_up(report, CLI_EXIT_USAGE, "every scenario was skipped, so nothing was judged");
        break;
    case RUN_NOT_STARTED:
        give_up(report, CLI_EXIT_UNREACHABLE, end->reason);
        break;
    case RUN_INTERRUPTED:
        give_up(report, CLI_EXIT_SIGNAL + end->signal, "interrupted");
        break;
    }
}

static void warn_of_stale_ids(struct run_command *run, const char *list)
{
    const struct yamlx *known = yamlx_get(run->profile->root, list);
    json_t *ids = known && known->count ? selection_all_ids(&run->selection) : NULL;
    for (size_t i = 0; ids && i < known->count; i++) {
        const struct yamlx *id = known->items[i]->key;
        if (json_object_get(ids, id->text))
            continue;
        struct result *warning = profile_warn_stale(run->profile, id);
        struct buf text = {0};
        terminal_add_mistake(&text, warning->failure);
        print(&text, stderr);
        report_add(&run->report, warning);
    }
    json_decref(ids);
}

static void write_baseline(struct run_command *run)
{
    struct error error;
    if (baseline_write(&run->baseline, run->profile, run->baseline_path, &error))
        printf("\nwrote %s: %zu added, %zu removed\n", run->baseline_path, run->baseline.added,
               run->baseline.removed);
    else
        give_up(&run->report, CLI_EXIT_USAGE, error.message);
}

static void judge(struct run_command *run)
{
    char *fixtures = bundle_fixtures();
    char *gateway = bundle_gateway();
    struct buf reference = {0};
    shell_add_word(&reference, "exec");
    shell_add_word(&reference, gateway);
    const struct run_options options = {
        .gateway_command = run->gateway_command ? run->gateway_command : buf_text(&reference),
        .profile = run->profile,
        .baseline = run->baseline_path ? &run->baseline : NULL,
        .openapi = run->openapi,
        .jobs = run->jobs ? (size_t)run->jobs : run_default_jobs(!run->gateway_command),
        .fail_fast = run->fail_fast,
        .timeout_scale = run->timeout_scale,
        .update = run->update,
        .results_folder = run->results_folder,
        .fixtures_folder = fixtures,
        .on_result = take_result,
        .arg = run,
    };
    reserve_results(run);
    const struct suite *suite = &run->selection.suite;
    struct run_end end = run_scenarios(suite->scenarios, suite->count, &options);
    print_failures(&run->report);
    conclude(&run->report, &end);
    warn_of_stale_ids(run, PROFILE_FAILURES);
    warn_of_stale_ids(run, PROFILE_RACES);
    if (run->baseline_path && !run->report.error)
        write_baseline(run);
    free(end.reason);
    buf_release(&reference);
    free(gateway);
    free(fixtures);
}

static void load_and_judge(struct run_command *run)
{
    struct error error;
    struct suite *suite = &run->selection.suite;
    run->selection.transcripts_may_be_missing = run->update;
    if (load_profile(run, &error) && load_openapi(run, &error) &&
        selection_load(&run->selection, &error)) {
        judge(run);
        return;
    }
    for (size_t i = 0; i < suite->mistake_count; i++)
        report_add(&run->report, suite->mistakes[i]);
    suite->mistake_count = 0;
    give_up(&run->report, CLI_EXIT_USAGE, error.message);
}

/* Drops the reports that cannot be written, having said why. */
static void begin_reports(struct run_command *run)
{
    struct error error;
    size_t kept = 0;
    for (size_t i = 0; i < run->reports.count; i++) {
        if (report_begin(run->reports.items[i], CLI_EXIT_FAILED, &error))
            run->reports.items[kept++] = run->reports.items[i];
        else
            give_up(&run->report, CLI_EXIT_USAGE, error.message);
    }
    run->reports.count = kept;
}

static void finish_reports(struct run_command *run)
{
    struct error error;
    int64_t elapsed_ms = timestamp_now_ms() - run->report.started_ms;
    run->report.duration_ms = elapsed_ms > 0 ? (uint64_t)elapsed_ms : 0;
    for (size_t i = 0; i < run->reports.count; i++) {
        if (!report_write(&run->report, run->reports.items[i], &error))
            give_up(&run->report, CLI_EXIT_USAGE, error.message);
    }
    struct buf summary = {0};
    buf_add_char(&summary, '\n');
    terminal_add_summary(&summary, &run->report);
    print(&summary, stdout);
}

int cli_run(int argc, char **argv)
{
    struct run_command run = {
        .results_folder = "build/results",
        .timeout_scale = 1,
        .report.started_ms = timestamp_now_ms(),
    };
    struct error error;
    bool helped;
    if (!read_options(&run, argc, argv, &helped, &error) && !helped) {
        run.report.exit_code = options_refuse(COMMAND, "%s", error.message);
        run.report.error = mem_strdup(error.message);
    }
    if (!helped) {
        begin_reports(&run);
        if (!run.report.error)
            load_and_judge(&run);
        finish_reports(&run);
    }
    int status = run.report.exit_code;
    report_release(&run.report);
    json_decref(run.positions);
    openapi_free(run.openapi);
    baseline_release(&run.baseline);
    profile_free(run.profile);
    selection_release(&run.selection);
    free(run.reports.items);
    return status;
}
