#include "harness/cli/run_once.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/cli/reporting.h"
#include "harness/cli/selection.h"
#include "harness/profile/baseline.h"
#include "harness/report/changes.h"
#include "harness/report/console.h"
#include "harness/report/terminal.h"
#include "harness/run/run.h"
#include "harness/schema/openapi.h"
#include "src/base/file.h"

struct run_command {
    const struct run_args *args;
    struct selection selection;
    struct parking *parking;

    struct profile *profile;
    struct baseline baseline;
    struct openapi *openapi;
    json_t *positions; /* id to its index in the suite, and so in the report */
    size_t done;       /* scenarios, counted once for each round */
    struct report report;
};

static bool refuse_profile(const char *name, const char *folder, struct error *error)
{
    struct file_list list;
    if (!bundle_has(folder, error) || !file_list(folder, &list, error))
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
    const char *name = run->args->profile_name ? run->args->profile_name : "reference";
    char *folder = bundle_profiles();
    char *bundled = buf_format("%s/%s.yaml", folder, name);
    if (run->args->baseline_path && file_exists(run->args->baseline_path))
        run->profile = profile_load(run->args->baseline_path, error);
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
    if (run->args->openapi_path)
        run->openapi = openapi_load(run->args->openapi_path, error);
    return run->openapi || !run->args->openapi_path;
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

static void show_progress(const struct run_command *run)
{
    console_show_progress(run->done, run->selection.suite.count * (size_t)run->args->rounds,
                          report_count(&run->report, RESULT_FAILED));
}

static void take_result(void *arg, struct result *result)
{
    struct run_command *run = arg;
    if (result->failure && result->path && !result->rerun)
        result->rerun = run_args_rerun(run->args, result->session ? result->session : result->path);
    const json_t *position = result->path ? json_object_get(run->positions, result->id) : NULL;
    if (position) {
        struct result **slot = &run->report.results[json_integer_value(position)];
        result_free(*slot);
        *slot = result;
    } else {
        report_add(&run->report, result);
    }
    bool details_come_next = result->status == RESULT_FAILED && run->report.count == 1;
    if ((!run->args->quiet && !details_come_next) || changes_tell_all_of(&run->report, result))
        console_print_headline(result);
    if (position)
        run->done += result->status == RESULT_SKIPPED ? (size_t)run->args->rounds : 1;
    show_progress(run);
}

static void conclude(struct report *report, const struct run_end *end)
{
    switch (end->outcome) {
    case RUN_FINISHED:
        if (report_count(report, RESULT_FAILED))
            report->exit_code = CLI_EXIT_FAILED;
        else if (report_count(report, RESULT_SKIPPED) == report->count)
            report_give_up(report, RUN_COMMAND, CLI_EXIT_USAGE,
                           "every scenario was skipped, so nothing was judged");
        break;
    case RUN_NOT_STARTED:
        report_give_up(report, RUN_COMMAND, CLI_EXIT_UNREACHABLE, end->reason);
        break;
    case RUN_INTERRUPTED:
        report_give_up(report, RUN_COMMAND, CLI_EXIT_SIGNAL + end->signal, "interrupted");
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
        fputs(buf_text(&text), stderr);
        buf_release(&text);
        report_add(&run->report, warning);
    }
    json_decref(ids);
}

static void write_baseline(struct run_command *run)
{
    struct error error;
    if (baseline_write(&run->baseline, run->profile, run->args->baseline_path, &error))
        printf("\nwrote %s: %zu added, %zu removed, %zu with a new cause\n",
               run->args->baseline_path, run->baseline.added, run->baseline.removed,
               run->baseline.changed);
    else
        report_give_up(&run->report, RUN_COMMAND, CLI_EXIT_USAGE, error.message);
}

static void refuse_unknown_changes(struct run_command *run)
{
    for (size_t i = 0; !run->report.error && i < run->args->accepted.count; i++) {
        const char *id = run->args->accepted.items[i];
        char *reason = buf_format("--accept: no recording of this run has the change \"%s\"", id);
        if (!changes_have_id(&run->report, id))
            report_give_up(&run->report, RUN_COMMAND, CLI_EXIT_USAGE, reason);
        free(reason);
    }
}

static void name_target(struct run_command *run, const struct run_options *options)
{
    const struct run_args *args = run->args;
    bool has_own_profile = args->baseline_path && file_exists(args->baseline_path);
    const char *profile = args->profile_name ? args->profile_name : "reference";
    const char *const target[][2] = {
        {"command", options->gateway_url ? NULL : options->gateway_command},
        {"url", options->gateway_url},
        {"profile", has_own_profile ? args->baseline_path : profile},
    };
    struct redactor *redactor = redactor_new();
    redactor_learn_command(redactor, options->gateway_command);
    redactor_learn_url(redactor, options->gateway_url);
    redactor_learn_secret(redactor, span_of(args->api_key), REDACTED);
    reporting_name_target(&run->report, redactor, target, COUNT_OF(target));
    redactor_free(redactor);
}

static void judge(struct run_command *run)
{
    char *fixtures = bundle_fixtures();
    char *reference = bundle_gateway_command();
    const struct target_file *file = run->selection.target;
    struct run_options options = {
        .gateway_command = run->args->gateway_command ? run->args->gateway_command : reference,
        .gateway_url = run->args->gateway_url,
        .llm_port = (int)run->args->llm_port,
        .api_key = run->args->api_key,
        .rounds = (size_t)run->args->rounds,
        .isolate = run->args->isolate,
        .shuffle = run->args->shuffle,
        .seed = (uint64_t)run->args->seed,
        .sessions = (size_t)run->args->sessions,
        .explore_ms = (uint64_t)run->args->explore_s * 1000,
        .profile = run->profile,
        .baseline = run->args->baseline_path ? &run->baseline : NULL,
        .openapi = run->openapi,
        .jobs = run->args->jobs ? (size_t)run->args->jobs
                                : run_default_jobs(!run->args->gateway_command && !file),
        .fail_fast = run->args->fail_fast,
        .timeout_scale = run->args->timeout_scale,
        .update = run->args->update,
        .accepted = run->args->accepted.items,
        .accepted_count = run->args->accepted.count,
        .workdir = run->args->workdir,
        .drops_passed_timelines = run->args->reports.count == 0,
        .results_folder = run->args->results_folder,
        .fixtures_folder = fixtures,
        .on_result = take_result,
        .arg = run,
    };
    if (file) {
        options.target_file = file;
        options.gateway_command = yamlx_text(file->settings, "start");
        options.gateway_url = yamlx_text(file->settings, "url");
        options.llm_port = target_file_port(file, "llm");
        options.adds_jobs = !run->args->jobs && file->front->terms;
        options.parking = run->parking;
    }
    if (options.shuffle)
        printf("shuffled with --seed %" PRIu64 "\n", options.seed);
    if (options.explore_ms)
        printf("exploring from --seed %" PRIu64 "\n", options.seed);
    fflush(stdout);
    name_target(run, &options);
    reserve_results(run);
    show_progress(run);
    const struct suite *suite = &run->selection.suite;
    struct run_end end = run_scenarios(suite->scenarios, suite->count, &options);
    console_print_failures(&run->report);
    if (end.explored)
        printf("\nexplored %zu sessions, of seeds %" PRIu64 " to %" PRIu64 "\n", end.explored,
               options.seed, options.seed + end.explored - 1);
    conclude(&run->report, &end);
    refuse_unknown_changes(run);
    warn_of_stale_ids(run, PROFILE_FAILURES);
    warn_of_stale_ids(run, PROFILE_RACES);
    if (run->args->baseline_path && !run->report.error)
        write_baseline(run);
    free(end.reason);
    free(reference);
    free(fixtures);
}

static bool check_exploring(const struct run_command *run, struct error *error)
{
    const struct suite *suite = &run->selection.suite;
    for (size_t i = 0; i < suite->count; i++)
        if (scenario_states_laws(suite->scenarios[i]))
            return true;
    return !run->args->explore_s ||
           error_set(error, "--explore checks laws, but no selected scenario has `laws`");
}

static void load_and_judge(struct run_command *run)
{
    struct error error;
    struct suite *suite = &run->selection.suite;
    bool ok = load_profile(run, &error) && load_openapi(run, &error) &&
              selection_load(&run->selection, &error) && check_exploring(run, &error);
    run->report.shard = run->selection.shard_number;
    run->report.shard_count = run->selection.shard_count;
    if (ok) {
        judge(run);
        return;
    }
    for (size_t i = 0; i < suite->mistake_count; i++)
        report_add(&run->report, suite->mistakes[i]);
    suite->mistake_count = 0;
    report_give_up(&run->report, RUN_COMMAND, CLI_EXIT_USAGE, error.message);
}

static void watch_named(void *watch, const char *path)
{
    struct error error;
    if (watch && file_exists(path) && !watch_add(watch, path, &error))
        fprintf(stderr, RUN_COMMAND ": %s\n", error.message);
}

int run_once(const struct run_args *args, const char *refusal, struct parking *parking,
             struct watch *watch)
{
    struct run_command run = {
        .args = args,
        .parking = parking,
        .selection = {.paths = args->paths,
                      .is_bundled = args->bundled,
                      .target_path = args->target_path,
                      .only = args->only,
                      .shard = args->shard,
                      .workdir = args->workdir,
                      .on_named = watch_named,
                      .arg = watch,
                      .transcripts_may_be_missing = args->update},
    };
    struct inputs inputs = run_args_inputs(args);
    struct reporting reporting =
        reporting_begin(RUN_COMMAND, &args->reports, &inputs, refusal, &run.report);
    inputs_release(&inputs);
    if (!run.report.error)
        load_and_judge(&run);
    int status = reporting_end(&reporting);

    json_decref(run.positions);
    openapi_free(run.openapi);
    baseline_release(&run.baseline);
    profile_free(run.profile);
    suite_release(&run.selection.suite);
    target_file_free(run.selection.target);
    return status;
}
