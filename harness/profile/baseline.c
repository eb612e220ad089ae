#include "harness/profile/baseline.h"

#include <string.h>

#include "harness/profile/cause.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define INDENT 2
#define MAX_LINE_BYTES 100 /* of the list of checks */

void baseline_release(struct baseline *baseline)
{
    json_decref(baseline->passed);
    json_decref(baseline->failed);
    json_decref(baseline->checked);
}

/* Appends text with a '?' for all but printable ASCII, which is safe in any YAML string. */
static void add_printable(struct buf *out, const char *text, const char *ending)
{
    if (!text)
        return;
    for (; *text; text++)
        buf_add_char(out, (char)(*text >= ' ' && *text <= '~' ? *text : '?'));
    buf_add_text(out, ending);
}

static char *describe(const struct failure *failure)
{
    struct buf text = {0};
    add_printable(&text, failure->title, ": ");
    if (!span_is(span_of(failure->subject), FAILURE_OUTPUT_SUBJECT))
        add_printable(&text, failure->subject, ": ");
    add_printable(&text, failure->reason, "");
    if (text.size > BASELINE_MAX_REASON_BYTES)
        buf_truncate(&text, BASELINE_MAX_REASON_BYTES);
    return buf_take(&text);
}

static void note_failure(struct baseline *baseline, const struct result *result)
{
    if (!json_object_get(baseline->failed, result->id))
        json_object_set_new(baseline->failed, result->id,
                            json_pack("{so s{}}", PROFILE_REASON,
                                      jsonx_string(span_of(result->reason)), PROFILE_CAUSE));
    json_t *seen = json_object_get(json_object_get(baseline->failed, result->id), PROFILE_CAUSE);
    char *cause = cause_of(result->failure), *pattern = cause_with_any_value(result->failure);
    json_object_set_new(seen, cause, json_string(pattern));
    free(pattern);
    free(cause);
}

void baseline_judge(struct baseline *baseline, const struct profile *profile, struct result *result)
{
    if (!baseline->passed) {
        baseline->passed = mem_check(json_object());
        baseline->failed = mem_check(json_object());
    }
    if (result->status == RESULT_PASSED)
        json_object_set_new(baseline->passed, result->id, json_true());
    if (result->status != RESULT_FAILED)
        return;
    if (result->failure->is_fatal) {
        failure_note(result->failure, "a gateway that dies cannot be a known failure");
        return;
    }
    const char *reason = profile_reason(profile, result->id);
    result->status = RESULT_KNOWN_FAILURE;
    result->reason = reason ? mem_strdup(reason) : describe(result->failure);
    note_failure(baseline, result);
}

/* What the lists should hold */

static json_t *list_in(json_t *document, const char *key)
{
    if (!json_object_get(document, key))
        json_object_set_new(document, key, json_object());
    return json_object_get(document, key);
}

static bool fits_a_cause(const json_t *pattern, json_t *seen)
{
    for (void *at = json_object_iter(seen); at; at = json_object_iter_next(seen, at))
        if (cause_fits(jsonx_span(pattern), json_object_iter_key(at)))
            return true;
    return false;
}

static bool has_pattern_for(const json_t *patterns, const char *cause)
{
    for (size_t i = 0; i < json_array_size(patterns); i++)
        if (cause_fits(jsonx_span(json_array_get(patterns, i)), cause))
            return true;
    return false;
}

/*
 * The new `cause` of an entry whose present one is `old`, or NULL if that covers all that was seen.
 * What a race gets wrong differs from run to run, so its causes take any value.
 */
static json_t *revise_cause(json_t *old, json_t *seen, bool is_race)
{
    json_t *patterns = json_is_array(old) ? json_copy(old) : json_pack("[O*]", old);
    for (size_t i = json_array_size(patterns); !is_race && i-- > 0;)
        if (!fits_a_cause(json_array_get(patterns, i), seen))
            json_array_remove(patterns, i);
    size_t kept = json_array_size(patterns);
    const char *cause;
    json_t *any_value;
    json_object_foreach (seen, cause, any_value) {
        if (!has_pattern_for(patterns, cause))
            json_array_append_new(patterns, is_race ? json_incref(any_value) : json_string(cause));
    }
    size_t count = json_array_size(patterns);
    json_t *revised =
        count == kept ? NULL : json_incref(count == 1 ? json_array_get(patterns, 0) : patterns);
    json_decref(patterns);
    return revised;
}

