/* `assay verify`: from a fixture and a URL to a verdict on each exchange, and an exit code. */
#include "harness/drift/verify.h"

#include <stdio.h>
#include <string.h>

#include "harness/cli/cli.h"
#include "harness/cli/credentials.h"
#include "harness/cli/reporting.h"
#include "harness/record/proxy.h"
#include "harness/report/terminal.h"
#include "src/base/options.h"
#include "src/net/url.h"

#define COMMAND "assay verify"

struct verification {
    struct arguments operands, header_lines, ignored, reports;
    const char *bearer_variable;
    double timeout_seconds;

    struct headers credentials;
    struct redactor *redactor;
    struct fixture fixture;
    struct report report;
};

static bool read_credentials(struct verification *run, struct error *error)
{
    if (!credentials_read(&run->credentials, &run->header_lines, run->bearer_variable, "", error))
        return false;
    redactor_learn_credentials(run->redactor, &run->credentials);
    return true;
}

static bool prepare(struct verification *run, struct error *error)
{
    if (run->operands.count != 2)
        return error_set(error, "give a fixture's folder and the agent's URL, as in `assay verify "
                                "fixtures/my-agent http://127.0.0.1:3773`");
    if (!proxy_check_url(run->operands.items[1], error))
        return error_set(error, "the second argument is the agent's URL. It must be http or https, "
                                "with a host and with no user, query, fragment or space");
    for (size_t i = 0; i < run->ignored.count; i++) {
        const char *path = run->ignored.items[i];
        if (path[0] != '$' && strcmp(path, "status") != 0 && strcmp(path, "content-type") != 0)
            return error_set(error, "--ignore takes a path such as $.version, not \"%s\"", path);
    }
    return read_credentials(run, error) &&
           fixture_load(&run->fixture, run->operands.items[0], error);
}

static void take_result(void *arg, struct result *result)
{
    struct buf text = {0};
    terminal_add_headline(&text, result);
    if (result->failure) {
        terminal_add_details(&text, result);
        buf_add_char(&text, '\n');
    }
    fputs(buf_text(&text), stdout);
    fflush(stdout);
    buf_release(&text);
    report_add(arg, result);
}

static char *last_name_in(const char *path)
{
    struct span rest = span_of(path);
    struct span name = rest;
    for (struct span piece; span_split(&rest, '/', &piece);)
        name = piece.size ? piece : name;
    return span_copy(name);
}

static void judge(struct verification *run)
{
    struct report *report = &run->report;
    struct live live = {.url = run->operands.items[1],
                        .credentials = &run->credentials,
                        .timeout_ms = (uint64_t)(run->timeout_seconds * 1000)};
    struct drift_rules rules = {
        .origins = {url_slice(jsonx_text(run->fixture.source, "url")).origin,
                    url_slice(live.url).origin},
        .ignored = run->ignored.items,
        .ignored_count = run->ignored.count,
        .redactor = run->redactor};
    char *name = last_name_in(run->operands.items[0]);
    struct verify_options options = {.fixture = &run->fixture,
                                     .name = name,
                                     .live = &live,
                                     .rules = &rules,
                                     .on_result = take_result,
                                     .arg = report};
    struct error error;
    const char *const target[][2] = {{"url", live.url}, {"fixture", run->operands.items[0]}};
    reporting_name_target(report, run->redactor, target, COUNT_OF(target));
    live_open(&live);
    if (!verify_fixture(&options, &error))
        report_give_up(report, COMMAND, CLI_EXIT_UNREACHABLE, error.message);
    else if (report_count(report, RESULT_FAILED))
        report->exit_code = CLI_EXIT_FAILED;
    else if (!report_count(report, RESULT_PASSED))
        report_give_up(report, COMMAND, CLI_EXIT_USAGE,
                       "no request could be sent, so nothing was judged");
    live_close(&live);
    free(name);
}

static int judge_and_report(struct verification *run, const char *refusal)
{
    struct report *report = &run->report;
    struct error error;
    struct inputs inputs = {0};
    for (size_t i = 0; i < run->operands.count; i++)
        inputs_add(&inputs, run->operands.items[i]);
    struct reporting reporting = reporting_begin(COMMAND, &run->reports, &inputs, refusal, report);
    inputs_release(&inputs);
    if (!report->error && !prepare(run, &error))
        report_give_up(report, COMMAND, CLI_EXIT_USAGE, error.message);
    if (!report->error)
        judge(run);
    return reporting_end(&reporting);
}

int cli_verify(int argc, char **argv)
{
    struct verification run = {.timeout_seconds = 30, .redactor = redactor_new()};
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "FIXTURE URL",
        .about = "Checks that a fixture is still accurate. It sends the recorded requests to the "
                 "live agent at URL, and shows where the replies differ from the recorded ones. "
                 "FIXTURE is a folder that `assay record` wrote. The agent really does the work, "
                 "but no payment is ever sent again.",
        .options =
            (const struct option_spec[]){
                {"bearer-env", "NAME", "Send the bearer token that is in this environment variable",
                 .text = &run.bearer_variable},
                {"header", "'NAME: VALUE'",
                 "Send this header, instead of any recorded one with that name",
                 .list = &run.header_lines},
                {"ignore", "PATH",
                 "Allow this JSON path, and everything below it, to differ. Write it as a failure "
                 "prints it; [*] matches any element. `status` and `content-type` work too",
                 .list = &run.ignored},
                {"timeout", "SECONDS",
                 "The timeout for each reply, and for each task to get as far as it did in the "
                 "fixture",
                 .real = &run.timeout_seconds, .min = 0.001, .max = 86400, .by_default = "30"},
                {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &run.reports},
                {0},
            },
        .notes =
            (const struct note[]){
                {"Exit status", "0", "No reply differs. Skipped requests were not compared"},
                {NULL, "1", "A reply differs, or was cut short"},
                {NULL, "2", "Bad usage, an invalid fixture, or every request was skipped"},
                {NULL, "3", "The agent could not be reached"},
                {"Manual", NULL, "docs/reference/recordings.md"},
                {0},
            },
        .examples = "assay verify fixtures/my-agent http://127.0.0.1:3773 --ignore '$.version'\n",
        .operands = &run.operands,
    };
    struct error error;
    bool helped;
    bool valid = options_read(&line, argc, argv, &helped, &error);
    int status = helped ? CLI_EXIT_OK : judge_and_report(&run, valid ? NULL : error.message);
    fixture_release(&run.fixture);
    headers_release(&run.credentials);
    redactor_free(run.redactor);
    free(run.operands.items);
    free(run.header_lines.items);
    free(run.ignored.items);
    free(run.reports.items);
    return status;
}
