#include "src/base/shape.h"

#include <inttypes.h>

#include "src/base/spelling.h"

const struct shape shape_any = {
    .scalars = SHAPE_TEXT | SHAPE_INTEGER | SHAPE_REAL | SHAPE_BOOLEAN | SHAPE_NULL,
    .items = &shape_any,
    .values = &shape_any,
};
const struct shape shape_text = {.scalars = SHAPE_TEXT};
const struct shape shape_texts = {.scalars = SHAPE_TEXT, .items = &shape_text};
const struct shape shape_boolean = {.scalars = SHAPE_BOOLEAN};
const struct shape shape_count = {.scalars = SHAPE_INTEGER, .max = INT32_MAX};
const struct shape shape_map = {.values = &shape_any};
const struct shape shape_text_map = {.values = &shape_text};

static bool allows_map(const struct shape *shape)
{
    return shape->fields || shape->values || shape->tag;
}

static void add_choice(struct buf *choices, const char *separator, const char *choice)
{
    buf_printf(choices, "%s%s", choices->size ? separator : "", choice);
}

static bool fail_wrong_form(const struct shape *shape, const struct yamlx *node,
                            struct error *error)
{
    struct buf wanted = {0};
    if (shape->scalars & SHAPE_TEXT)
        add_choice(&wanted, " or ", "text");
    if (shape->scalars & (SHAPE_INTEGER | SHAPE_REAL))
        add_choice(&wanted, " or ", shape->scalars & SHAPE_REAL ? "a number" : "a whole number");
    if (shape->scalars & SHAPE_BOOLEAN)
        add_choice(&wanted, " or ", "true or false");
    for (const char *const *word = shape->words; word && *word; word++)
        add_choice(&wanted, " or ", *word);
    if (shape->items)
        add_choice(&wanted, " or ", "a list");
    if (allows_map(shape))
        add_choice(&wanted, " or ", "a map");
    bool quotable = node->size && shape->scalars & SHAPE_TEXT;
    error_set_at(error, node->line, node->column, "%s must be %s%s",
                 node->key ? node->key->text : "this", buf_text(&wanted),
                 quotable ? "; put it in quotes" : "");
    buf_release(&wanted);
    return false;
}

/* Refuses a word that is in neither `words` nor `fields`, and offers the nearest or all of them. */
static bool fail_unknown(const struct yamlx *word, const char *what, const char *const *words,
                         const struct shape_field *fields, struct error *error)
{
    struct spelling spelling = {.typed = word->text};
    struct buf known = {0};
    for (size_t i = 0; words ? words[i] != NULL : fields && fields[i].name; i++) {
        const char *name = words ? words[i] : fields[i].name;
        spelling_consider(&spelling, name);
        add_choice(&known, ", ", name);
    }
    if (spelling.best)
        error_set_at(error, word->line, word->column, "unknown %s \"%s\"; did you mean \"%s\"?",
                     what, word->text, spelling.best);
    else
        error_set_at(error, word->line, word->column, "unknown %s \"%s\"; expected one of: %s",
                     what, word->text, buf_text(&known));
    buf_release(&known);
    return false;
}

static const struct shape_field *find_field(const struct shape_field *fields, struct span name)
{
    for (; fields && fields->name; fields++) {
        if (span_is(name, fields->name))
            return fields;
    }
    return NULL;
}

static unsigned scalar_of(const struct yamlx *node)
{
    static const unsigned scalars[] = {
        [JSON_STRING] = SHAPE_TEXT,   [JSON_INTEGER] = SHAPE_INTEGER | SHAPE_REAL,
        [JSON_REAL] = SHAPE_REAL,     [JSON_TRUE] = SHAPE_BOOLEAN,
        [JSON_FALSE] = SHAPE_BOOLEAN, [JSON_NULL] = SHAPE_NULL,
    };
    return scalars[yamlx_type(node)];
}

static bool check_scalar(const struct shape *shape, const struct yamlx *node, struct error *error)
{
    for (const char *const *word = shape->words; word && *word; word++) {
        if (span_is(yamlx_span(node), *word))
            return true;
    }
    unsigned scalar = scalar_of(node);
    if (!(shape->scalars & scalar)) {
        if (shape->words && scalar == SHAPE_TEXT)
            return fail_unknown(node, "value", shape->words, NULL, error);
        return fail_wrong_form(shape, node, error);
    }
    int64_t value;
    if (scalar & SHAPE_INTEGER && (shape->min || shape->max) &&
        span_to_integer(yamlx_span(node), &value) && (value < shape->min || value > shape->max))
        return error_set_at(error, node->line, node->column,
                            "%s must be from %" PRId64 " to %" PRId64,
                            node->key ? node->key->text : "this", shape->min, shape->max);
    return true;
}

static bool check_list(const struct shape *shape, const struct yamlx *list, struct error *error)
{
    if (!shape->items)
        return fail_wrong_form(shape, list, error);
    for (size_t i = 0; i < list->count; i++) {
        if (!shape_check(shape->items, list->items[i], error))
            return false;
    }
    return true;
}

/* Checks each member of a map, passing over the one named `tag`. */
static bool check_fields(const struct shape *shape, const struct yamlx *map, const char *tag,
                         struct error *error)
{
    for (size_t i = 0; i < map->count; i++) {
        const struct yamlx *value = map->items[i];
        if (tag && span_is(yamlx_span(value->key), tag))
            continue;
        const struct shape_field *field = find_field(shape->fields, yamlx_span(value->key));
        if (!field && !shape->values)
            return fail_unknown(value->key, "key", NULL, shape->fields, error);
        if (!shape_check(field ? field->shape : shape->values, value, error))
            return false;
    }
    for (const struct shape_field *field = shape->fields; field && field->name; field++) {
        if (field->required && !yamlx_get(map, field->name))
            return error_set_at(error, map->line, map->column, "\"%s\" is missing (%s)",
                                field->name, field->about);
    }
    return true;
}

static bool check_map(const struct shape *shape, const struct yamlx *map, struct error *error)
{
    if (!allows_map(shape))
        return fail_wrong_form(shape, map, error);
    if (!shape->tag)
        return check_fields(shape, map, NULL, error);
    const struct yamlx *tag = yamlx_get(map, shape->tag);
    if (!tag || tag->kind != YAMLX_SCALAR)
        return error_set_at(error, map->line, map->column, "this needs a \"%s\", such as %s",
                            shape->tag, shape->variants[0].name);
    const struct shape_field *variant = find_field(shape->variants, yamlx_span(tag));
    if (!variant)
        return fail_unknown(tag, shape->tag, NULL, shape->variants, error);
    return check_fields(variant->shape, map, shape->tag, error) &&
           (!variant->shape->check || variant->shape->check(map, error));
}

bool shape_check(const struct shape *shape, const struct yamlx *node, struct error *error)
{
    bool ok = false;
    switch (node->kind) {
    case YAMLX_SCALAR:
        ok = check_scalar(shape, node, error);
        break;
    case YAMLX_LIST:
        ok = check_list(shape, node, error);
        break;
    case YAMLX_MAP:
        ok = check_map(shape, node, error);
        break;
    }
    return ok && (!shape->check || shape->check(node, error));
}
