#include "harness/record/snapshot_text.h"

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

static struct buf *newest(struct views *views)
{
    return &views->items[views->count - 1]->text;
}

struct view *view_begin(struct views *views, char *title)
{
    struct buf masked = {0};
    add_masked(&masked, span_of(title), views->aliases);
    struct view *view = views_add(views, buf_span(&masked));
    buf_release(&masked);
    free(title);
    return view;
}

void view_add_heading(struct views *views, const char *kind, struct span name)
{
    buf_printf(newest(views), "%s%s", kind, name.size ? " " : "");
    add_masked(newest(views), name, views->aliases);
    buf_add_char(newest(views), '\n');
}

void view_add_text(struct views *views, struct span text, int indent)
{
    bool ends_a_line = span_ends_with(text, "\n");
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_printf(newest(views), "%*s", line.size ? indent : 0, "");
        add_masked(newest(views), line, views->aliases);
        buf_add_char(newest(views), '\n');
    }
    if (ends_a_line)
        buf_add_char(newest(views), '\n');
}

static void add_member(struct views *views, const char *key, const json_t *value, int indent)
{
    struct buf *out = newest(views);
    buf_printf(out, "%*s", indent, "");
    add_masked(out, span_of(key), views->aliases);
    if (span_contains(jsonx_span(value), "\n")) {
        buf_add_text(out, ": |\n");
        view_add_text(views, jsonx_span(value), indent + 2);
    } else if (json_object_size(value) || json_array_size(value)) {
        buf_add_text(out, ":\n");
        view_add_members(views, value, indent + 2);
    } else {
        char *scalar = jsonx_dump(value);
        buf_add_text(out, ": ");
        add_masked(out, span_of(scalar), views->aliases);
        buf_add_char(out, '\n');
        free(scalar);
    }
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Keys are sorted, since their order means nothing. */
void view_add_members(struct views *views, const json_t *value, int indent)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        add_member(views, "item", json_array_get(value, i), indent);
    const char **keys = mem_alloc((json_object_size(value) + 1) * sizeof *keys);
    size_t count = 0;
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        add_member(views, keys[i], json_object_get(value, keys[i]), indent);
    free(keys);
}

json_t *view_parse_redacted(struct span body)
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

void view_keep_id(const struct views *views, json_t *object, const char *key)
{
    if (views->format == 1)
        json_object_del(object, key);
    else
        made_up_reshape_id(views->made_up, object, key);
}
