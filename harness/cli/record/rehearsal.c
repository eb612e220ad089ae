#include "harness/cli/record/rehearsal.h"

#include <stdio.h>

#include "harness/cli/bundle.h"
#include "harness/cli/cli.h"
#include "harness/cli/selection.h"
#include "harness/profile/profile.h"
#include "harness/record/recorder.h"
#include "harness/report/console.h"
#include "harness/run/run.h"

static void keep_result(void *report, struct result *result)
{
    report_add(report, result);
}

/* The recorder has listened to a server already. A command's step lasts as long as in any run. */
static struct run_end replay(const struct record_args *args, const struct selection *selection,
                             struct report *report)
{
    const struct target_file *file = selection->target;
    const char *command = file ? yamlx_text(file->settings, "start") : args->gateway_command;
    char *reference = bundle_gateway_command();
    struct profile *profile = profile_new_empty();
    profile->quiet_ms = 0;
    profile->late_ms = file && !file->front->ready_path ? PROFILE_DEFAULT_LATE_MS : 0;
    if (command && !(file && file->front->account))
        profile->llm_finish_delay_ms = RECORDER_LLM_LINGER_MS;
    struct run_options options = {.gateway_command = command ? command : reference,
                                  .llm_port = file ? target_file_port(file, "llm") : 0,
                                  .target_file = file,
                                  .profile = profile,
                                  .jobs = 1,
                                  .timeout_scale = args->timeout_scale,
                                  .on_result = keep_result,
                                  .arg = report};
    struct run_end end =
        run_scenarios(selection->suite.scenarios, selection->suite.count, &options);
    profile_free(profile);
    free(reference);
    return end;
}

static int refuse(const struct record_args *args, const char *why)
{
    fflush(stdout);
    fprintf(stderr, RECORD_COMMAND ": %s is written, but does not pass its own replay: %s\n",
            args->folder, why);
    return CLI_EXIT_FAILED;
}

static int conclude(const struct record_args *args, struct report *report,
                    const struct run_end *end)
{
    if (end->outcome == RUN_INTERRUPTED) {
        fprintf(stderr, RECORD_COMMAND ": %s is written, but its replay was interrupted\n",
                args->folder);
        return CLI_EXIT_SIGNAL + end->signal;
    }
    if (end->outcome == RUN_NOT_STARTED)
        return refuse(args, end->reason);
    if (report_count(report, RESULT_PASSED)) {
        fputs("The recording passes.\n", stderr);
        return CLI_EXIT_OK;
    }
    console_print_failures(report);
    return refuse(args, "see above. If some text changes on every run, add a pattern for it to "
                        "`ignore` in its scenario.yaml");
}

int record_rehearse(const struct record_args *args)
{
    if (args->file && !yamlx_text(args->file->settings, "start")) {
        fputs("The recording is not checked, since Assay did not start the target.\n", stderr);
        return CLI_EXIT_OK;
    }
    fputs("Replaying it once, offline; --no-replay skips this.\n", stderr);
    struct selection selection = {.paths = {(const char *[]){args->folder}, 1},
                                  .target_path = args->file ? args->file->path : NULL};
    struct report report = {0};
    struct error error;
    struct run_end end = {0};
    int status;
    if (selection_load(&selection, &error)) {
        end = replay(args, &selection, &report);
        status = conclude(args, &report, &end);
    } else {
        status = refuse(args, error.message);
    }
    free(end.reason);
    report_release(&report);
    suite_release(&selection.suite);
    target_file_free(selection.target);
    return status;
}
