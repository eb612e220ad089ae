#include "harness/cli/reporting.h"

#include "harness/cli/cli.h"
#include "harness/report/console.h"
#include "src/base/timestamp.h"

struct reporting reporting_begin(const char *command, const struct arguments *targets,
                                 const char *refusal, struct report *report)
{
    struct error error;
    report->started_ms = timestamp_now_ms();
    if (refusal) {
        report->exit_code = options_refuse(command, "%s", refusal);
        report->error = mem_strdup(refusal);
    }
    struct arguments writable = {mem_resize(NULL, targets->count + 1, sizeof *targets->items)};
    for (size_t i = 0; i < targets->count; i++) {
        if (report_begin(targets->items[i], CLI_EXIT_FAILED, &error))
            writable.items[writable.count++] = targets->items[i];
        else
            report_give_up(report, command, CLI_EXIT_USAGE, error.message);
    }
    return (struct reporting){command, writable, report};
}

int reporting_end(struct reporting *reporting)
{
    struct report *report = reporting->report;
    struct error error;
    int64_t elapsed_ms = timestamp_now_ms() - report->started_ms;
    report->duration_ms = elapsed_ms > 0 ? (uint64_t)elapsed_ms : 0;
    for (size_t i = 0; i < reporting->targets.count; i++) {
        if (!report_write(report, reporting->targets.items[i], &error))
            report_give_up(report, reporting->command, CLI_EXIT_USAGE, error.message);
    }
    console_print_summary(report);
    int status = report->exit_code;
    report_release(report);
    free(reporting->targets.items);
    return status;
}
