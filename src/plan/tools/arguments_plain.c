/* The keywords that hold no subschema: types, constants, bounds, sizes and patterns. */
#include <float.h>
#include <math.h>

#include "src/base/utf8.h"
#include "src/plan/tools/arguments_walk.h"
#include "src/plan/tools/pattern.h"

bool walk_spend(struct walk *walk, size_t units)
{
    walk->work_left -= (int64_t)units;
    return walk->work_left >= 0;
}

bool walk_spend_on_text(struct walk *walk, struct span text)
{
    return walk_spend(walk, 1 + text.size / PATTERN_BYTES_PER_UNIT);
}

static void add_path(struct buf *out, const struct place *at)
{
    if (at->parent) {
        add_path(out, at->parent);
        buf_add_char(out, '.');
    }
    if (at->key)
        buf_add_text(out, at->key);
    else
        buf_printf(out, "%zu", at->index);
}

enum fit walk_refuse(struct walk *walk, const struct place *at, const char *rule,
                     const json_t *wanted)
{
    if (walk->trials > 0)
        return FIT_NO;
    struct buf text = {0};
    add_path(&text, at);
    buf_printf(&text, " %s%s", rule, wanted ? " " : "");
    if (wanted)
        jsonx_write(&text, wanted);
    error_set(walk->error, "%s", buf_text(&text));
    buf_release(&text);
    return FIT_NO;
}

enum fit walk_search(struct walk *walk, struct span pattern, struct span text)
{
    switch (pattern_search(pattern, text, &walk->work_left)) {
    case PATTERN_FOUND:
        return FIT_YES;
    case PATTERN_NOT_FOUND:
        return FIT_NO;
    case PATTERN_TOO_COSTLY:
        walk->work_left = -1;
        break;
    case PATTERN_INVALID:
        break;
    }
    return FIT_UNSURE;
}

enum fit walk_required(struct walk *walk, const json_t *names, const struct place *at)
{
    for (size_t i = 0; json_is_object(at->value) && i < json_array_size(names); i++) {
        struct span name = jsonx_span(json_array_get(names, i));
        if (!walk_spend_on_text(walk, name))
            break;
        if (name.data && !json_object_getn(at->value, name.data, name.size))
            return walk_refuse(walk, at, "must have", json_array_get(names, i));
    }
    return FIT_YES;
}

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

static bool fits_type(struct walk *walk, const json_t *schema, const json_t *value)
{
    const json_t *types = json_object_get(schema, "type");
    if (json_is_null(value) && json_is_true(json_object_get(schema, "nullable")))
        return true;
    for (size_t i = 0; i < json_array_size(types) && walk_spend(walk, 1); i++) {
        if (has_type(value, jsonx_span(json_array_get(types, i))))
            return true;
    }
    return json_array_size(types) == 0 && has_type(value, jsonx_span(types));
}

/* Pays for one pass over a value. */
static bool spend_on_value(struct walk *walk, const json_t *value)
{
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        if (!walk_spend_on_text(walk, span_of(key)) || !spend_on_value(walk, member))
            return false;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!spend_on_value(walk, json_array_get(value, i)))
            return false;
    }
    return walk_spend_on_text(walk, jsonx_span(value));
}

static bool is_among(struct walk *walk, const json_t *value, const json_t *list, size_t count)
{
    for (size_t i = 0; i < count && spend_on_value(walk, value); i++) {
        if (jsonx_equal(value, json_array_get(list, i)))
            return true;
    }
    return false;
}

static enum fit check_identity(struct walk *walk, const json_t *schema, const struct place *at)
{
    if (!fits_type(walk, schema, at->value))
        return walk_refuse(walk, at, "must be of type", json_object_get(schema, "type"));
    const json_t *choices = json_object_get(schema, "enum");
    if (json_array_size(choices) > 0 &&
        !is_among(walk, at->value, choices, json_array_size(choices)))
        return walk_refuse(walk, at, "must be one of", choices);
    const json_t *constant = json_object_get(schema, "const");
    if (constant && spend_on_value(walk, at->value) && !jsonx_equal(at->value, constant))
        return walk_refuse(walk, at, "must be", constant);
    return walk_required(walk, json_object_get(schema, "required"), at);
}

