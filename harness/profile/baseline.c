#include "harness/profile/baseline.h"

#include <string.h>

#include "src/base/file.h"

void baseline_release(struct baseline *baseline)
{
    json_decref(baseline->passed);
    json_decref(baseline->failed);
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
    add_printable(&text, failure->subject, ": ");
    add_printable(&text, failure->reason, "");
    if (text.size > BASELINE_MAX_REASON_BYTES)
        buf_truncate(&text, BASELINE_MAX_REASON_BYTES);
    return buf_take(&text);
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
    profile_judge(profile, result);
    if (result->status == RESULT_FAILED) {
        result->status = RESULT_KNOWN_FAILURE;
        result->reason = describe(result->failure);
    }
    json_object_set_new(baseline->failed, result->id, jsonx_string(span_of(result->reason)));
}

/* What the lists should hold */

static json_t *list_in(json_t *document, const char *key)
{
    if (!json_object_get(document, key))
        json_object_set_new(document, key, json_object());
    return json_object_get(document, key);
}

static void revise(struct baseline *baseline, json_t *document)
{
    json_t *failures = list_in(document, PROFILE_FAILURES);
    const char *id;
    json_t *value;
    json_object_foreach (baseline->passed, id, value)
        baseline->removed += json_object_del(failures, id) == 0;
    json_object_foreach (baseline->failed, id, value) {
        if (json_object_get(failures, id) ||
            json_object_get(json_object_get(document, PROFILE_RACES), id))
            continue;
        bool is_race = json_object_get(baseline->passed, id);
        json_object_set(is_race ? list_in(document, PROFILE_RACES) : failures, id, value);
        baseline->added++;
    }
}

/* The text */

static void add_json(struct buf *out, const json_t *value)
{
    char *text = jsonx_dump(value);
    buf_add_text(out, text);
    free(text);
}

static void add_entry(struct buf *out, int indent, const char *id, const json_t *reason)
{
    json_t *key = jsonx_string(span_of(id));
    buf_printf(out, "%*s", indent, "");
    if (*id >= 'a' && !id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789/._-")])
        buf_add_text(out, id);
    else
        add_json(out, key);
    buf_add_text(out, ": ");
    add_json(out, reason);
    buf_add_char(out, '\n');
    json_decref(key);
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
    int indent = old && old->count ? old->items[0]->key->column - 1 : 2;
    for (size_t i = 0; i < count; i++)
        add_entry(out, indent, ids[i], json_object_get(list, ids[i]));
    free(ids);
}

static void add_heading(struct buf *out, const char *key, const json_t *list)
{
    buf_printf(out, "%s:%s\n", key, json_object_size(list) ? "" : " {}");
}

/* A block scalar ends at the start of the line after it. */
static int last_line(const struct yamlx *node)
{
    return node->end_line - (node->end_column == 1);
}

static bool is_dropped(const struct yamlx *old, const json_t *list, int line)
{
    for (size_t i = 0; i < old->count; i++) {
        const struct yamlx *entry = old->items[i];
        if (line >= entry->key->line && line <= last_line(entry))
            return !json_object_get(list, entry->key->text);
    }
    return false;
}

/* Edits one list of `text` line by line. Only parsing the outcome tells whether that worked. */
static void edit_list(struct buf *text, const char *key, json_t *list)
{
    struct error error;
    struct yamlx *root = yamlx_parse(buf_span(text), &error);
    const struct yamlx *old = yamlx_get(root, key);
    int end = old ? last_line(old->count ? old->items[old->count - 1] : old) : 0;
    struct buf out = {0};
    struct span rest = buf_span(text), line;
    for (int number = 1; span_split(&rest, '\n', &line); number++) {
        if (old && number == old->key->line && !(old->count && json_object_size(list)))
            add_heading(&out, key, list);
        else if (!old || !is_dropped(old, list, number))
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
