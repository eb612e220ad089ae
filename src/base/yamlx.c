/* The tree and its conversion to JSON. The parser is in yamlx_parse.c. */
#include "src/base/yamlx.h"

#include <string.h>

struct yamlx *yamlx_take(struct yamlx *map, const char *key)
{
    struct yamlx *value = (struct yamlx *)yamlx_get(map, key);
    if (!value)
        return NULL;
    size_t kept = 0;
    for (size_t i = 0; i < map->count; i++)
        if (map->items[i] != value)
            map->items[kept++] = map->items[i];
    map->count = kept;
    return value;
}

void yamlx_append(struct yamlx *parent, struct yamlx *item)
{
    parent->items = mem_grow(parent->items, parent->count, sizeof *parent->items);
    parent->items[parent->count++] = item;
}

struct yamlx *yamlx_copy(const struct yamlx *node)
{
    struct yamlx *copy = mem_alloc(sizeof *copy);
    *copy = *node;
    copy->key = node->key ? yamlx_copy(node->key) : NULL;
    copy->text = node->text ? mem_copy(node->text, node->size) : NULL;
    copy->items = NULL;
    copy->count = 0;
    for (size_t i = 0; i < node->count; i++)
        yamlx_append(copy, yamlx_copy(node->items[i]));
    return copy;
}

void yamlx_free(struct yamlx *node)
{
    if (!node)
        return;
    for (size_t i = 0; i < node->count; i++)
        yamlx_free(node->items[i]);
    yamlx_free(node->key);
    free(node->items);
    free(node->text);
    free(node);
}

struct span yamlx_span(const struct yamlx *node)
{
    return node ? (struct span){node->text, node->size} : (struct span){0};
}

const struct yamlx *yamlx_get(const struct yamlx *map, const char *key)
{
    if (!map || map->kind != YAMLX_MAP)
        return NULL;
    for (size_t i = 0; i < map->count; i++) {
        if (span_is(yamlx_span(map->items[i]->key), key))
            return map->items[i];
    }
    return NULL;
}

const char *yamlx_text(const struct yamlx *map, const char *key)
{
    return yamlx_span(yamlx_get(map, key)).data;
}

static bool is_one_of(const char *text, const char *a, const char *b, const char *c)
{
    return !strcmp(text, a) || !strcmp(text, b) || !strcmp(text, c);
}

static json_t *scalar_to_json(const struct yamlx *node)
{
    const char *text = node->text;
    if (!node->plain)
        return jsonx_string(yamlx_span(node));
    if (!node->size || !strcmp(text, "~") || is_one_of(text, "null", "Null", "NULL"))
        return json_null();
    if (is_one_of(text, "true", "True", "TRUE"))
        return json_true();
    if (is_one_of(text, "false", "False", "FALSE"))
        return json_false();
    json_t *number = NULL;
    if (strspn(text, "0123456789+-.eE") == node->size)
        number = json_loadb(text, node->size, JSON_DECODE_ANY, NULL);
    return number ? number : jsonx_string(yamlx_span(node));
}

json_t *yamlx_to_json(const struct yamlx *node)
{
    if (!node)
        return NULL;
    if (node->kind == YAMLX_SCALAR)
        return scalar_to_json(node);
    json_t *value = mem_check(node->kind == YAMLX_LIST ? json_array() : json_object());
    for (size_t i = 0; i < node->count; i++) {
        const struct yamlx *item = node->items[i];
        if (node->kind == YAMLX_LIST)
            json_array_append_new(value, yamlx_to_json(item));
        else
            json_object_setn_new(value, item->key->text, item->key->size, yamlx_to_json(item));
    }
    return value;
}

static struct yamlx *new_scalar(struct span text)
{
    struct yamlx *node = mem_alloc(sizeof *node);
    *node = (struct yamlx){.text = span_copy(text), .size = text.size};
    return node;
}

struct yamlx *yamlx_from_json(const json_t *value)
{
    if (json_is_string(value))
        return new_scalar(jsonx_span(value));
    struct yamlx *node = mem_alloc(sizeof *node);
    if (!json_is_array(value) && !json_is_object(value)) {
        char *text = jsonx_dump(value);
        *node = (struct yamlx){.text = text, .size = strlen(text), .plain = true};
        return node;
    }
    node->kind = json_is_array(value) ? YAMLX_LIST : YAMLX_MAP;
    for (size_t i = 0; i < json_array_size(value); i++)
        yamlx_append(node, yamlx_from_json(json_array_get(value, i)));
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        yamlx_append(node, yamlx_from_json(member));
        node->items[node->count - 1]->key = new_scalar(span_of(key));
    }
    return node;
}

json_type yamlx_type(const struct yamlx *node)
{
    if (!node)
        return JSON_NULL;
    if (node->kind != YAMLX_SCALAR)
        return node->kind == YAMLX_LIST ? JSON_ARRAY : JSON_OBJECT;
    if (!node->plain)
        return JSON_STRING;
    json_t *value = scalar_to_json(node);
    json_type type = json_typeof(value);
    json_decref(value);
    return type;
}
