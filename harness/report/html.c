/*
 * The HTML report: one file with no script, which loads nothing. Whatever a scenario or a peer
 * wrote goes through add_line or add_text, and never into an attribute.
 */
#include "harness/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "harness/report/digest.h"
#include "harness/report/excerpt.h"
#include "harness/report/html_style.h"
#include "harness/report/message.h"
#include "harness/report/terminal.h"
#include "src/base/timestamp.h"
#include "src/base/version.h"

enum {
    MAX_MOMENTS = 300
};

static const char *const labels[] = {
    [RESULT_PASSED] = "Passed",   [RESULT_FAILED] = "Failed",       [RESULT_WARNING] = "Warning",
    [RESULT_SKIPPED] = "Skipped", [RESULT_KNOWN_FAILURE] = "Known",
};

static void add_line(struct buf *out, const char *before, struct span text, const char *after)
{
    struct buf visible = {0};
    excerpt_add_visible(&visible, text);
    buf_add_text(out, before);
    excerpt_add_markup(out, buf_span(&visible));
    buf_add_text(out, after);
    buf_release(&visible);
}

/* The same, but keeps the lines. */
static void add_text(struct buf *out, const char *before, struct span text, const char *after)
{
    struct span line;
    buf_add_text(out, before);
    for (const char *gap = ""; span_split(&text, '\n', &line); gap = "\n")
        add_line(out, gap, line, "");
    buf_add_text(out, after);
}

/* The diagram */

struct lanes {
    const char *parties[2 * MAX_MOMENTS];
    size_t count;
};

/* Adds the lane if it is new. */
static size_t lane_of(struct lanes *lanes, const char *party)
{
    for (size_t i = 0; i < lanes->count; i++) {
        if (strcmp(lanes->parties[i], party) == 0)
            return i;
    }
    lanes->parties[lanes->count] = party;
    return lanes->count++;
}

/* The usual parties always stand in the same order. Agents follow as they appear. */
static void choose_lanes(struct lanes *lanes, const struct moment *moments, size_t count)
{
    static const char *const usual[] = {"client", "gateway", "llm", NULL};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        for (size_t at = 0; at < 2 * count; at++) {
            const char *party = at % 2 ? moments[at / 2].to : moments[at / 2].from;
            if (!usual[i] || strcmp(party, usual[i]) == 0)
                lane_of(lanes, party);
        }
    }
}

static void add_body(struct buf *out, const char *message, const char *marked)
{
    if (!message)
        return;
    struct buf laid_out = {0};
    struct span field = message_lay_out(&laid_out, message, marked);
    struct span text = buf_span(&laid_out);
    size_t start = field.size ? (size_t)(field.data - text.data) : text.size;
    add_text(out, "<pre>", span_slice(text, 0, start), "");
    if (field.size)
        add_text(out, "<mark>", field, "</mark>");
    add_text(out, "", span_from(text, start + field.size), "</pre>");
    buf_release(&laid_out);
}

static void add_moment(struct buf *out, const struct moment *moment, struct lanes *lanes)
{
    size_t from = lane_of(lanes, moment->from), to = lane_of(lanes, moment->to);
    size_t left = from < to ? from : to;
    buf_printf(out,
               "<details class=\"message %s%s\" style=\"--left:%zu;--span:%zu\"%s>"
               "<summary><small>%" PRIu64 " ms</small><span class=track>",
               to < from ? "back" : "call", moment->failed ? " blamed" : "", left,
               from + to - 2 * left, moment->marked ? " open" : "", moment->at_ms);
    add_line(out, "<code>", span_of(moment->summary), moment->failed ? " <b>failed here</b>" : "");
    buf_add_text(out, "</code><i></i></span></summary><div class=bodies>");
    add_body(out, moment->detail, NULL);
    add_body(out, moment->reply, moment->marked);
    if (!moment->detail && !moment->reply)
        buf_add_text(out, "<small>No body.</small>");
    buf_add_text(out, "</div></details>\n");
}

static void add_diagram(struct buf *out, const struct result *result)
{
    size_t first, end;
    struct lanes lanes = {0};
    result_choose_moments(result, MAX_MOMENTS, &first, &end);
    choose_lanes(&lanes, result->timeline + first, end - first);
    buf_printf(out, "<div class=diagram><div style=\"--lanes:%zu\"><div class=lanes>", lanes.count);
    for (size_t i = 0; i < lanes.count; i++)
        add_line(out, "<b>", span_of(lanes.parties[i]), "</b>");
    buf_add_text(out, "</div>\n");
    if (first)
        buf_printf(out, "<small>%zu earlier</small>\n", first);
    for (size_t i = first; i < end; i++)
        add_moment(out, &result->timeline[i], &lanes);
    if (end < result->moment_count)
        buf_printf(out, "<small>%zu later</small>\n", result->moment_count - end);
    buf_add_text(out, "</div></div>\n");
}

/* Results */