/* Whole numbers are compared as such, since a double holds only 53 bits of them. */
static int compare(const json_t *a, const json_t *b)
{
    if (json_is_integer(a) && json_is_integer(b))
        return (json_integer_value(a) > json_integer_value(b)) -
               (json_integer_value(a) < json_integer_value(b));
    return (json_number_value(a) > json_number_value(b)) -
           (json_number_value(a) < json_number_value(b));
}

/* 0.3 is a multiple of 0.1, though not in binary. */
static bool is_multiple(const json_t *value, const json_t *unit)
{
    if (json_is_integer(value) && json_is_integer(unit))
        return json_integer_value(value) % json_integer_value(unit) == 0;
    double times = json_number_value(value) / json_number_value(unit);
    return fabs(times - floor(times + 0.5)) <= fabs(times) * 4 * DBL_EPSILON;
}

static enum fit check_number(struct walk *walk, const json_t *schema, const struct place *at)
{
    static const struct {
        const char *key, *strict_key, *rule, *strict_rule;
        int beyond;
    } sides[] = {
        {"minimum", "exclusiveMinimum", "must be at least", "must be more than", -1},
        {"maximum", "exclusiveMaximum", "must be at most", "must be less than", 1},
    };
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const json_t *bound = json_object_get(schema, sides[i].key);
        const json_t *strict = json_object_get(schema, sides[i].strict_key);
        if (json_is_true(strict)) /* as draft 4 writes it */
            strict = bound;
        if (json_is_number(strict) && compare(at->value, strict) != -sides[i].beyond)
            return walk_refuse(walk, at, sides[i].strict_rule, strict);
        if (json_is_number(bound) && compare(at->value, bound) == sides[i].beyond)
            return walk_refuse(walk, at, sides[i].rule, bound);
    }
    const json_t *unit = json_object_get(schema, "multipleOf");
    if (json_number_value(unit) > 0 && !is_multiple(at->value, unit))
        return walk_refuse(walk, at, "must be a multiple of", unit);
    return FIT_YES;
}

static enum fit check_size(struct walk *walk, const json_t *schema, const struct place *at,
                           size_t size, const char *min_key, const char *max_key)
{
    const json_t *min = json_object_get(schema, min_key);
    const json_t *max = json_object_get(schema, max_key);
    if (json_is_number(min) && (double)size < json_number_value(min))
        return walk_refuse(walk, at, "must have a length of at least", min);
    if (json_is_number(max) && (double)size > json_number_value(max))
        return walk_refuse(walk, at, "must have a length of at most", max);
    return FIT_YES;
}

static enum fit check_string(struct walk *walk, const json_t *schema, const struct place *at)
{
    struct span text = jsonx_span(at->value);
    if (!walk_spend_on_text(walk, text) ||
        check_size(walk, schema, at, utf8_length(text), "minLength", "maxLength") == FIT_NO)
        return FIT_NO;
    const json_t *pattern = json_object_get(schema, "pattern");
    enum fit fit = json_is_string(pattern) ? walk_search(walk, jsonx_span(pattern), text) : FIT_YES;
    if (fit == FIT_NO)
        return walk_refuse(walk, at, "must match", pattern);
    return json_object_get(schema, "format") ? FIT_UNSURE : fit;
}

static enum fit check_list(struct walk *walk, const json_t *schema, const struct place *at)
{
    size_t size = json_array_size(at->value);
    bool unique = json_is_true(json_object_get(schema, "uniqueItems"));
    for (size_t i = 1; unique && i < size && walk_spend(walk, 1); i++) {
        if (is_among(walk, json_array_get(at->value, i), at->value, i))
            return walk_refuse(walk, at, "must not repeat", json_array_get(at->value, i));
    }
    return check_size(walk, schema, at, size, "minItems", "maxItems");
}

enum fit walk_plain_keywords(struct walk *walk, const json_t *schema, const struct place *at)
{
    if (check_identity(walk, schema, at) == FIT_NO)
        return FIT_NO;
    if (json_is_number(at->value))
        return check_number(walk, schema, at);
    if (json_is_string(at->value))
        return check_string(walk, schema, at);
    if (json_is_array(at->value))
        return check_list(walk, schema, at);
    if (json_is_object(at->value))
        return check_size(walk, schema, at, json_object_size(at->value), "minProperties",
                          "maxProperties");
    return FIT_YES;
}
