/* `assay check`: from arguments to a session, and from its results to reports and an exit code. */
#include "harness/cli/cli.h"

#include <stdio.h>
#include <string.h>

#include "harness/check/subjects.h"
#include "harness/cli/check_args.h"
#include "harness/cli/reporting.h"
#include "harness/profile/baseline.h"
#include "harness/report/console.h"
#include "harness/report/digest.h"
#include "harness/report/excerpt.h"
#include "src/base/file.h"

static void print_plan(const char *lines)
{
    struct buf text = {0};
    excerpt_add_lines(&text, "", span_of(lines));
    puts(buf_text(&text));
    fflush(stdout);
    buf_release(&text);
}

static void print_digest(const struct report *report)
{
    struct buf text = {0};
    digest_add_passes(&text, report);
    size_t left_out = digest_add_skips(&text, report);
    if (left_out)
        buf_printf(&text, "%5zu  for other reasons, which --verbose shows\n", left_out);
    fputs(buf_text(&text), stdout);
    buf_release(&text);
}

/* The worst comes last, where the eye is when the command ends. */
static void print_results(const struct check_args *args, const struct report *report)
{
    if (!args->quiet && !args->verbose)
        print_digest(report);
    for (size_t i = 0; !args->quiet && i < report->count; i++) {
        if (args->verbose || report->results[i]->status == RESULT_KNOWN_FAILURE)
            console_print_headline(report->results[i]);
    }
    console_print_warnings(report);
    console_print_failures(report);
}

static void warn_of_stale_ids(const struct profile *profile, const char *list,
                              struct report *report)
{
    const struct yamlx *known = yamlx_get(profile->root, list);
    for (size_t i = 0; known && i < known->count; i++) {
        const char *id = known->items[i]->key->text;
        const struct check *check;
        size_t at = 0;
        while ((check = subjects_check_at(at)) && strcmp(check->id, id) != 0)
            at++;
        if (!check)
            report_add(report, profile_warn_stale(profile, known->items[i]->key));
    }
}

static void apply_profile(const struct check_args *args, const struct profile *profile,
                          bool is_whole, struct report *report)
{
    struct baseline baseline = {0};
    struct error error;
    for (size_t i = 0; i < report->count; i++) {
        if (args->baseline_path)
            baseline_judge(&baseline, profile, report->results[i]);
        else
            profile_judge(profile, report->results[i]);
    }
    warn_of_stale_ids(profile, PROFILE_FAILURES, report);
    warn_of_stale_ids(profile, PROFILE_RACES, report);
    if (args->baseline_path && is_whole) {
        if (baseline_write(&baseline, profile, args->baseline_path, &error))
            printf("wrote %s: %zu added, %zu removed, %zu with a new cause\n\n",
                   args->baseline_path, baseline.added, baseline.removed, baseline.changed);
        else
            report_give_up(report, CHECK_COMMAND, CLI_EXIT_USAGE, error.message);
    }
    baseline_release(&baseline);
}

static void conclude(struct report *report, const struct session_end *end)
{
    if (end->tasks_left)
        fprintf(stderr, CHECK_COMMAND ": %u of its tasks could not be cancelled, and may run on\n",
                end->tasks_left);
    if (end->signal)
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_SIGNAL + end->signal, "interrupted");
    else if (end->trouble)
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_UNREACHABLE, end->trouble);
    else if (end->idleness)
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_FAILED, end->idleness);
    else if (report_count(report, RESULT_SKIPPED) == report->count)
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_USAGE,
                       "every check was skipped, so nothing was judged");
    else if (!report->error && report_count(report, RESULT_FAILED))
        report->exit_code = CLI_EXIT_FAILED;
}

/* Leaves *profile NULL if none is asked for. A new baseline starts as --profile, or else empty. */
static bool load_profile(const struct check_args *args, struct profile **profile,
                         struct error *error)
{
    const char *baseline = args->baseline_path;
    if (baseline && !args->profile_path && !file_exists(baseline) &&
        !file_write(baseline, span_of("format: 1\n"), error))
        return false;
    const char *path = baseline && file_exists(baseline) ? baseline : args->profile_path;
    *profile = path ? profile_load(path, error) : NULL;
    return *profile || !path;
}

static void judge(const struct check_args *args, struct report *report)
{
    struct profile *profile;
    struct error error;
    if (!load_profile(args, &profile, &error)) {
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_USAGE, error.message);
        return;
    }
    struct loop *loop = loop_new();
    struct session_end end = session_run(loop, &args->session, report);
    loop_free(loop);
    if (profile)
        apply_profile(args, profile, !end.signal && !end.trouble && !end.idleness, report);
    print_results(args, report);
    fflush(stdout);
    conclude(report, &end);
    free(end.trouble);
    free(end.idleness);
    profile_free(profile);
}

static int check_and_report(const struct check_args *args, const char *refusal)
{
    struct report report = {0};
    struct reporting reporting =
        reporting_begin(CHECK_COMMAND, &args->reports, &args->inputs, refusal, &report);
    if (!report.error)
        judge(args, &report);
    return reporting_end(&reporting);
}

int cli_check(int argc, char **argv)
{
    struct check_args args = {.session.on_plan = print_plan};
    struct error error;
    bool helped;
    bool valid = check_args_read(&args, argc, argv, &helped, &error);
    int status = helped ? CLI_EXIT_OK : check_and_report(&args, valid ? NULL : error.message);
    check_args_release(&args);
    return status;
}
