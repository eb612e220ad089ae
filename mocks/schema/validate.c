#include "mocks/schema/schema_internal.h"

#include <math.h>
#include <string.h>

#include "src/base/utf8.h"

#define QUOTED_BYTES 200

struct walk {
    const struct schema_set *set;
    enum schema_mode mode;
    struct buf path;
    struct schema_flaw flaw; /* filled while a `false` is being passed up */
};

static bool fits(struct walk *walk, const json_t *schema, const json_t *value);

void schema_flaw_release(struct schema_flaw *flaw)
{
    free(flaw->path);
    free(flaw->reason);
    *flaw = (struct schema_flaw){0};
}

/* Takes `reason`. */
static bool fail(struct walk *walk, char *reason)
{
    walk->flaw = (struct schema_flaw){mem_strdup(buf_text(&walk->path)), reason};
    return false;
}

static void quote(struct buf *out, const json_t *value)
{
    char *text = jsonx_dump(value);
    struct span shown = utf8_clip(span_of(text), QUOTED_BYTES);
    buf_printf(out, "%.*s%s", SPAN_ARGS(shown), text[shown.size] ? "..." : "");
    free(text);
}

static bool fail_against(struct walk *walk, const char *rule, const json_t *operand,
                         const json_t *value)
{
    struct buf reason = {0};
    buf_printf(&reason, "must %s ", rule);
    quote(&reason, operand);
    buf_add_text(&reason, ", but is ");
    quote(&reason, value);
    return fail(walk, buf_take(&reason));
}

/* Any value */

static bool has_type(const json_t *value, const json_t *type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "object",  [JSON_ARRAY] = "array", [JSON_STRING] = "string",
        [JSON_INTEGER] = "number", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",  [JSON_NULL] = "null",
    };
    for (size_t i = 0; i < json_array_size(type); i++)
        if (has_type(value, json_array_get(type, i)))
            return true;
    if (span_is(jsonx_span(type), "integer"))
        return json_is_number(value) && floor(json_number_value(value)) == json_number_value(value);
    return span_is(jsonx_span(type), names[json_typeof(value)]);
}

static bool is_among(const json_t *value, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (jsonx_equal(value, json_array_get(list, i)))
            return true;
    return false;
}

static bool kind_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    const json_t *type = json_object_get(schema, "type");
    const json_t *constant = json_object_get(schema, "const");
    const json_t *choices = json_object_get(schema, "enum");
    return (!type || has_type(value, type) || fail_against(walk, "be of type", type, value)) &&
           (!constant || jsonx_equal(value, constant) ||
            fail_against(walk, "be", constant, value)) &&
           (!choices || is_among(value, choices) ||
            fail_against(walk, "be one of", choices, value));
}

/* `what` is the measure's name: "length". */
static bool measure_fits(struct walk *walk, const json_t *schema, const char *least_keyword,
                         const char *most_keyword, const char *what, double measure)
{
    const json_t *least = json_object_get(schema, least_keyword);
    const json_t *most = json_object_get(schema, most_keyword);
    if (least && measure < json_number_value(least))
        return fail(walk, buf_format("must have a %s of at least %.15g, but has %.15g", what,
                                     json_number_value(least), measure));
    if (most && measure > json_number_value(most))
        return fail(walk, buf_format("must have a %s of at most %.15g, but has %.15g", what,
                                     json_number_value(most), measure));
    return true;
}

static bool number_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    const json_t *below = json_object_get(schema, "exclusiveMinimum");
    const json_t *above = json_object_get(schema, "exclusiveMaximum");
    double number = json_number_value(value);
    return measure_fits(walk, schema, "minimum", "maximum", "value", number) &&
           (!below || number > json_number_value(below) ||
            fail_against(walk, "be over", below, value)) &&
           (!above || number < json_number_value(above) ||
            fail_against(walk, "be under", above, value));
}

