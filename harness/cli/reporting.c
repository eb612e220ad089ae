#include "harness/cli/reporting.h"

#include <signal.h>

#include "harness/cli/cli.h"
#include "harness/report/console.h"
#include "src/base/timestamp.h"

/* Makes way for one report. `taken` has the files of those before it, and gains its own. */
static bool claim(const char *target, const struct inputs *inputs, struct inputs *taken,
                  struct error *error)
{
    const char *path = report_path(target, error);
    if (!path || report_goes_to_stream(path))
        return path != NULL;
    if (inputs_include(inputs, path))
        return error_set(error,
                         "--report %s would replace what this command reads; choose another file",
                         target);
    if (inputs_include(taken, path))
        return error_set(error, "--report %s would replace another report", target);
    inputs_add(taken, path);
    report_discard(path);
    return true;
}

struct reporting reporting_begin(const char *command, const struct arguments *targets,
                                 const struct inputs *inputs, const char *refusal,
                                 struct report *report)
{
    struct error error;
    signal(SIGPIPE,
           SIG_IGN); /* a reader that has left must not keep the reports from being written */
    report->started_ms = timestamp_now_ms();
    if (refusal) {
        report->exit_code = options_refuse(command, "%s", refusal);
        report->error = mem_strdup(refusal);
    }

    /* Every old report goes before any is written, since a write may end the process. */
    struct inputs taken = {0};
    struct arguments claimed = {mem_resize(NULL, targets->count + 1, sizeof *targets->items)};
    for (size_t i = 0; i < targets->count; i++) {
        if (claim(targets->items[i], inputs, &taken, &error))
            claimed.items[claimed.count++] = targets->items[i];
        else
            report_give_up(report, command, CLI_EXIT_USAGE, error.message);
    }
    inputs_release(&taken);

    struct arguments writable = {claimed.items};
    for (size_t i = 0; i < claimed.count; i++) {
        if (report_begin(claimed.items[i], CLI_EXIT_FAILED, &error))
            writable.items[writable.count++] = claimed.items[i];
        else
            report_give_up(report, command, CLI_EXIT_USAGE, error.message);
    }
    return (struct reporting){command, writable, report};
}

void reporting_name_target(struct report *report, struct redactor *redactor,
                           const char *const members[][2], size_t count)
{
    json_t *target = mem_check(json_object());
    for (size_t i = 0; i < count; i++) {
        if (!members[i][1])
            continue;
        char *clean = redactor_clean(redactor, span_of(members[i][1]));
        json_object_set_new(target, members[i][0], jsonx_string(span_of(clean)));
        free(clean);
    }
    report_name_target(report, target);
}

/* One that cannot be written changes the verdict, so the files before it are written again. */
static void write_reports(struct reporting *reporting)
{
    struct error error;
    const struct arguments *targets = &reporting->targets;
    for (size_t i = 0; i < targets->count; i++) {
        bool had_verdict = !reporting->report->error;
        if (report_write(reporting->report, targets->items[i], &error))
            continue;
        report_give_up(reporting->report, reporting->command, CLI_EXIT_USAGE, error.message);
        for (size_t j = 0; had_verdict && j < i; j++)
            if (!report_goes_to_stream(report_path(targets->items[j], &error)))
                report_write(reporting->report, targets->items[j], &error);
    }
}

int reporting_end(struct reporting *reporting)
{
    struct report *report = reporting->report;
    int64_t elapsed_ms = timestamp_now_ms() - report->started_ms;
    if (!reporting->has_own_times)
        report->duration_ms = elapsed_ms > 0 ? (uint64_t)elapsed_ms : 0;
    write_reports(reporting);
    console_print_summary(report);
    int status = report->exit_code;
    report_release(report);
    free(reporting->targets.items);
    return status;
}
