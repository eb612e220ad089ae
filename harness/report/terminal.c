#include "harness/report/terminal.h"

#include <inttypes.h>
#include <string.h>

#include "harness/report/excerpt.h"
#include "harness/report/message.h"
#include "src/base/utf8.h"

enum {
    TIME_COLUMN = 92,
    SUMMARY_WIDTH = 44,
    MAX_SUMMARY_CHARS = 200,
    MAX_INLINE_CHARS = 70,
    MAX_SOURCE_CHARS = 140,
    SOURCE_CHARS_BEFORE = 40,
};

static void add_visible(struct buf *out, const char *text)
{
    excerpt_add_visible(out, span_of(text));
}

/* The characters that have been added since `start`. */
static size_t width_since(const struct buf *out, size_t start)
{
    return utf8_length(span_from(buf_span(out), start));
}

static void add_repeated(struct buf *out, char c, size_t count)
{
    while (count--)
        buf_add_char(out, c);
}

static void pad(struct buf *out, size_t start, size_t width)
{
    size_t used = width_since(out, start);
    add_repeated(out, ' ', used < width ? width - used : 0);
}

/* Text that may have several lines, of which the first continues the current one. */
static void add_paragraph(struct buf *out, const char *text)
{
    struct span rest = span_of(text);
    struct span first = {0};
    span_split(&rest, '\n', &first);
    excerpt_add_visible(out, first);
    buf_add_char(out, '\n');
    excerpt_add_lines(out, "     ", rest);
}

void terminal_add_headline(struct buf *out, const struct result *result)
{
    static const char *const labels[] = {
        [RESULT_PASSED] = "PASS",  [RESULT_FAILED] = "FAIL",         [RESULT_WARNING] = "WARN",
        [RESULT_SKIPPED] = "SKIP", [RESULT_KNOWN_FAILURE] = "KNOWN",
    };
    size_t start = out->size;
    buf_printf(out, "%s ", labels[result->status]);
    add_visible(out, result->id);
    buf_add_text(out, "  ");
    if (result->reason) {
        excerpt_add_visible(out, span_trim(span_of(result->reason)));
    } else {
        excerpt_add_visible(out, span_trim(span_of(result->name)));
    }
    /* A check comes from no file and is not timed. */
    if (!result->reason && (result->path || result->duration_ms)) {
        pad(out, start, TIME_COLUMN);
        buf_printf(out, " %4" PRIu64 " ms", result->duration_ms);
    }
    buf_add_char(out, '\n');
}

/* The place */

static void add_location(struct buf *out, const struct place *place)
{
    add_visible(out, place->path);
    if (place->line)
        buf_printf(out, ":%d:%d", place->line, place->column);
}

/* The source line, cut if it is long, and then a line of carets that is left open. */
static void add_source(struct buf *out, const struct place *place)
{
    struct span line = span_of(place->text);
    size_t column = place->column > 0 ? (size_t)place->column - 1 : 0;
    bool cut = utf8_length(line) > MAX_SOURCE_CHARS && column > SOURCE_CHARS_BEFORE;
    if (cut) {
        line = span_from(line, utf8_first(line, column - SOURCE_CHARS_BEFORE).size);
        column = SOURCE_CHARS_BEFORE;
    }
    struct span shown = utf8_first(line, MAX_SOURCE_CHARS);
    struct span before = utf8_first(shown, column);
    struct span marked = utf8_first(span_from(shown, before.size), (size_t)place->width);

    size_t start = out->size;
    buf_printf(out, "  %2d ", place->line);
    size_t gutter = width_since(out, start);
    buf_add_text(out, cut ? "| ..." : "| ");
    excerpt_add_visible(out, before);
    size_t from = width_since(out, start);
    excerpt_add_visible(out, marked);
    size_t carets = width_since(out, start) - from;
    excerpt_add_visible(out, span_from(shown, before.size + marked.size));
    buf_add_text(out, shown.size < line.size ? "...\n" : "\n");

    add_repeated(out, ' ', gutter);
    buf_add_char(out, '|');
    add_repeated(out, ' ', from - gutter - 1);
    add_repeated(out, '^', carets ? carets : 1);
}

static void add_heading(struct buf *out, const struct failure *failure)
{
    const struct place *place = &failure->place;
    buf_add_text(out, "  ");
    if (place->path) {
        add_location(out, place);
        buf_add_text(out, failure->title || !place->text ? ": " : "");
    }
    add_visible(out, failure->title);
    if (place->text) {
        buf_add_char(out, '\n');
        add_source(out, place);
        buf_add_char(out, ' ');
    } else if (failure->title) {
        buf_add_text(out, ": ");
    }
    add_paragraph(out, failure->reason);
}

void terminal_add_mistake(struct buf *out, const struct failure *failure)
{
    if (failure->place.path) {
        add_location(out, &failure->place);
        buf_add_text(out, ": ");
    }
    add_paragraph(out, failure->reason);
    if (failure->place.text) {
        add_source(out, &failure->place);
        buf_add_char(out, '\n');
    }
}

/* The value */

/* Shows a long text around the point where it stops agreeing with what was sought. */
static void add_block(struct buf *out, struct span text, struct span sought)
{
    struct span near = excerpt_near_miss(text, sought);
    size_t focus = near.size ? (size_t)(near.data - text.data) : 0;
    if (near.size < sought.size && span_equal(near, span_slice(sought, 0, near.size)))
        focus += near.size;
    struct span window = excerpt_window(text, focus);
    size_t before = (size_t)(window.data - text.data);
    size_t after = text.size - before - window.size;
    if (before)
        buf_printf(out, "     [%zu bytes before]\n", before);
    excerpt_add_lines(out, "     ", window);
    if (after)
        buf_printf(out, "     [%zu bytes after]\n", after);
}

