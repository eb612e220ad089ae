#include "harness/run/values.h"

void values_merge(json_t *target, const json_t *patch)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)patch, key, value) {
        json_t *old = json_object_get(target, key);
        if (json_is_null(value))
            json_object_del(target, key);
        else if (json_is_object(value) && json_is_object(old))
            values_merge(old, value);
        else
            json_object_set_new(target, key, json_deep_copy(value));
    }
}

void values_add_as_text(struct buf *out, const json_t *value)
{
    if (json_is_string(value))
        buf_add(out, jsonx_span(value));
    else
        jsonx_write(out, value);
}

static const json_t *member(const json_t *parent, struct span name)
{
    int64_t index;
    if (json_is_array(parent) && span_to_integer(name, &index) && index >= 0)
        return json_array_get(parent, (size_t)index);
    return json_object_getn(parent, name.data, name.size);
}

const json_t *values_follow(const json_t *root, struct span path)
{
    for (size_t end = path.size; end > 0; end--) {
        if (end < path.size && path.data[end] != '.')
            continue;
        const json_t *next = member(root, span_slice(path, 0, end));
        if (next)
            return end == path.size ? next : values_follow(next, span_from(path, end + 1));
    }
    return NULL;
}

bool values_flag(const struct yamlx *map, const char *key)
{
    const struct yamlx *node = yamlx_get(map, key);
    return node && yamlx_type(node) == JSON_TRUE;
}

bool values_path_stays_inside(const char *path)
{
    struct span rest = span_of(path), part;
    while (span_split(&rest, '/', &part))
        if (span_is(part, ".."))
            return false;
    return path[0] != '/';
}

struct span values_last_lines(struct span text, size_t count)
{
    if (span_ends_with(text, "\n"))
        text.size--;
    size_t start = text.size;
    while (start > 0 && (text.data[start - 1] != '\n' || --count > 0))
        start--;
    return span_from(text, start);
}
