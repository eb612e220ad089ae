#include "src/plan/arguments.h"

#include <math.h>

/* A name that JSON Schema does not have rules nothing out. */
static bool has_type(const json_t *value, struct span type)
{
    if (span_is(type, "object"))
        return json_is_object(value);
    if (span_is(type, "array"))
        return json_is_array(value);
    if (span_is(type, "string"))
        return json_is_string(value);
    if (span_is(type, "number"))
        return json_is_number(value);
    if (span_is(type, "integer"))
        return json_is_number(value) && json_number_value(value) == floor(json_number_value(value));
    if (span_is(type, "boolean"))
        return json_is_boolean(value);
    if (span_is(type, "null"))
        return json_is_null(value);
    return true;
}

static bool fits_type(const json_t *value, const json_t *types)
{
    for (size_t i = 0; i < json_array_size(types); i++) {
        if (has_type(value, jsonx_span(json_array_get(types, i))))
            return true;
    }
    return json_array_size(types) == 0 && has_type(value, jsonx_span(types));
}

static bool fits_enum(const json_t *value, const json_t *choices)
{
    for (size_t i = 0; i < json_array_size(choices); i++) {
        if (jsonx_equal(value, json_array_get(choices, i)))
            return true;
    }
    return json_array_size(choices) == 0;
}

static bool refuse(const struct buf *path, const char *rule, const json_t *wanted,
                   struct error *error)
{
    char *text = jsonx_dump(wanted);
    error_set(error, "%s %s %s", buf_text(path), rule, text);
    free(text);
    return false;
}

static bool check(const json_t *schema, const json_t *value, struct buf *path, struct error *error);

static bool check_members(const json_t *schema, const json_t *object, struct buf *path,
                          struct error *error)
{
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const json_t *name = json_array_get(required, i);
        if (json_is_string(name) && !json_object_get(object, json_string_value(name)))
            return refuse(path, "must have", name, error);
    }

    const json_t *properties = json_object_get(schema, "properties");
    size_t path_size = path->size;
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)object, name, member) {
        buf_printf(path, ".%s", name);
        if (!check(json_object_get(properties, name), member, path, error))
            return false;
        buf_truncate(path, path_size);
    }
    return true;
}

static bool check_items(const json_t *schema, const json_t *array, struct buf *path,
                        struct error *error)
{
    size_t path_size = path->size;
    for (size_t i = 0; i < json_array_size(array); i++) {
        buf_printf(path, ".%zu", i);
        if (!check(json_object_get(schema, "items"), json_array_get(array, i), path, error))
            return false;
        buf_truncate(path, path_size);
    }
    return true;
}

/* Recursion is bounded by JSONX_MAX_DEPTH. */
static bool check(const json_t *schema, const json_t *value, struct buf *path, struct error *error)
{
    if (!json_is_object(schema))
        return true;
    const json_t *types = json_object_get(schema, "type");
    if (!fits_type(value, types))
        return refuse(path, "must be of type", types, error);
    const json_t *choices = json_object_get(schema, "enum");
    if (!fits_enum(value, choices))
        return refuse(path, "must be one of", choices, error);
    return json_is_object(value) ? check_members(schema, value, path, error)
                                 : check_items(schema, value, path, error);
}

bool arguments_check(const json_t *schema, const json_t *arguments, struct error *error)
{
    struct buf path = {0};
    buf_add_text(&path, "arguments");
    bool ok = check(schema, arguments, &path, error);
    buf_release(&path);
    return ok;
}
