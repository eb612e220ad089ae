/* The TAP report, in version 13, which every consumer reads. */
#include "harness/report/report.h"

#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"

/* A bare # would start a directive, and so could turn a failure into a TODO. */
static void add_text(struct buf *out, const char *prefix, const char *text)
{
    struct buf visible = {0};
    excerpt_add_visible(&visible, span_trim(span_of(text)));
    buf_add_text(out, visible.size ? prefix : "");
    for (size_t i = 0; i < visible.size; i++) {
        if (visible.data[i] == '#' || visible.data[i] == '\\')
            buf_add_char(out, '\\');
        buf_add_char(out, visible.data[i]);
    }
    buf_release(&visible);
}

static void add_point(struct buf *out, size_t number, const struct result *result)
{
    bool is_known = result->status == RESULT_KNOWN_FAILURE;
    buf_printf(out, "%s %zu", is_known || result->status == RESULT_FAILED ? "not ok" : "ok",
               number);
    add_text(out, " - ", result->id);
    add_text(out, ": ", result->name);
    if (is_known || result->status == RESULT_SKIPPED) {
        buf_add_text(out, is_known ? " # TODO" : " # SKIP");
        add_text(out, " ", result->reason);
    }
    buf_add_char(out, '\n');
    if (result->status == RESULT_FAILED || result->status == RESULT_WARNING) {
        struct buf details = {0};
        terminal_add_details(&details, result);
        struct span rest = buf_span(&details);
        for (struct span line; span_split(&rest, '\n', &line);)
            buf_printf(out, "#%.*s\n", SPAN_ARGS(line));
        buf_release(&details);
    }
}

void report_add_tap(struct buf *out, const struct report *report)
{
    buf_printf(out, "TAP version 13\n1..%zu\n", report->count);
    report_add_facts(out, "# ", report);
    for (size_t i = 0; i < report->count; i++)
        add_point(out, i + 1, report->results[i]);
    if (report->error) {
        buf_add_text(out, "Bail out!");
        add_text(out, " ", report->error);
        buf_add_char(out, '\n');
    }
}
