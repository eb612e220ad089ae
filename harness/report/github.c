/* Workflow commands, which GitHub Actions turns into annotations when a step prints them. */
#include "harness/report/report.h"

#include <string.h>

#include "harness/report/digest.h"
#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"

/* `text` has been made visible. Its newlines are encoded, so it cannot start a command. */
static void add_encoded(struct buf *out, struct span text, const char *special)
{
    for (size_t i = 0; i < text.size; i++) {
        if (strchr(special, text.data[i]))
            buf_printf(out, "%%%02X", (unsigned)text.data[i]);
        else
            buf_add_char(out, text.data[i]);
    }
}

static void add_property(struct buf *out, const char *prefix, struct span value)
{
    struct buf visible = {0};
    excerpt_add_visible(&visible, value);
    buf_add_text(out, prefix);
    add_encoded(out, buf_span(&visible), "%:,");
    buf_release(&visible);
}

static void add_message(struct buf *out, struct span text)
{
    buf_add_text(out, "::");
    add_encoded(out, span_trim(text), "%\n");
    buf_add_char(out, '\n');
}

/* An annotation finds its file only by the path from the top of the checkout. */
static void add_file(struct buf *out, const char *path)
{
    const char *workspace = getenv("GITHUB_WORKSPACE");
    char *top = workspace ? realpath(workspace, NULL) : NULL;
    char *whole = realpath(path, NULL);
    struct span rest = span_of(whole);
    bool is_inside = top && span_skip(&rest, top) && span_skip(&rest, "/");
    add_property(out, ",file=", is_inside ? rest : span_of(path));
    free(whole);
    free(top);
}

static void add_annotation(struct buf *out, const char *command, const struct result *result)
{
    const struct place *place = &result->failure->place;
    add_property(out, command, span_of(result->id));
    if (place->path || result->path)
        add_file(out, place->path ? place->path : result->path);
    if (place->line)
        buf_printf(out, ",line=%d,col=%d", place->line, place->column);
    struct buf details = {0};
    terminal_add_details(&details, result);
    add_message(out, buf_span(&details));
    buf_release(&details);
}

void report_add_github(struct buf *out, const struct report *report)
{
    struct buf facts = {0};
    report_add_facts(&facts, "", report);
    if (facts.size) {
        buf_add_text(out, "::notice title=What Assay judged");
        add_message(out, buf_span(&facts));
    }
    buf_truncate(&facts, 0);
    digest_add_culprits(&facts, report);
    if (facts.size) {
        buf_add_text(out, "::notice title=Likely causes");
        add_message(out, buf_span(&facts));
    }
    buf_release(&facts);
    if (report->error) {
        struct buf text = {0};
        excerpt_add_lines(&text, "", span_of(report->error));
        buf_add_text(out, "::error title=No verdict");
        add_message(out, buf_span(&text));
        buf_release(&text);
    }
    for (size_t i = 0; i < report->count; i++) {
        const struct result *result = report->results[i];
        if (result->status == RESULT_FAILED)
            add_annotation(out, "::error title=", result);
        else if (result->status == RESULT_WARNING)
            add_annotation(out, "::warning title=", result);
    }
}
