/* The Markdown report. All that a scenario or a peer wrote is in code, where nothing is markup. */
#include "harness/report/report.h"

#include "harness/report/digest.h"
#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"

enum {
    MAX_IN_FULL = 50 /* of each status: GitHub drops a job's summary of more than 1 MiB */
};

/* More backticks than `text` has in a row, and at least `least`. */
static void add_fence(struct buf *out, struct span text, size_t least)
{
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        if (run >= least)
            least = run + 1;
    }
    while (least--)
        buf_add_char(out, '`');
}

static void add_code(struct buf *out, struct span text, bool in_table)
{
    struct buf visible = {0};
    excerpt_add_visible(&visible, span_trim(text));
    const char *pad = !visible.size || span_contains(text, "`") ? " " : "";
    add_fence(out, text, 1);
    buf_add_text(out, pad);
    for (size_t i = 0; i < visible.size; i++) {
        /* A table is cut into cells before code is looked for. */
        if (in_table && visible.data[i] == '|')
            buf_add_text(out, "\\x7c");
        else
            buf_add_char(out, visible.data[i]);
    }
    buf_add_text(out, pad);
    add_fence(out, text, 1);
    buf_release(&visible);
}

static void add_block(struct buf *out, struct span text)
{
    add_fence(out, text, 3);
    buf_add_text(out, "text\n");
    excerpt_add_lines(out, "", text);
    add_fence(out, text, 3);
    buf_add_char(out, '\n');
}

static void add_table(struct buf *out, const struct report *report)
{
    size_t count;
    struct report_group *groups = report_groups(report, &count);
    buf_add_text(out, "\n| Topic | Passed | Failed | Warnings | Skipped | Known failures |\n"
                      "|---|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < count; i++) {
        buf_add_text(out, "| ");
        add_code(out, groups[i].topic, true);
        for (size_t status = 0; status < COUNT_OF(groups[i].counts); status++)
            buf_printf(out, " | %zu", groups[i].counts[status]);
        buf_add_text(out, " |\n");
    }
    free(groups);
}

static void add_in_full(struct buf *out, const struct result *result)
{
    struct buf text = {0};
    terminal_add_headline(&text, result);
    buf_add_char(&text, '\n');
    terminal_add_details(&text, result);
    buf_add_text(out, "#### ");
    add_code(out, span_of(result->id), false);
    buf_add_text(out, "\n\n");
    add_block(out, buf_span(&text));
    buf_add_char(out, '\n');
    buf_release(&text);
}

static void add_in_brief(struct buf *out, const struct result *result)
{
    buf_add_text(out, "- ");
    add_code(out, span_of(result->id), false);
    buf_add_text(out, ": ");
    add_code(out, span_of(result->reason ? result->reason : result->failure->reason), false);
    buf_add_char(out, '\n');
}

static void add_section(struct buf *out, const struct report *report, enum result_status status,
                        const char *title, size_t max_in_full)
{
    if (report_count(report, status))
        buf_printf(out, "\n### %s\n\n", title);
    for (size_t i = 0, shown = 0; i < report->count; i++) {
        if (report->results[i]->status != status)
            continue;
        if (shown++ < max_in_full)
            add_in_full(out, report->results[i]);
        else
            add_in_brief(out, report->results[i]);
    }
}

void report_add_markdown(struct buf *out, const struct report *report)
{
    buf_printf(out, "## Assay: %s%zu passed, %zu failed, %zu skipped\n",
               report->error ? "no verdict; " : "", report_count(report, RESULT_PASSED),
               report_count(report, RESULT_FAILED), report_count(report, RESULT_SKIPPED));
    struct buf facts = {0};
    report_add_facts(&facts, "", report);
    if (facts.size) {
        buf_add_char(out, '\n');
        add_block(out, buf_span(&facts));
    }
    buf_release(&facts);
    if (report->error) {
        buf_add_char(out, '\n');
        add_block(out, span_of(report->error));
    }
    if (report->count)
        add_table(out, report);
    struct buf culprits = {0};
    digest_add_culprits(&culprits, report);
    if (culprits.size) {
        buf_add_text(out, "\n### Likely causes\n\n");
        add_block(out, buf_span(&culprits));
    }
    buf_release(&culprits);
    add_section(out, report, RESULT_FAILED, "Failed", MAX_IN_FULL);
    add_section(out, report, RESULT_WARNING, "Warnings", MAX_IN_FULL);
    add_section(out, report, RESULT_KNOWN_FAILURE, "Known failures", 0);
    add_section(out, report, RESULT_SKIPPED, "Skipped", 0);
}
