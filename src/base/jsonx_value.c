/* Small operations on the JSON that specs, scenarios and requests are made of. */
#include "src/base/jsonx.h"

void jsonx_add_as_text(struct buf *out, const json_t *value)
{
    if (json_is_string(value))
        buf_add(out, jsonx_span(value));
    else
        jsonx_write(out, value);
}

char *jsonx_as_text(const json_t *value)
{
    if (!value)
        return NULL;
    struct buf text = {0};
    jsonx_add_as_text(&text, value);
    return buf_take(&text);
}

void jsonx_merge(json_t *target, const json_t *patch)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)patch, key, value) {
        json_t *present = json_object_get(target, key);
        if (json_is_null(value))
            json_object_del(target, key);
        else if (json_is_object(value) && json_is_object(present))
            jsonx_merge(present, value);
        else
            json_object_set_new(target, key, json_deep_copy(value));
    }
}

size_t jsonx_weight(const json_t *value)
{
    json_t *object = (json_t *)value;
    size_t bytes = JSONX_VALUE_BYTES + json_string_length(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        bytes += jsonx_weight(json_array_get(value, i));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        bytes += json_object_iter_key_len(at) + jsonx_weight(json_object_iter_value(at));
    return bytes;
}
