#include "harness/report/changes.h"

#include "harness/report/excerpt.h"

#define LEGEND " (- recorded, + now):\n"
#define ADVICE "--accept ID accepts one change, and --update all of them"

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void add_to_group(json_t *groups, const struct result *result,
                         const struct result_change *change)
{
    json_t *group = json_object_get(groups, change->id);
    if (!group)
        json_object_set_new(groups, change->id, group = json_pack("{s{} s{}}", "in", "examples"));
    json_object_set_new_nocheck(json_object_get(group, "in"), result->id, json_true());
    json_t *examples = json_object_get(group, "examples");
    if (!json_object_get(examples, change->lines))
        json_object_set_new_nocheck(examples, change->lines, jsonx_string(span_of(change->place)));
}

/* A new object: each id to {in: a set of results, examples: lines to their place}. */
static json_t *group_changes(struct result *const *results, size_t count, bool accepted,
                             size_t *recordings)
{
    json_t *groups = json_object();
    *recordings = 0;
    for (size_t i = 0; i < count; i++) {
        bool has_one = false;
        bool counts = accepted || results[i]->status == RESULT_FAILED;
        for (size_t k = 0; counts && k < results[i]->change_count; k++) {
            if (results[i]->changes[k].is_accepted == accepted) {
                add_to_group(groups, results[i], &results[i]->changes[k]);
                has_one = true;
            }
        }
        *recordings += has_one;
    }
    return groups;
}

static void add_recordings(struct buf *out, json_t *in)
{
    size_t count = json_object_size(in), named = 0;
    buf_printf(out, ", in %zu recording%s", count, plural(count));
    for (void *at = json_object_iter(in); at && named < CHANGES_MAX_NAMED;
         at = json_object_iter_next(in, at))
        buf_printf(out, "%s %s", named++ ? "," : ":", json_object_iter_key(at));
    if (named < count)
        buf_printf(out, " and %zu more", count - named);
}

static void add_examples(struct buf *out, json_t *examples)
{
    size_t shown = 0;
    for (void *at = json_object_iter(examples); at && shown < CHANGES_MAX_EXAMPLES;
         at = json_object_iter_next(examples, at), shown++) {
        buf_printf(out, "  @@ %s\n", json_string_value(json_object_iter_value(at)));
        struct span lines = span_of(json_object_iter_key(at));
        for (struct span line; span_split(&lines, '\n', &line);)
            buf_printf(out, "  %.*s\n", SPAN_ARGS(line));
    }
    if (shown < json_object_size(examples))
        buf_add_text(out, "  and the same in other lines\n");
}

static void add_groups(struct buf *out, json_t *groups, bool names_recordings)
{
    size_t shown = 0;
    for (void *at = json_object_iter(groups); at && shown < CHANGES_MAX_SHOWN;
         at = json_object_iter_next(groups, at), shown++) {
        buf_printf(out, "change %s", json_object_iter_key(at));
        if (names_recordings)
            add_recordings(out, json_object_get(json_object_iter_value(at), "in"));
        buf_add_char(out, '\n');
        add_examples(out, json_object_get(json_object_iter_value(at), "examples"));
    }
    if (shown < json_object_size(groups))
        buf_printf(out, "and %zu more\n", json_object_size(groups) - shown);
}

void changes_add_note(struct result *result)
{
    size_t recordings;
    json_t *groups = group_changes(&result, 1, false, &recordings);
    size_t count = json_object_size(groups);
    struct buf text = {0};
    add_groups(&text, groups, false);
    if (count)
        failure_note(result->failure, "%zu change%s" LEGEND "%.*s", count, plural(count),
                     SPAN_ARGS(span_slice(buf_span(&text), 0, text.size - 1)));
    if (result->failure->is_only_changes)
        failure_note(result->failure, ADVICE);
    buf_release(&text);
    json_decref(groups);
}

bool changes_tell_all_of(const struct report *report, const struct result *result)
{
    return report->count > 1 && result->status == RESULT_FAILED && result->failure->is_only_changes;
}

static bool add_section(struct buf *out, const struct report *report, bool accepted)
{
    size_t recordings;
    json_t *groups = group_changes(report->results, report->count, accepted, &recordings);
    size_t count = json_object_size(groups);
    struct buf text = {0};
    add_groups(&text, groups, true);
    if (count) {
        buf_printf(out, "\n%s%zu change%s, in %zu recording%s" LEGEND, accepted ? "accepted " : "",
                   count, plural(count), recordings, plural(recordings));
        excerpt_add_lines(out, "  ", buf_span(&text));
    }
    buf_release(&text);
    json_decref(groups);
    return count > 0;
}

void changes_add_summary(struct buf *out, const struct report *report)
{
    add_section(out, report, true);
    if (report->count > 1 && add_section(out, report, false))
        buf_add_text(out, ADVICE ". Run a recording alone to see its traffic.\n");
}

bool changes_have_id(const struct report *report, const char *id)
{
    for (size_t i = 0; i < report->count; i++)
        for (size_t k = 0; k < report->results[i]->change_count; k++)
            if (strcmp(report->results[i]->changes[k].id, id) == 0)
                return true;
    return false;
}
