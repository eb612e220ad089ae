/* The JUnit report, in the subset that Jenkins, GitLab and GitHub's actions all read. */
#include "harness/report/report.h"

#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"
#include "src/base/timestamp.h"

static void add_attribute(struct buf *out, const char *name, const char *value)
{
    if (!value)
        return;
    struct buf visible = {0};
    excerpt_add_visible(&visible, span_of(value));
    buf_printf(out, " %s=\"", name);
    excerpt_add_markup(out, buf_span(&visible));
    buf_add_char(out, '"');
    buf_release(&visible);
}

static void add_time(struct buf *out, uint64_t duration_ms)
{
    buf_printf(out, " time=\"%.3f\"", (double)duration_ms / 1000);
}

static void add_details(struct buf *out, const struct result *result)
{
    struct buf details = {0};
    terminal_add_details(&details, result);
    excerpt_add_markup(out, buf_span(&details));
    buf_release(&details);
}

static void add_failure(struct buf *out, const struct result *result)
{
    char *message = failure_message(result->failure);
    buf_add_text(out, "      <failure");
    add_attribute(out, "message", message);
    buf_add_char(out, '>');
    add_details(out, result);
    buf_add_text(out, "</failure>\n");
    free(message);
}

static void add_skipped(struct buf *out, const char *prefix, const char *reason)
{
    char *message = buf_format("%s%s", prefix, reason);
    buf_add_text(out, "      <skipped");
    add_attribute(out, "message", message);
    buf_add_text(out, "/>\n");
    free(message);
}

static void add_case(struct buf *out, const struct result *result)
{
    buf_add_text(out, "    <testcase");
    add_attribute(out, "classname", result->id);
    add_attribute(out, "name", *result->name ? result->name : result->id);
    add_attribute(out, "file", result->path);
    add_time(out, result->duration_ms);
    buf_add_text(out, result->status == RESULT_PASSED ? "/>\n" : ">\n");
    switch (result->status) {
    case RESULT_PASSED:
        return;
    case RESULT_FAILED:
        add_failure(out, result);
        break;
    case RESULT_WARNING:
        buf_add_text(out, "      <system-out>");
        add_details(out, result);
        buf_add_text(out, "</system-out>\n");
        break;
    case RESULT_SKIPPED:
        add_skipped(out, "", result->reason);
        break;
    case RESULT_KNOWN_FAILURE:
        add_skipped(out, "known failure: ", result->reason);
        break;
    }
    buf_add_text(out, "    </testcase>\n");
}

/* JUnit has no word for a run that broke off, so that becomes a case of its own. */
static void add_error(struct buf *out, const char *error)
{
    buf_add_text(out, "    <testcase classname=\"assay\" name=\"The run reaches a verdict\">\n"
                      "      <error");
    add_attribute(out, "message", error);
    buf_add_text(out, "/>\n    </testcase>\n");
}

static void add_totals(struct buf *out, const struct report *report)
{
    size_t errors = report->error ? 1 : 0;
    buf_printf(out, " name=\"assay\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
               report->count + errors, report_count(report, RESULT_FAILED), errors,
               report_count(report, RESULT_SKIPPED) + report_count(report, RESULT_KNOWN_FAILURE));
    add_time(out, report->duration_ms);
}

static void add_properties(struct buf *out, const struct report *report)
{
    json_t *facts = report_facts(report);
    size_t count = json_array_size(facts);
    buf_add_text(out, count ? "    <properties>\n" : "");
    for (size_t i = 0; i < count; i++) {
        buf_add_text(out, "      <property");
        add_attribute(out, "name", jsonx_text(json_array_get(facts, i), "name"));
        add_attribute(out, "value", jsonx_text(json_array_get(facts, i), "value"));
        buf_add_text(out, "/>\n");
    }
    buf_add_text(out, count ? "    </properties>\n" : "");
    json_decref(facts);
}

void report_add_junit(struct buf *out, const struct report *report)
{
    buf_add_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_totals(out, report);
    buf_add_text(out, ">\n  <testsuite");
    add_totals(out, report);
    add_attribute(out, "timestamp", timestamp_from_ms(report->started_ms).text);
    buf_add_text(out, ">\n");
    add_properties(out, report);
    for (size_t i = 0; i < report->count; i++)
        add_case(out, report->results[i]);
    if (report->error)
        add_error(out, report->error);
    buf_add_text(out, "  </testsuite>\n</testsuites>\n");
}
