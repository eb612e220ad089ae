/* `assay verify`: from a fixture and a URL to a verdict on each exchange, and an exit code. */
#include "harness/verify/verify.h"

#include <stdio.h>
#include <string.h>

#include "harness/cli/cli.h"
#include "harness/record/proxy.h"
#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"
#include "src/base/options.h"
#include "src/base/timestamp.h"

#define COMMAND "assay verify"

struct verification {
    struct arguments operands, header_lines, ignored, reports;
    const char *bearer_variable;
    double timeout_seconds;

    struct headers credentials;
    json_t *secrets;
    struct fixture fixture;
    struct report report;
};

static void print(struct buf *text, FILE *file)
{
    fputs(buf_text(text), file);
    fflush(file);
    buf_release(text);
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

/* An agent may quote the value whole, or without its scheme. */
static bool add_credential(struct verification *run, struct span name, struct span value)
{
    char *name_text = span_copy(name);
    char *value_text = span_copy(value);
    const char *space = strchr(value_text, ' ');
    json_array_append_new(run->secrets, jsonx_string(span_of(space ? space + 1 : value_text)));
    bool ok = headers_add(&run->credentials, name_text, value_text);
    free(name_text);
    free(value_text);
    return ok;
}

/* No error quotes a value. */
static bool read_credentials(struct verification *run, struct error *error)
{
    for (size_t i = 0; i < run->header_lines.count; i++) {
        struct span line = span_of(run->header_lines.items[i]);
        size_t colon = span_find(line, span_of(":"));
        if (colon == SPAN_NOT_FOUND ||
            !add_credential(run, span_slice(line, 0, colon), span_trim(span_from(line, colon + 1))))
            return error_set(error, "--header number %zu is not \"Name: value\" on one line",
                             i + 1);
    }
    if (!run->bearer_variable)
        return true;
    const char *token = getenv(run->bearer_variable);
    if (!token || !*token)
        return error_set(error, "the variable that --bearer-env names is not set, or is empty");
    if (headers_get(&run->credentials, "Authorization"))
        return error_set(error, "give --bearer-env or an Authorization header, not both");
    char *value = buf_format("Bearer %s", token);
    bool ok = add_credential(run, span_of("Authorization"), span_of(value));
    free(value);
    return ok || error_set(error, "the token of --bearer-env holds a control character");
}

static bool prepare(struct verification *run, struct error *error)
{
    if (run->operands.count != 2)
        return error_set(error, "give a fixture's folder and the agent's URL");
    if (!proxy_check_url(run->operands.items[1], error))
        return error_set(error, "the URL must be http or https, with a host and with no user, "
                                "query, fragment or space");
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
    print(&text, stdout);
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
        .origins = {live_origin(jsonx_text(run->fixture.source, "url")), live_origin(live.url)},
        .ignored = run->ignored.items,
        .ignored_count = run->ignored.count,
        .secrets = run->secrets};
    char *name = last_name_in(run->operands.items[0]);
    struct verify_options options = {.fixture = &run->fixture,
                                     .name = name,
                                     .live = &live,
                                     .rules = &rules,
                                     .on_result = take_result,
                                     .arg = report};
    struct error error;
    live_open(&live);
    if (!verify_fixture(&options, &error))
        give_up(report, CLI_EXIT_UNREACHABLE, error.message);
    else if (report_count(report, RESULT_FAILED))
        report->exit_code = CLI_EXIT_FAILED;
    else if (!report_count(report, RESULT_PASSED))
        give_up(report, CLI_EXIT_USAGE, "no request could be sent, so nothing was judged");
    live_close(&live);
    free(name);
}

static void judge_and_report(struct verification *run)
{
    struct report *report = &run->report;
    struct error error;
    size_t kept = 0;
    for (size_t i = 0; i < run->reports.count; i++) {
        if (report_begin(run->reports.items[i], CLI_EXIT_FAILED, &error))
            run->reports.items[kept++] = run->reports.items[i];
        else
            give_up(report, CLI_EXIT_USAGE, error.message);
    }
    if (!report->error && !prepare(run, &error))
        give_up(report, CLI_EXIT_USAGE, error.message);
    if (!report->error)
        judge(run);

    int64_t elapsed_ms = timestamp_now_ms() - report->started_ms;
    report->duration_ms = elapsed_ms > 0 ? (uint64_t)elapsed_ms : 0;
    for (size_t i = 0; i < kept; i++)
        if (!report_write(report, run->reports.items[i], &error))
            give_up(report, CLI_EXIT_USAGE, error.message);
    struct buf summary = {0};
    terminal_add_summary(&summary, report);
    print(&summary, stdout);
}

int cli_verify(int argc, char **argv)
{
    struct verification run = {
        .timeout_seconds = 30, .secrets = json_array(), .report.started_ms = timestamp_now_ms()};
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "FIXTURE URL",
        .about = "Sends a recording's requests to the live agent at URL, and reports how its\n"
                 "replies have drifted. The agent really does the work, but is never paid.",
        .options =
            (const struct option_spec[]){
                {"bearer-env", "NAME", "The variable that holds a bearer token for the agent",
                 .text = &run.bearer_variable},
                {"header", "'NAME: VALUE'", "Another header for the agent; may be repeated",
                 .list = &run.header_lines},
                {"ignore", "PATH", "A JSON path that may differ; may be repeated",
                 .list = &run.ignored},
                {"timeout", "SECONDS", "The wait for each reply, and for each task (default: 30)",
                 .real = &run.timeout_seconds, .min = 0.001, .max = 86400},
                {"report", "KIND=FILE", "Write a report, as `assay run` does; may be repeated",
                 .list = &run.reports},
                {0},
            },
        .examples = "assay verify fixtures/my-agent http://127.0.0.1:3773 --ignore '$.version'\n",
        .operands = &run.operands,
    };
    struct error error;
    bool helped;
    if (!options_read(&line, argc, argv, &helped, &error) && !helped) {
        run.report.exit_code = options_refuse(COMMAND, "%s", error.message);
        run.report.error = mem_strdup(error.message);
    }
    if (!helped)
        judge_and_report(&run);
    int status = run.report.exit_code;
    report_release(&run.report);
    fixture_release(&run.fixture);
    headers_release(&run.credentials);
    json_decref(run.secrets);
    free(run.operands.items);
    free(run.header_lines.items);
    free(run.ignored.items);
    free(run.reports.items);
    return status;
}
