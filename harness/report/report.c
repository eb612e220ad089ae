#include "harness/report/report.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/report/excerpt.h"
#include "src/base/file.h"
#include "src/base/timestamp.h"

static const struct kind {
    const char *name;
    void (*add)(struct buf *out, const struct report *report);
} kinds[] = {
    {"json", report_add_json},         {"junit", report_add_junit},   {"tap", report_add_tap},
    {"markdown", report_add_markdown}, {"github", report_add_github}, {"html", report_add_html},
};

void report_release(struct report *report)
{
    for (size_t i = 0; i < report->count; i++)
        result_free(report->results[i]);
    free(report->results);
    json_decref(report->judged);
    free(report->error);
    *report = (struct report){0};
}

void report_add(struct report *report, struct result *result)
{
    report->results = mem_grow(report->results, report->count, sizeof *report->results);
    report->results[report->count++] = result;
}

struct result *report_find(const struct report *report, const char *id)
{
    for (size_t i = 0; i < report->count; i++) {
        if (!strcmp(report->results[i]->id, id))
            return report->results[i];
    }
    return NULL;
}

size_t report_count(const struct report *report, enum result_status status)
{
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++)
        count += report->results[i]->status == status;
    return count;
}

void report_name_target(struct report *report, json_t *target)
{
    if (!report->judged)
        report->judged = mem_check(json_array());
    bool is_new = true;
    for (size_t i = 0; i < json_array_size(report->judged); i++)
        is_new &= !json_equal(json_array_get(report->judged, i), target);
    if (is_new)
        json_array_append(report->judged, target);
    json_decref(target);
}

static void add_fact(json_t *facts, const char *name, json_t *value)
{
    if (json_is_string(value))
        json_array_append_new(facts, json_pack("{ss sO}", "name", name, "value", value));
}

json_t *report_facts(const struct report *report)
{
    json_t *facts = mem_check(json_array()), *value;
    const char *name;
    for (size_t i = 0; i < json_array_size(report->judged); i++) {
        json_object_foreach (json_array_get(report->judged, i), name, value) {
            add_fact(facts, name, value);
            for (size_t j = 0; j < json_array_size(value); j++)
                add_fact(facts, name, json_array_get(value, j));
        }
    }
    return facts;
}

void report_add_facts(struct buf *out, const char *prefix, const struct report *report)
{
    json_t *facts = report_facts(report);
    for (size_t i = 0; i < json_array_size(facts); i++) {
        buf_add_text(out, prefix);
        excerpt_add_visible(out, jsonx_span(jsonx_get(json_array_get(facts, i), "name")));
        buf_add_text(out, ": ");
        excerpt_add_visible(out, jsonx_span(jsonx_get(json_array_get(facts, i), "value")));
        buf_add_char(out, '\n');
    }
    json_decref(facts);
}

void report_give_up(struct report *report, const char *command, int exit_code, const char *reason)
{
    struct buf text = {0};
    excerpt_add_lines(&text, "", span_of(reason));
    fprintf(stderr, "%s: %s", command, buf_text(&text));
    buf_release(&text);
    if (!report->error) {
        report->exit_code = exit_code;
        report->error = mem_strdup(reason);
    }
}

static int compare_groups(const void *left, const void *right)
{
    const struct report_group *a = left, *b = right;
    int order = !a->counts[RESULT_FAILED] - !b->counts[RESULT_FAILED];
    bool is_shorter = a->topic.size < b->topic.size;
    if (!order)
        order = memcmp(a->topic.data, b->topic.data, (is_shorter ? a : b)->topic.size);
    return order ? order : is_shorter ? -1 : a->topic.size > b->topic.size;
}

struct report_group *report_groups(const struct report *report, size_t *count)
{
    struct report_group *groups = mem_alloc((report->count + 1) * sizeof *groups);
    *count = 0;
    for (size_t i = 0; i < report->count; i++) {
        struct span topic = result_topic(report->results[i]);
        size_t at = 0;
        while (at < *count && !span_equal(groups[at].topic, topic))
            at++;
        if (at == *count)
            groups[(*count)++].topic = topic;
        groups[at].counts[report->results[i]->status]++;
    }
    qsort(groups, *count, sizeof *groups, compare_groups);
    return groups;
}

static const struct kind *read_target(const char *target, const char **path, struct error *error)
{
    struct buf forms = {0};
    const struct kind *found = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct span rest = span_of(target);
        if (span_skip(&rest, kinds[i].name) && span_skip(&rest, "=") && rest.size) {
            found = &kinds[i];
            *path = rest.data;
        }
        buf_printf(&forms, "%s%s=FILE", i ? " or " : "", kinds[i].name);
    }
    if (!found)
        error_set(error, "--report takes %s, not \"%s\"", buf_text(&forms), target);
    buf_release(&forms);
    return found;
}

const char *report_path(const char *target, struct error *error)
{
    const char *path = NULL;
    return read_target(target, &path, error) ? path : NULL;
}

bool report_goes_to_stream(const char *path)
{
    static const char *const prefixes[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (span_starts_with(span_of(path), prefixes[i]))
            return true;
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

/* A link stays, and so does a file in a folder that is read-only. */
void report_discard(const char *path)
{
    struct stat status;
    if (report_goes_to_stream(path) || lstat(path, &status) != 0)
        return;
    if ((!S_ISREG(status.st_mode) || unlink(path) != 0) && truncate(path, 0) != 0)
        return; /* the write that follows fails too, and says why */
}

bool report_write(const struct report *report, const char *target, struct error *error)
{
    const char *path = NULL;
    const struct kind *kind = read_target(target, &path, error);
    if (!kind)
        return false;
    struct buf text = {0};
    kind->add(&text, report);
    bool ok = file_write(path, buf_span(&text), error) ||
              error_prefix(error, "cannot write the %s report", kind->name);
    if (!ok)
        report_discard(path);
    buf_release(&text);
    return ok;
}

bool report_begin(const char *target, int exit_code, struct error *error)
{
    const char *path = report_path(target, error);
    if (!path)
        return false;
    char message[] = "the run has not finished";
    struct report unfinished = {
        .started_ms = timestamp_now_ms(),
        .exit_code = exit_code,
        .error = message,
    };
    return report_goes_to_stream(path) || report_write(&unfinished, target, error);
}
