#include "harness/scenario/values.h"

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
