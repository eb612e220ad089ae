#include "harness/report/digest.h"

#include <string.h>

#include "harness/report/excerpt.h"
#include "harness/report/terminal.h"

#define WRAP_COLUMN 80

void digest_add_passes(struct buf *out, const struct report *report)
{
    size_t count, line_start = out->size;
    struct report_group *groups = report_groups(report, &count);
    bool is_first = true;
    for (const struct report_group *group = groups; group < groups + count; group++) {
        if (!group->counts[RESULT_PASSED])
            continue;
        buf_add_text(out, is_first ? "Passed:" : ",");
        is_first = false;
        if (out->size - line_start > WRAP_COLUMN) {
            line_start = out->size;
            buf_add_text(out, "\n       ");
        }
        buf_add_char(out, ' ');
        excerpt_add_visible(out, group->topic);
        buf_printf(out, " %zu", group->counts[RESULT_PASSED]);
    }
    buf_add_text(out, is_first ? "" : "\n");
    free(groups);
}

struct skip {
    const struct result *first;
    size_t count, position;
};

static bool is_skipped_like(const struct result *result, const struct skip *skip)
{
    return result->status == RESULT_SKIPPED && !strcmp(result->reason, skip->first->reason);
}

static int compare_skips(const void *left, const void *right)
{
    const struct skip *a = left, *b = right;
    int order = !strstr(a->first->reason, " --") - !strstr(b->first->reason, " --");
    if (!order && a->count != b->count)
        order = a->count > b->count ? -1 : 1;
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

static struct skip *group_skips(const struct report *report, size_t *count)
{
    struct skip *skips = mem_resize(NULL, report->count + 1, sizeof *skips);
    *count = 0;
    for (size_t i = 0; i < report->count; i++) {
        if (report->results[i]->status != RESULT_SKIPPED)
            continue;
        size_t at = 0;
        while (at < *count && !is_skipped_like(report->results[i], &skips[at]))
            at++;
        if (at == *count)
            skips[(*count)++] = (struct skip){report->results[i], .position = i};
        skips[at].count++;
    }
    qsort(skips, *count, sizeof *skips, compare_skips);
    return skips;
}

/* The id of a lone result, or else each topic once. */
static void add_topics(struct buf *out, const struct report *report, const struct skip *skip)
{
    json_t *named = mem_check(json_object());
    for (size_t i = skip->position; i < report->count; i++) {
        const struct result *result = report->results[i];
        struct span name = skip->count == 1 ? span_of(result->id) : result_topic(result);
        if (!is_skipped_like(result, skip) || json_object_getn(named, name.data, name.size))
            continue;
        buf_add_text(out, json_object_size(named) ? ", " : "");
        excerpt_add_visible(out, name);
        json_object_setn_new_nocheck(named, name.data, name.size, json_null());
    }
    json_decref(named);
}

size_t digest_add_skips(struct buf *out, const struct report *report)
{
    size_t count, left_out = report_count(report, RESULT_SKIPPED);
    struct skip *skips = group_skips(report, &count);
    buf_add_text(out, count ? "Skipped:\n" : "");
    for (size_t i = 0; i < count && i < DIGEST_MAX_REASONS; i++) {
        buf_printf(out, "%5zu  ", skips[i].count);
        excerpt_add_visible(out, span_trim(span_of(skips[i].first->reason)));
        buf_add_text(out, " (");
        add_topics(out, report, &skips[i]);
        buf_add_text(out, ")\n");
        left_out -= skips[i].count;
    }
    free(skips);
    return left_out;
}

static const char *culprit_of(const struct result *result)
{
    bool is_finding = result->status == RESULT_FAILED || result->status == RESULT_WARNING;
    return is_finding ? result->failure->culprit : NULL;
}

void digest_add_culprits(struct buf *out, const struct report *report)
{
    json_t *shown = mem_check(json_object());
    for (size_t first = 0; first < report->count; first++) {
        const char *culprit = culprit_of(report->results[first]);
        if (!span_of(culprit).size || json_object_get(shown, culprit))
            continue;
        buf_add_text(out, json_object_size(shown) ? "\nLikely cause: " : "Likely cause: ");
        excerpt_add_visible(out, span_of(culprit));
        buf_add_char(out, '\n');
        json_object_set_new_nocheck(shown, culprit, json_null());
        for (size_t i = first; i < report->count; i++) {
            if (!span_is(span_of(culprit_of(report->results[i])), culprit))
                continue;
            buf_add_text(out, "  ");
            terminal_add_headline(out, report->results[i]);
        }
    }
    json_decref(shown);
}
