#include "harness/match/path.h"

static const json_t *member(const json_t *parent, struct span name)
{
    int64_t index;
    if (json_is_array(parent) && span_to_integer(name, &index))
        return json_array_get(parent, (size_t)index + (index < 0 ? json_array_size(parent) : 0));
    return json_object_getn(parent, name.data, name.size);
}

const json_t *path_follow(const json_t *root, struct span path)
{
    for (size_t end = path.size; end > 0; end--) {
        if (end < path.size && path.data[end] != '.')
            continue;
        const json_t *next = member(root, span_slice(path, 0, end));
        if (next)
            return end == path.size ? next : path_follow(next, span_from(path, end + 1));
    }
    return NULL;
}