static bool string_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    if (!measure_fits(walk, schema, "minLength", "maxLength", "length",
                      (double)utf8_length(jsonx_span(value))))
        return false;
    const json_t *pattern = json_object_get(schema, "pattern");
    if (!pattern)
        return true;
    struct span text = jsonx_span(pattern);
    json_int_t index =
        json_integer_value(json_object_getn(walk->set->patterns, text.data, text.size));
    return regex_search(walk->set->regexes[index], jsonx_span(value)) == REGEX_FOUND ||
           fail_against(walk, "match", pattern, value);
}

/* Members and items */

static void add_key(struct buf *path, struct span key)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    if (key.size > 0 && strspn(key.data, plain) == key.size) {
        buf_printf(path, ".%.*s", SPAN_ARGS(key));
        return;
    }
    buf_add_char(path, '[');
    jsonx_write_string(path, key);
    buf_add_char(path, ']');
}

static bool fail_at_key(struct walk *walk, struct span key, const char *reason)
{
    size_t parent = walk->path.size;
    add_key(&walk->path, key);
    fail(walk, mem_strdup(reason));
    buf_truncate(&walk->path, parent);
    return false;
}

/* In rising order: of several schemas for one object, the highest counts. */
enum listing {
    LISTS_NOTHING,
    LISTS_OTHERS,
    LISTS_IT,
};

static enum listing higher(enum listing a, enum listing b)
{
    return a > b ? a : b;
}

static enum listing listing_of(const struct walk *walk, const json_t *schema, struct span key)
{
    static const char *const lists[] = {"allOf", "anyOf", "oneOf"};
    if (!json_is_object(schema))
        return LISTS_NOTHING;
    const json_t *properties = json_object_get(schema, "properties");
    if (json_object_getn(properties, key.data, key.size) ||
        json_object_get(schema, "additionalProperties"))
        return LISTS_IT;

    const json_t *others[] = {
        schema_find(walk->set, jsonx_span(json_object_get(schema, "$ref"))),
        json_object_get(schema, "then"),
        json_object_get(schema, "else"),
    };
    enum listing listing = properties ? LISTS_OTHERS : LISTS_NOTHING;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        listing = higher(listing, listing_of(walk, others[i], key));
    for (size_t k = 0; k < COUNT_OF(lists); k++) {
        const json_t *list = json_object_get(schema, lists[k]);
        for (size_t i = 0; i < json_array_size(list); i++)
            listing = higher(listing, listing_of(walk, json_array_get(list, i), key));
    }
    return listing;
}

/* Where the walk comes to a value, as opposed to one more schema for the same value. */
static bool whole_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    if (!fits(walk, schema, value))
        return false;
    json_t *object = walk->mode == SCHEMA_CLOSED ? (json_t *)value : NULL;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        struct span key = {json_object_iter_key(at), json_object_iter_key_len(at)};
        if (listing_of(walk, schema, key) == LISTS_OTHERS)
            return fail_at_key(walk, key, "is not documented");
    }
    return true;
}

static bool name_fits(struct walk *walk, const json_t *schema, struct span key)
{
    if (!schema)
        return true;
    json_t *name = jsonx_string(key);
    bool ok = fits(walk, schema, name);
    json_decref(name);
    return ok;
}

static bool object_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    const json_t *required = json_object_get(schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        struct span key = jsonx_span(json_array_get(required, i));
        if (!json_object_getn(value, key.data, key.size))
            return fail_at_key(walk, key, "is missing");
    }

    const json_t *properties = json_object_get(schema, "properties");
    const json_t *additional = json_object_get(schema, "additionalProperties");
    bool ok = measure_fits(walk, schema, "minProperties", "maxProperties", "member count",
                           (double)json_object_size(value));
    size_t parent = walk->path.size;
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); ok && at; at = json_object_iter_next(object, at)) {
        struct span key = {json_object_iter_key(at), json_object_iter_key_len(at)};
        const json_t *listed = json_object_getn(properties, key.data, key.size);
        add_key(&walk->path, key);
        ok = name_fits(walk, json_object_get(schema, "propertyNames"), key) &&
             whole_fits(walk, listed ? listed : additional, json_object_iter_value(at));
        buf_truncate(&walk->path, parent);
    }
    return ok;
}

