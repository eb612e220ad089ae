#include "harness/snapshot/text.h"

#include <ctype.h>
#include <limits.h>

#include "harness/traffic/generated.h"
#include "harness/traffic/redact.h"

/* Appends one line, with no end. Control characters are spelt out, so the file stays plain text. */
static void add_masked(struct buf *out, struct span text, const json_t *aliases)
{
    bool may_start[UCHAR_MAX + 1] = {0}; /* for speed */
    const char *from;
    json_t *to;
    json_object_foreach ((json_t *)aliases, from, to) {
        may_start[(unsigned char)from[0]] = true;
    }
    while (text.size > 0) {
        const char *mask =
            may_start[(unsigned char)text.data[0]] ? generated_skip_alias(&text, aliases) : NULL;
        if (mask) {
            buf_add_text(out, mask);
            continue;
        }
        if (iscntrl((unsigned char)text.data[0]) && text.data[0] != '\t')
            buf_printf(out, "\\x%02x", (unsigned char)text.data[0]);
        else
            buf_add_char(out, text.data[0]);
        text = span_from(text, 1);
    }
}

static struct buf *newest(struct snapshots *snapshots)
{
    return &snapshots->items[snapshots->count - 1]->text;
}

struct snapshot *snapshot_begin(struct snapshots *snapshots, char *title)
{
    struct buf masked = {0};
    add_masked(&masked, span_of(title), snapshots->aliases);
    struct snapshot *snapshot = snapshots_add(snapshots, buf_span(&masked));
    buf_release(&masked);
    free(title);
    return snapshot;
}

void snapshot_add_heading(struct snapshots *snapshots, const char *kind, struct span name)
{
    buf_printf(newest(snapshots), "%s%s", kind, name.size ? " " : "");
    add_masked(newest(snapshots), name, snapshots->aliases);
    buf_add_char(newest(snapshots), '\n');
}

void snapshot_add_text(struct snapshots *snapshots, struct span text, int indent)
{
    bool ends_a_line = span_ends_with(text, "\n");
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_printf(newest(snapshots), "%*s", line.size ? indent : 0, "");
        add_masked(newest(snapshots), line, snapshots->aliases);
        buf_add_char(newest(snapshots), '\n');
    }
    if (ends_a_line)
        buf_add_char(newest(snapshots), '\n');
}

static void add_member(struct snapshots *snapshots, const char *key, const json_t *value,
                       int indent)
{
    struct buf *out = newest(snapshots);
    buf_printf(out, "%*s", indent, "");
    add_masked(out, span_of(key), snapshots->aliases);
    if (span_contains(jsonx_span(value), "\n")) {
        buf_add_text(out, ": |\n");
        snapshot_add_text(snapshots, jsonx_span(value), indent + 2);
    } else if (json_object_size(value) || json_array_size(value)) {
        buf_add_text(out, ":\n");
        snapshot_add_members(snapshots, value, indent + 2);
    } else {
        char *scalar = jsonx_dump(value);
        buf_add_text(out, ": ");
        add_masked(out, span_of(scalar), snapshots->aliases);
        buf_add_char(out, '\n');
        free(scalar);
    }
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Keys are sorted, since their order means nothing. */
void snapshot_add_members(struct snapshots *snapshots, const json_t *value, int indent)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        add_member(snapshots, "item", json_array_get(value, i), indent);
    const char **keys = mem_alloc((json_object_size(value) + 1) * sizeof *keys);
    size_t count = 0;
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        add_member(snapshots, keys[i], json_object_get(value, keys[i]), indent);
    free(keys);
}

json_t *snapshot_parse_redacted(struct span body)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_request(redactor, "/", &(struct headers){0}, body);
    char *clean = redactor_clean(redactor, body);
    struct error not_json;
    json_t *value = jsonx_parse(span_of(clean), &not_json);
    free(clean);
    redactor_free(redactor);
    return value ? value : json_null();
}

void snapshot_keep_id(const struct snapshots *snapshots, json_t *object, const char *key)
{
    if (snapshots->format == 1)
        json_object_del(object, key);
    else
        made_up_reshape_id(snapshots->made_up, object, key);
}
