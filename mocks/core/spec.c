#include "mocks/core/spec.h"

#include "src/net/headers.h"

bool spec_fail_at(const struct yamlx *node, const char *message, struct error *error)
{
    const struct yamlx *place = node->key ? node->key : node;
    return error_set_at(error, place->line, place->column, "%s", message);
}

bool spec_excludes(const struct yamlx *map, const char *key, const char *const *others,
                   struct error *error)
{
    for (; yamlx_get(map, key) && *others; others++) {
        const struct yamlx *other = yamlx_get(map, *others);
        if (other)
            return error_set_at(error, other->key->line, other->key->column,
                                "\"%s\" cannot be used with \"%s\"", *others, key);
    }
    return true;
}

bool spec_needs(const struct yamlx *map, const char *key, const char *needed,
                const char *alternative, struct error *error)
{
    const struct yamlx *value = yamlx_get(map, key);
    if (!value || yamlx_get(map, needed) || (alternative && yamlx_get(map, alternative)))
        return true;
    return error_set_at(error, value->key->line, value->key->column, "\"%s\" needs \"%s%s%s\"", key,
                        needed, alternative ? "\" or \"" : "", alternative ? alternative : "");
}

bool spec_member_is(const struct yamlx *map, const char *key, const char *word)
{
    return span_is(span_of(yamlx_text(map, key)), word);
}

bool spec_check_not_empty(const struct yamlx *node, struct error *error)
{
    return node->kind != YAMLX_LIST || node->count ||
           spec_fail_at(node, "this list is empty", error);
}

bool spec_check_headers(const struct yamlx *map, struct error *error)
{
    struct headers headers = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < map->count; i++) {
        const struct yamlx *value = map->items[i];
        ok = headers_add(&headers, value->key->text, value->text) ||
             spec_fail_at(value, "HTTP cannot carry this header's name or value", error);
    }
    headers_release(&headers);
    return ok;
}

const struct shape spec_positive = {.scalars = SHAPE_INTEGER, .min = 1, .max = INT32_MAX};
const struct shape spec_text_or_integer = {.scalars = SHAPE_TEXT | SHAPE_INTEGER};
const struct shape spec_condition = {.scalars = SHAPE_TEXT, .values = &shape_any};

static bool check_each(const struct yamlx *list, spec_condition_check *check, void *arg,
                       struct error *error)
{
    for (size_t i = 0; list && i < list->count; i++) {
        if (!spec_check_conditions(list->items[i], check, arg, error))
            return false;
    }
    return true;
}

bool spec_check_conditions(const struct yamlx *spec, spec_condition_check *check, void *arg,
                           struct error *error)
{
    static const char *const lists[] = {"text", "reasoning", "raw", "replies", "chunks"};
    const struct yamlx *own = yamlx_get(spec, "wait_for");
    if (own && !check(arg, own, error))
        return false;
    const struct yamlx *host = yamlx_get(spec, "host");
    if (host && !spec_check_conditions(host, check, arg, error))
        return false;
    const struct yamlx *results = yamlx_get(spec, "results");
    for (size_t i = 0; results && i < results->count; i++) {
        const struct yamlx *turns = results->items[i];
        if (!(turns->kind == YAMLX_LIST ? check_each : spec_check_conditions)(turns, check, arg,
                                                                              error))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!check_each(yamlx_get(spec, lists[i]), check, arg, error))
            return false;
    }
    return true;
}

static bool refuse_condition(void *arg, const struct yamlx *condition, struct error *error)
{
    (void)arg;
    return spec_fail_at(condition, "wait_for works only inside a scenario", error);
}

bool spec_refuse_conditions(const struct yamlx *spec, struct error *error)
{
    return spec_check_conditions(spec, refuse_condition, NULL, error);
}