static bool array_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    bool ok = measure_fits(walk, schema, "minItems", "maxItems", "length",
                           (double)json_array_size(value));
    size_t parent = walk->path.size;
    for (size_t i = 0; ok && i < json_array_size(value); i++) {
        buf_printf(&walk->path, "[%zu]", i);
        ok = whole_fits(walk, json_object_get(schema, "items"), json_array_get(value, i));
        buf_truncate(&walk->path, parent);
    }
    return ok;
}

static bool content_fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    if (json_is_object(value))
        return object_fits(walk, schema, value);
    if (json_is_array(value))
        return array_fits(walk, schema, value);
    if (json_is_string(value))
        return string_fits(walk, schema, value);
    return !json_is_number(value) || number_fits(walk, schema, value);
}

/* Several schemas for one value */

/* A question about the value, whose answer must not turn on the mode. */
static bool holds(struct walk *walk, const json_t *schema, const json_t *value)
{
    enum schema_mode mode = walk->mode;
    walk->mode = SCHEMA_STANDARD;
    bool ok = fits(walk, schema, value);
    walk->mode = mode;
    schema_flaw_release(&walk->flaw);
    return ok;
}

/* If no choice fits, the flaw is that of the one that got furthest into the value. */
static bool choice_fits(struct walk *walk, const json_t *schema, const char *keyword,
                        const json_t *value)
{
    const json_t *choices = json_object_get(schema, keyword);
    struct schema_flaw nearest = {0};
    size_t fitting = 0;
    for (size_t i = 0; i < json_array_size(choices); i++) {
        if (fits(walk, json_array_get(choices, i), value)) {
            fitting++;
        } else if (nearest.path && strlen(nearest.path) >= strlen(walk->flaw.path)) {
            schema_flaw_release(&walk->flaw);
        } else {
            schema_flaw_release(&nearest);
            nearest = walk->flaw;
            walk->flaw = (struct schema_flaw){0};
        }
    }
    if (fitting == 0 && nearest.path)
        walk->flaw = (struct schema_flaw){
            mem_strdup(nearest.path),
            buf_format("%s (the nearest of %zu choices)", nearest.reason, json_array_size(choices)),
        };
    else if (fitting > 1 && strcmp(keyword, "oneOf") == 0)
        fail(walk, buf_format("must fit only one of its choices, but fits %zu", fitting));
    schema_flaw_release(&nearest);
    return !walk->flaw.path;
}

static bool others_fit(struct walk *walk, const json_t *schema, const json_t *value)
{
    const json_t *all = json_object_get(schema, "allOf");
    for (size_t i = 0; i < json_array_size(all); i++)
        if (!fits(walk, json_array_get(all, i), value))
            return false;
    const json_t *forbidden = json_object_get(schema, "not");
    if (forbidden && holds(walk, forbidden, value))
        return fail_against(walk, "not fit", forbidden, value);
    const json_t *condition = json_object_get(schema, "if");
    if (condition &&
        !fits(walk, json_object_get(schema, holds(walk, condition, value) ? "then" : "else"),
              value))
        return false;
    return fits(walk, schema_find(walk->set, jsonx_span(json_object_get(schema, "$ref"))), value) &&
           choice_fits(walk, schema, "anyOf", value) && choice_fits(walk, schema, "oneOf", value);
}

/* A schema that is NULL asks nothing. */
static bool fits(struct walk *walk, const json_t *schema, const json_t *value)
{
    if (!json_is_object(schema))
        return !json_is_false(schema) || fail(walk, mem_strdup("is not allowed"));
    return kind_fits(walk, schema, value) && content_fits(walk, schema, value) &&
           others_fit(walk, schema, value);
}

bool schema_validate(const struct schema_set *set, const json_t *schema, const json_t *value,
                     enum schema_mode mode, struct schema_flaw *flaw)
{
    struct walk walk = {.set = set, .mode = mode};
    buf_add_char(&walk.path, '$');
    bool ok = whole_fits(&walk, schema, value);
    *flaw = walk.flaw;
    buf_release(&walk.path);
    return ok;
}
