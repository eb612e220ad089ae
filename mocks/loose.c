#include "mocks/loose.h"

void loose_add_text(struct buf *out, const json_t *value)
{
    if (json_is_string(value))
        buf_add(out, jsonx_span(value));
    else
        jsonx_write(out, value);
}

char *loose_text(const json_t *value)
{
    if (!value)
        return NULL;
    struct buf text = {0};
    loose_add_text(&text, value);
    return buf_take(&text);
}

void loose_merge(json_t *target, const json_t *patch)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)patch, key, value) {
        json_t *present = json_object_get(target, key);
        if (json_is_null(value))
            json_object_del(target, key);
        else if (json_is_object(value) && json_is_object(present))
            loose_merge(present, value);
        else
            json_object_set_new(target, key, json_deep_copy(value));
    }
}

size_t loose_weight(const json_t *value)
{
    json_t *object = (json_t *)value;
    size_t bytes = LOOSE_VALUE_BYTES + json_string_length(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        bytes += loose_weight(json_array_get(value, i));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        bytes += json_object_iter_key_len(at) + loose_weight(json_object_iter_value(at));
    return bytes;
}