static void add_value(struct buf *out, const struct failure *failure)
{
    buf_add_text(out, "  ");
    add_visible(out, failure->subject);
    if (!failure->value) {
        buf_add_text(out, " was not there\n");
        return;
    }
    struct buf json = {0};
    struct span text = jsonx_span(failure->value);
    jsonx_write(&json, failure->value);
    if (utf8_length(buf_span(&json)) <= MAX_INLINE_CHARS) {
        /* In quotes, so that white space at either end shows, and 1 differs from "1". */
        buf_add_text(out, " was: ");
        excerpt_add_visible(out, buf_span(&json));
        buf_add_char(out, '\n');
    } else {
        buf_add_text(out, " was:\n");
        if (!json_is_string(failure->value)) {
            buf_truncate(&json, 0);
            jsonx_write_pretty(&json, failure->value);
            text = buf_span(&json);
        }
        add_block(out, text, span_of(failure->sought));
    }
    buf_release(&json);
}

/* The timeline */

static void add_moment(struct buf *out, const struct moment *moment, size_t party_width)
{
    buf_printf(out, "  %4" PRIu64 " ms  ", moment->at_ms);
    size_t start = out->size;
    add_visible(out, moment->from);
    pad(out, start, party_width);
    buf_add_text(out, " -> ");
    start = out->size;
    add_visible(out, moment->to);
    pad(out, start, party_width);
    buf_add_text(out, "  ");
    start = out->size;
    struct span summary = utf8_first(span_of(moment->summary), MAX_SUMMARY_CHARS);
    excerpt_add_visible(out, summary);
    buf_add_text(out, moment->summary[summary.size] ? "..." : "");
    if (moment->failed) {
        pad(out, start, SUMMARY_WIDTH);
        buf_add_text(out, " " TERMINAL_FAILED_HERE);
    }
    buf_add_char(out, '\n');
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void add_timeline(struct buf *out, const struct result *result)
{
    size_t first, end, party_width = 0;
    result_choose_moments(result, TERMINAL_MAX_MOMENTS, &first, &end);
    for (size_t i = first; i < end; i++) {
        const struct moment *moment = &result->timeline[i];
        party_width = larger(party_width, larger(strlen(moment->from), strlen(moment->to)));
    }
    if (first)
        buf_printf(out, "     [%zu earlier]\n", first);
    for (size_t i = first; i < end; i++)
        add_moment(out, &result->timeline[i], party_width);
    if (end < result->moment_count)
        buf_printf(out, "     [%zu later]\n", result->moment_count - end);
}

/* The lines around the field at fault, whose own lines are marked in the margin. */
static void add_message(struct buf *out, const char *label, const char *message, const char *path)
{
    if (!message)
        return;
    struct buf text = {0};
    struct span field = message_lay_out(&text, message, path);
    struct span rest =
        excerpt_window(buf_span(&text), field.size ? (size_t)(field.data - text.data) : 0);
    buf_printf(out, "\n  %s%s:\n", label, rest.size < text.size ? ", in part" : "");
    for (struct span line; span_split(&rest, '\n', &line);) {
        bool is_marked =
            field.size && line.data + line.size > field.data && line.data < field.data + field.size;
        buf_add_text(out, is_marked ? "   > " : line.size ? "     " : "");
        excerpt_add_visible(out, line);
        buf_add_char(out, '\n');
    }
    buf_release(&text);
}

void terminal_add_failure(struct buf *out, const struct failure *failure)
{
    add_heading(out, failure);
    if (failure->subject || failure->note_count || failure->advice)
        buf_add_char(out, '\n');
    if (failure->subject)
        add_value(out, failure);
    for (size_t i = 0; i < failure->note_count; i++) {
        buf_add_text(out, "  note: ");
        add_paragraph(out, failure->notes[i]);
    }
    if (failure->culprit) {
        buf_add_text(out, "  likely cause: ");
        add_paragraph(out, failure->culprit);
    }
    if (failure->advice) {
        buf_add_text(out, "  to fix it: ");
        add_paragraph(out, failure->advice);
    }
}

void terminal_add_details(struct buf *out, const struct result *result)
{
    terminal_add_failure(out, result->failure);
    for (size_t i = 0; i < result->moment_count; i++) {
        const struct moment *moment = &result->timeline[i];
        if (moment->marked) {
            add_message(out, "request", moment->detail, NULL);
            add_message(out, "reply", moment->reply, moment->marked);
        }
    }
    if (result->moment_count) {
        buf_add_char(out, '\n');
        add_timeline(out, result);
    }
    if (result->traffic || result->rerun)
        buf_add_char(out, '\n');
    if (result->traffic) {
        buf_add_text(out, "  traffic and log: ");
        add_paragraph(out, result->traffic);
    }
    if (result->rerun) {
        /* Later lines are inside quotes, where an indent would change the command. */
        buf_add_text(out, "  rerun: ");
        excerpt_add_lines(out, "", span_of(result->rerun));
    }
}

void terminal_add_summary(struct buf *out, const struct report *report)
{
    size_t known = report_count(report, RESULT_KNOWN_FAILURE);
    size_t warnings = report_count(report, RESULT_WARNING);
    if (known)
        buf_printf(out, "%zu known failure%s, ", known, known == 1 ? "" : "s");
    if (warnings)
        buf_printf(out, "%zu warning%s, ", warnings, warnings == 1 ? "" : "s");
    buf_printf(out, "%.1f s\n", (double)report->duration_ms / 1000);
    buf_printf(out, "%zu passed, %zu failed, %zu skipped\n", report_count(report, RESULT_PASSED),
               report_count(report, RESULT_FAILED), report_count(report, RESULT_SKIPPED));
}
