/* `assay run`: one run, or one for every change. */
#include "harness/cli/cli.h"

#include <stdio.h>
#include <string.h>

#include "harness/cli/bundle.h"
#include "harness/cli/run_once.h"
#include "harness/cli/selection.h"
#include "harness/cli/watch.h"
#include "harness/report/excerpt.h"
#include "harness/report/report.h"
#include "harness/run/parking.h"
#include "src/base/file.h"

/* What a run writes must not start another. Each is made first, so that it has a real path. */
static void ignore_outputs(struct watch *watch, const struct run_args *args)
{
    struct error left_to_the_run;
    file_make_folders(args->results_folder, &left_to_the_run);
    watch_ignore(watch, args->results_folder);
    struct inputs inputs = run_args_inputs(args);
    for (size_t i = 0; i < args->reports.count; i++) {
        const char *target = args->reports.items[i], *path = report_path(target, &left_to_the_run);
        if (path && !inputs_include(&inputs, path) &&
            report_begin(target, CLI_EXIT_FAILED, &left_to_the_run))
            watch_ignore(watch, path);
    }
    inputs_release(&inputs);
}

static bool watch_folder(void *watch, const char *path, struct error *error)
{
    return watch_add(watch, path, error);
}

static bool watch_inputs(struct watch *watch, const struct run_args *args, struct error *error)
{
    bool is_beside_file = args->target_path && !args->paths.count && !args->bundled;
    char *scenarios = args->paths.count || is_beside_file ? NULL : bundle_scenarios();
    char *gateway =
        args->gateway_command || args->gateway_url || args->target_path ? NULL : bundle_gateway();
    const char *others[] = {scenarios, gateway, args->profile_name, args->openapi_path};
    bool ok =
        !is_beside_file || selection_visit_folders(args->target_path, watch_folder, watch, error);
    for (size_t i = 0; ok && i < COUNT_OF(others); i++)
        ok = !others[i] || !file_exists(others[i]) || watch_add(watch, others[i], error);
    for (size_t i = 0; ok && i < args->paths.count; i++)
        ok = watch_add(watch, args->paths.items[i], error);
    free(scenarios);
    free(gateway);

    watch_count_as_sources(watch, true);
    ok = ok && (!args->target_path || watch_add(watch, args->target_path, error));
    for (size_t i = 0; ok && i < args->watched.count; i++)
        ok = watch_add(watch, args->watched.items[i], error);
    watch_count_as_sources(watch, false);
    return ok;
}

/* Ends only by a signal, or if an input cannot be watched. */
static int run_on_every_change(const struct run_args *args)
{
    int status;
    bool goes_on;
    struct parking *parking = parking_new();
    do {
        struct error error;
        struct watch *watch = watch_new();
        ignore_outputs(watch, args);
        goes_on = watch_inputs(watch, args, &error);
        status = run_once(args, goes_on ? NULL : error.message, parking, watch);
        goes_on &= status < CLI_EXIT_SIGNAL;
        if (goes_on) {
            fputs("\nwatching for changes; Ctrl-C ends it\n", stderr);
            if (args->target_path && !args->watched.count)
                fputs("to restart your program when its code changes, give --watch-path with its "
                      "source folder\n",
                      stderr);
            struct buf text = {0};
            excerpt_add_lines(&text, "changed: ", span_of(watch_wait(watch)));
            fputs(buf_text(&text), stderr);
            buf_release(&text);
        }
        if (watch_saw_source(watch)) {
            parking_free(parking);
            parking = parking_new();
        }
        watch_free(watch);
    } while (goes_on);
    parking_free(parking);
    return status;
}

static int for_bisect(int status)
{
    if (status == CLI_EXIT_UNREACHABLE)
        return CLI_EXIT_UNTESTABLE;
    return status == CLI_EXIT_USAGE ? CLI_EXIT_ABORT : status;
}

int cli_run(int argc, char **argv)
{
    struct run_args args;
    struct error error;
    bool helped;
    int status = CLI_EXIT_OK;
    if (run_args_read(&args, argc, argv, &helped, &error))
        status = args.watch ? run_on_every_change(&args) : run_once(&args, NULL, NULL, NULL);
    else if (!helped)
        status = run_once(&args, error.message, NULL, NULL);
    run_args_release(&args);
    return args.bisect ? for_bisect(status) : status;
}
