#include "harness/scenario/standing.h"

static void put_at(struct yamlx *node, const struct yamlx *place)
{
    node->line = place->line;
    node->column = place->column;
    node->end_line = place->end_line;
    node->end_column = place->end_column;
    if (node->key)
        put_at(node->key, place);
    for (size_t i = 0; i < node->count; i++)
        put_at(node->items[i], place);
}

void standing_supply(const struct yamlx *map, const char *key, const struct yamlx *value)
{
    if (map->kind != YAMLX_MAP || yamlx_get(map, key))
        return;
    struct yamlx *copy = yamlx_copy(value);
    yamlx_free(copy->key);
    copy->key = yamlx_copy(&(struct yamlx){.text = (char *)key, .size = strlen(key)});
    copy->inserted = true;
    put_at(copy, map->key ? map->key : map);
    yamlx_append((struct yamlx *)map, copy);
}

static void add_members(const struct yamlx *map, const struct yamlx *from)
{
    for (size_t i = 0; map && from && from->kind == YAMLX_MAP && i < from->count; i++)
        standing_supply(map, from->items[i]->key->text, from->items[i]);
}

static void add_mocks(const struct yamlx *mocks, const struct yamlx *standing)
{
    for (size_t i = 0; i < standing->count; i++) {
        const struct yamlx *spec = standing->items[i], *own = yamlx_get(mocks, spec->key->text);
        const struct yamlx *kind = yamlx_get(own, "kind");
        if (kind && !span_is(yamlx_span(kind), yamlx_text(spec, "kind")))
            continue;
        add_members(yamlx_get(own, "results"), yamlx_get(spec, "results"));
        add_members(own, spec);
    }
    add_members(mocks, standing);
}

void standing_add(struct yamlx *scenario, const struct yamlx *file)
{
    static const char *const keys[] = {"agents", "services"};
    for (size_t i = 0; scenario->kind == YAMLX_MAP && i < COUNT_OF(keys); i++) {
        const struct yamlx *standing = yamlx_get(file, keys[i]);
        if (!standing || !yamlx_get(scenario, "steps"))
            continue;
        standing_supply(scenario, keys[i], standing);
        add_mocks(yamlx_get(scenario, keys[i]), standing);
    }
}

static json_t *without_script(const json_t *spec)
{
    static const char *const keys[] = {"replies", "results", "faults", "catalog"};
    json_t *rest = json_copy((json_t *)spec);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        json_object_del(rest, keys[i]);
    return rest;
}

bool standing_differs_only_in_script(const json_t *a, const json_t *b)
{
    json_t *rests[] = {without_script(a), without_script(b)};
    bool same = jsonx_equal(rests[0], rests[1]);
    json_decref(rests[0]);
    json_decref(rests[1]);
    return same;
}
