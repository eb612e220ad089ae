/* `assay check`: from arguments to a session, and from its results to reports and an exit code. */
#include "harness/cli/cli.h"

#include <stdio.h>

#include "harness/cli/check/profile.h"
#include "harness/cli/check/target.h"
#include "harness/cli/reporting.h"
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

/* The agent has ended, and its log is often the only place that says why a check failed. */
static void save_log(const struct check_args *args, const char *log)
{
    struct error error;
    char *path = file_join(args->results_folder, "check/target.log");
    if (file_write(path, span_of(log), &error))
        printf("\nThe agent's output is in %s\n"
               "To use a `rerun` line, start the agent yourself and change the port in it.\n",
               path);
    else
        fprintf(stderr, CHECK_COMMAND ": the agent's output was not saved: %s\n", error.message);
    free(path);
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

static void judge(const struct check_args *args, struct report *report)
{
    struct profile *profile;
    struct error error;
    if (!check_profile_load(args, &profile, &error)) {
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_USAGE, error.message);
        return;
    }
    char *log = NULL;
    struct loop *loop = loop_new();
    struct session_end end = args->target
                                 ? check_target_run(loop, args->target, args->session, report, &log)
                                 : session_run(loop, &args->session, report);
    loop_free(loop);
    if (profile)
        check_profile_apply(args, profile, !end.signal && !end.trouble && !end.idleness, report);
    print_results(args, report);
    if (log && report_count(report, RESULT_FAILED) + report_count(report, RESULT_WARNING) > 0)
        save_log(args, log);
    free(log);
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
    struct check_args args = {.session.on_plan = print_plan, .results_folder = "build/results"};
    struct error error;
    bool helped;
    bool valid = check_args_read(&args, argc, argv, &helped, &error);
    int status = helped ? CLI_EXIT_OK : check_and_report(&args, valid ? NULL : error.message);
    check_args_release(&args);
    return status;
}