static void revise(struct baseline *baseline, json_t *document)
{
    json_t *failures = list_in(document, PROFILE_FAILURES);
    const char *id;
    json_t *failed;
    json_object_foreach (baseline->passed, id, failed)
        baseline->removed += json_object_del(failures, id) == 0;
    json_object_foreach (baseline->failed, id, failed) {
        bool is_race = json_object_get(baseline->passed, id) ||
                       json_object_get(json_object_get(document, PROFILE_RACES), id);
        json_t *list = is_race ? list_in(document, PROFILE_RACES) : failures;
        json_t *old = json_object_get(list, id);
        json_t *cause = revise_cause(json_object_get(old, PROFILE_CAUSE),
                                     json_object_get(failed, PROFILE_CAUSE), is_race);
        if (!cause)
            continue;
        baseline->changed += old != NULL;
        baseline->added += old == NULL;
        json_object_set_new(list, id,
                            json_pack("{sO so}", PROFILE_REASON,
                                      json_object_get(failed, PROFILE_REASON), PROFILE_CAUSE,
                                      cause));
    }
}

/* The text */

static void add_json(struct buf *out, const json_t *value)
{
    char *text = jsonx_dump(value);
    buf_add_text(out, text);
    free(text);
}

/* A map or a list is written as a block. */
static void add_entry(struct buf *out, int indent, const char *name, json_t *value)
{
    json_t *key = jsonx_string(span_of(name)), *item;
    buf_printf(out, "%*s", indent, "");
    if (*name >= 'a' && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789/._-")])
        buf_add_text(out, name);
    else
        add_json(out, key);
    json_decref(key);
    buf_add_char(out, ':');
    if (!json_object_size(value) && !json_array_size(value)) {
        buf_add_char(out, ' ');
        add_json(out, value);
    }
    buf_add_char(out, '\n');
    json_object_foreach (value, name, item)
        add_entry(out, indent + INDENT, name, item);
    for (size_t i = 0; i < json_array_size(value); i++) {
        buf_printf(out, "%*s- ", indent + INDENT, "");
        add_json(out, json_array_get(value, i));
        buf_add_char(out, '\n');
    }
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, since results come in no fixed order. `old` may be NULL. */
static void add_new_entries(struct buf *out, const struct yamlx *old, json_t *list)
{
    const char **ids = mem_resize(NULL, json_object_size(list) + 1, sizeof *ids);
    size_t count = 0;
    const char *id;
    json_t *reason;
    json_object_foreach (list, id, reason) {
        if (!yamlx_get(old, id))
            ids[count++] = id;
    }
    qsort(ids, count, sizeof *ids, compare_ids);
    int indent = old && old->count ? old->items[0]->key->column - 1 : INDENT;
    for (size_t i = 0; i < count; i++)
        add_entry(out, indent, ids[i], json_object_get(list, ids[i]));
    free(ids);
}

static void add_heading(struct buf *out, const char *key, const json_t *list)
{
    buf_printf(out, "%s:%s\n", key, json_object_size(list) ? "" : " {}");
}

/* A block scalar ends at the start of the line after it, and a block further on still. */
static int last_line(const struct yamlx *node)
{
    const struct yamlx *last = node->count ? node->items[node->count - 1] : NULL;
    return last ? last_line(last) : node->end_line - (node->end_column == 1);
}

static bool spans_line(const struct yamlx *member, int number)
{
    return number >= member->key->line && number <= last_line(member);
}

/* A reason that stood alone moves down under a key of its own, as it is written. */
static void add_reason_line(struct buf *out, const struct yamlx *entry, int number,
                            struct span line)
{
    int indent = INDENT;
    if (number == entry->key->line) {
        struct span key = utf8_first(line, (size_t)entry->key->end_column - 1);
        buf_printf(out, "%.*s:\n%*s" PROFILE_REASON, SPAN_ARGS(key),
                   entry->key->column - 1 + INDENT, "");
        line = span_from(line, key.size);
        indent = 0;
    }
    buf_printf(out, "%*s%.*s\n", line.size ? indent : 0, "", SPAN_ARGS(line));
}

/* Appends what becomes of one line of an old entry. `wanted` is NULL if the entry is to go. */
static void edit_entry(struct buf *out, const struct yamlx *entry, json_t *wanted, int number,
                       struct span line)
{
    if (!wanted)
        return;
    const struct yamlx *cause = yamlx_get(entry, PROFILE_CAUSE);
    json_t *old = yamlx_to_json(cause), *new = json_object_get(wanted, PROFILE_CAUSE);
    if (new && !cause) {
        add_reason_line(out, entry, number, line);
        if (number == last_line(entry))
            add_entry(out, entry->key->column - 1 + INDENT, PROFILE_CAUSE, new);
    } else if (!new || json_equal(old, new) || !spans_line(cause, number)) {
        buf_printf(out, "%.*s\n", SPAN_ARGS(line));
    } else if (number == cause->key->line) {
        add_entry(out, cause->key->column - 1, PROFILE_CAUSE, new);
    }
    json_decref(old);
}

static const struct yamlx *entry_at(const struct yamlx *list, int number)
{
    for (size_t i = 0; list && i < list->count; i++)
        if (spans_line(list->items[i], number))
            return list->items[i];
    return NULL;
}

/* Edits one list of `text` line by line. Only parsing the outcome tells whether that worked. */
static void edit_list(struct buf *text, const char *key, json_t *list)
{
    struct error error;
    struct yamlx *root = yamlx_parse(buf_span(text), &error);
    const struct yamlx *old = yamlx_get(root, key);
    int end = old ? last_line(old) : 0;
    struct buf out = {0};
    struct span rest = buf_span(text), line;
    for (int number = 1; span_split(&rest, '\n', &line); number++) {
        const struct yamlx *entry = entry_at(old, number);
        if (old && number == old->key->line && !(old->count && json_object_size(list)))
            add_heading(&out, key, list);
        else if (entry)
            edit_entry(&out, entry, json_object_get(list, entry->key->text), number, line);
        else
            buf_printf(&out, "%.*s\n", SPAN_ARGS(line));
        if (number == end)
            add_new_entries(&out, old, list);
    }
    if (!old) {
        add_heading(&out, key, list);
        add_new_entries(&out, NULL, list);
    }
    yamlx_free(root);
    buf_release(text);
    *text = out;
}

/* The ids are Assay's own, and need no quotes. Each topic starts a line, to keep diffs small. */
static void add_checked(struct buf *out, const json_t *ids)
{
    buf_add_text(out, PROFILE_CHECKED ": [");
    size_t line_start = 0;
    const char *previous = "";
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        buf_add_text(out, i ? "," : "");
        if (strncmp(id, previous, strcspn(id, ".") + 1) != 0 ||
            out->size - line_start + strlen(" ,") + strlen(id) > MAX_LINE_BYTES) {
            buf_add_text(out, "\n ");
            line_start = out->size - 1;
        }
        buf_printf(out, " %s", id);
        previous = id;
    }
    buf_add_text(out, "]\n");
}

static void replace_checked(struct buf *text, const json_t *ids)
{
    struct error error;
    struct yamlx *root = yamlx_parse(buf_span(text), &error);
    const struct yamlx *old = yamlx_get(root, PROFILE_CHECKED);
    struct buf out = {0};
    struct span rest = buf_span(text), line;
    for (int number = 1; span_split(&rest, '\n', &line); number++) {
        if (!old || !spans_line(old, number))
            buf_printf(&out, "%.*s\n", SPAN_ARGS(line));
        else if (number == old->key->line)
            add_checked(&out, ids);
    }
    if (!old)
        add_checked(&out, ids);
    yamlx_free(root);
    buf_release(text);
    *text = out;
}

static bool says(struct span text, const json_t *document)
{
    struct error error;
    struct yamlx *root = yamlx_parse(text, &error);
    json_t *value = yamlx_to_json(root);
    bool is_same = json_equal(value, document);
    json_decref(value);
    yamlx_free(root);
    return is_same;
}

static bool is_list(const char *key)
{
    return strcmp(key, PROFILE_FAILURES) == 0 || strcmp(key, PROFILE_RACES) == 0;
}

static void add_afresh(struct buf *out, json_t *document)
{
    const char *key;
    json_t *value;
    json_object_foreach (document, key, value) {
        if (is_list(key)) {
            add_heading(out, key, value);
            add_new_entries(out, NULL, value);
        } else {
            add_entry(out, 0, key, value);
        }
    }
}

bool baseline_write(struct baseline *baseline, const struct profile *profile, const char *path,
                    struct error *error)
{
    json_t *document = yamlx_to_json(profile->root);
    revise(baseline, document);
    struct buf text = {0};
    buf_add(&text, buf_span(&profile->source));
    const char *key;
    json_t *value;
    json_object_foreach (document, key, value) {
        if (is_list(key))
            edit_list(&text, key, value);
    }
    if (baseline->checked) {
        json_object_set(document, PROFILE_CHECKED, baseline->checked);
        replace_checked(&text, baseline->checked);
    }
    if (!says(buf_span(&text), document)) {
        buf_truncate(&text, 0);
        add_afresh(&text, document);
    }
    bool ok =
        text.size <= PROFILE_MAX_BYTES
            ? file_write(path, buf_span(&text), error)
            : error_set(error, "%s would pass the limit of %d bytes", path, PROFILE_MAX_BYTES);
    buf_release(&text);
    json_decref(document);
    return ok;
}