static void add_result(struct buf *out, const struct result *result)
{
    buf_printf(out, "<details class=\"result %s\"%s><summary><b>%s</b>",
               result_status_name(result->status), result->status == RESULT_FAILED ? " open" : "",
               labels[result->status]);
    add_line(out, "<span>", span_trim(span_of(result->name)), "");
    add_line(out, "<code>", span_of(result->id), "</code>");
    if (result->reason)
        add_line(out, "<em>", span_trim(span_of(result->reason)), "</em>");
    buf_printf(out, "</span><small>%" PRIu64 " ms</small></summary>\n", result->duration_ms);
    if (result->failure) {
        struct buf text = {0};
        terminal_add_failure(&text, result->failure);
        add_text(out, "<pre>", buf_span(&text), "</pre>\n");
        buf_release(&text);
    }
    if (result->moment_count)
        add_diagram(out, result);
    else
        buf_add_text(out, "<p><small>No traffic.</small></p>\n");
    if (result->traffic)
        add_line(out, "<p>Traffic and gateway log: <code>", span_of(result->traffic),
                 "</code></p>\n");
    if (result->rerun)
        add_text(out, "<pre class=rerun>", span_of(result->rerun), "</pre>\n");
    buf_add_text(out, "</details>\n");
}

/* The results of one topic that failed, or those that did not. */
static void add_results(struct buf *out, const struct report *report, struct span topic,
                        bool failed)
{
    for (size_t i = 0; i < report->count; i++) {
        const struct result *result = report->results[i];
        if ((result->status == RESULT_FAILED) == failed && span_equal(result_topic(result), topic))
            add_result(out, result);
    }
}

/* The page */

static void add_link(struct buf *out, const struct report_group *group, size_t number)
{
    size_t total = 0;
    for (size_t status = 0; status < COUNT_OF(group->counts); status++)
        total += group->counts[status];
    buf_printf(out, "<a href=\"#topic-%zu\">", number);
    add_line(out, "", group->topic, "<small>");
    if (group->counts[RESULT_FAILED])
        buf_printf(out, "<b>%zu failed</b> &middot; ", group->counts[RESULT_FAILED]);
    buf_printf(out, "%zu/%zu</small><span class=bar>", group->counts[RESULT_PASSED], total);
    for (enum result_status status = RESULT_PASSED; status <= RESULT_KNOWN_FAILURE; status++) {
        if (group->counts[status])
            buf_printf(out, "<i class=%s style=\"flex:%zu\"></i>", result_status_name(status),
                       group->counts[status]);
    }
    buf_add_text(out, "</span></a>\n");
}

static void add_filters(struct buf *out, const struct report *report)
{
    buf_printf(out, "<form><label><input type=radio name=show checked> All %zu</label>\n",
               report->count);
    for (enum result_status status = RESULT_PASSED; status <= RESULT_KNOWN_FAILURE; status++) {
        const char *name = result_status_name(status);
        size_t count = report_count(report, status);
        if (count)
            buf_printf(out, "<label class=%s><input type=radio name=show id=%s> %s %zu</label>\n",
                       name, name, labels[status], count);
    }
    buf_add_text(out, "</form>\n");
}

static void add_top(struct buf *out, const struct report *report)
{
    struct timestamp started = timestamp_from_ms(report->started_ms);
    const char *verdict = report->error ? "no verdict" : report->exit_code ? "failed" : "passed";
    buf_printf(out,
               "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
               "<meta name=viewport content=\"width=device-width\">\n"
               "<meta http-equiv=Content-Security-Policy"
               " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
               "<title>Assay: %s</title>\n<style>\n%s</style>\n"
               "<header><h1>Assay: <span class=%s>%s</span></h1>\n"
               "<small>%.10s %.5s UTC &middot; %.1f s &middot; version " ASSAY_VERSION,
               verdict, html_style, report->exit_code ? "failed" : "passed", verdict, started.text,
               strchr(started.text, 'T') + 1, (double)report->duration_ms / 1000);
    if (report->shard_count)
        buf_printf(out, " &middot; shard %zu/%zu", report->shard, report->shard_count);
    buf_add_text(out, "</small>\n");
    add_filters(out, report);
    struct buf facts = {0};
    report_add_facts(&facts, "", report);
    if (facts.size)
        add_text(out, "<pre class=judged>", buf_span(&facts), "</pre>\n");
    buf_truncate(&facts, 0);
    digest_add_culprits(&facts, report);
    if (facts.size)
        add_text(out, "<pre class=judged>", buf_span(&facts), "</pre>\n");
    buf_release(&facts);
    if (report->error)
        add_text(out, "<pre>", span_of(report->error), "</pre>\n");
    buf_add_text(out, "</header>\n");
}

void report_add_html(struct buf *out, const struct report *report)
{
    size_t count;
    struct report_group *groups = report_groups(report, &count);
    add_top(out, report);
    buf_add_text(out, "<nav>\n");
    for (size_t i = 0; i < count; i++)
        add_link(out, &groups[i], i + 1);
    buf_add_text(out, "<p>Click a result for its diagram, and an arrow for its bodies.</p>\n");
    buf_add_text(out, "</nav>\n<main>\n");
    for (size_t i = 0; i < count; i++) {
        buf_printf(out, "<section id=topic-%zu>", i + 1);
        add_line(out, "<h2>", groups[i].topic, "</h2>\n");
        add_results(out, report, groups[i].topic, true);
        add_results(out, report, groups[i].topic, false);
        buf_add_text(out, "</section>\n");
    }
    buf_add_text(out, "</main>\n</html>\n");
    free(groups);
}
