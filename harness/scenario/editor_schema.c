#include "harness/scenario/editor_schema.h"

/* A shape with named keys is written once, under "$defs", so that it may lead back to itself. */
struct definitions {
    json_t *schemas; /* by name */
    struct definition {
        const struct shape *shape;
        char *name;
    } * items;
    size_t count;
    const char *supplied;
};

static json_t *schema_of(const struct shape *shape, const char *name, struct definitions *defined);

static json_t *described(json_t *schema, const char *about)
{
    json_object_set_new(schema, "description", json_string(about));
    return schema;
}

static bool allows_anything(const struct shape *shape)
{
    return shape->scalars == shape_any.scalars && shape->items == &shape_any &&
           shape->values == &shape_any;
}

/* The loader reads a word as text, so one such as 0.3 or false may come with or without quotes. */
static json_t *words_schema(const char *const *words)
{
    json_t *values = json_array();
    for (; *words; words++) {
        struct error is_only_text;
        json_t *unquoted = jsonx_parse(span_of(*words), &is_only_text);
        json_array_append_new(values, json_string(*words));
        if (unquoted)
            json_array_append_new(values, unquoted);
    }
    return json_pack("{so}", "enum", values);
}

/* A new list, which is empty if the shape has only words. */
static json_t *types_of(const struct shape *shape)
{
    const struct {
        bool is_allowed;
        const char *name;
    } types[] = {
        {shape->scalars & SHAPE_TEXT, "string"},
        {shape->scalars & SHAPE_INTEGER, "integer"},
        {shape->scalars & SHAPE_REAL, "number"},
        {shape->scalars & SHAPE_BOOLEAN, "boolean"},
        {shape->scalars & SHAPE_NULL, "null"},
        {shape->items != NULL, "array"},
        {shape->fields || shape->values || shape->tag, "object"},
    };
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].is_allowed)
            json_array_append_new(names, json_string(types[i].name));
    }
    return names;
}

static void add_fields(json_t *schema, const struct shape *shape, const char *name,
                       struct definitions *defined)
{
    json_t *properties = json_object(), *required = json_array();
    for (const struct shape_field *field = shape->fields; field && field->name; field++) {
        json_object_set_new(properties, field->name,
                            described(schema_of(field->shape, field->name, defined), field->about));
        if (field->required && !span_is(span_of(defined->supplied), field->name))
            json_array_append_new(required, json_string(field->name));
    }
    if (json_object_size(properties))
        json_object_set(schema, "properties", properties);
    if (json_array_size(required))
        json_object_set(schema, "required", required);
    json_object_set_new(schema, "additionalProperties",
                        shape->values ? schema_of(shape->values, name, defined) : json_false());
    json_decref(properties);
    json_decref(required);
}

/* With if and then, and not oneOf, an editor blames the key at fault and not the whole map. */
static void add_variants(json_t *schema, const struct shape *shape, struct definitions *defined)
{
    json_t *tags = json_array(), *cases = json_array();
    for (const struct shape_field *variant = shape->variants; variant->name; variant++) {
        json_t *rest = json_pack("{s{}}", "properties");
        add_fields(rest, variant->shape, variant->name, defined);
        json_object_set_new(json_object_get(rest, "properties"), shape->tag, json_true());
        json_array_append_new(tags,
                              described(json_pack("{ss}", "const", variant->name), variant->about));
        json_array_append_new(cases, json_pack("{s{s{s{ss}} s[s]} so}", "if", "properties",
                                               shape->tag, "const", variant->name, "required",
                                               shape->tag, "then", rest));
    }
    json_t *tag = described(json_pack("{so}", "anyOf", tags),
                            "Selects the kind, and so which other keys are allowed");
    json_object_update_new(schema, json_pack("{s{so} s[s] so}", "properties", shape->tag, tag,
                                             "required", shape->tag, "allOf", cases));
    if (span_is(span_of(defined->supplied), shape->tag))
        json_object_del(schema, "required");
}

/* The schema of `shape` itself, and never a reference to it. */
static json_t *spell_out(const struct shape *shape, const char *name, struct definitions *defined)
{
    json_t *types = types_of(shape);
    json_t *schema =
        json_pack("{sO}", "type", json_array_size(types) == 1 ? json_array_get(types, 0) : types);
    if (shape->min || shape->max)
        json_object_update_new(schema, json_pack("{sI sI}", "minimum", (json_int_t)shape->min,
                                                 "maximum", (json_int_t)shape->max));
    if (shape->items)
        json_object_set_new(schema, "items", schema_of(shape->items, name, defined));
    if (shape->tag)
        add_variants(schema, shape, defined);
    else if (shape->fields || shape->values)
        add_fields(schema, shape, name, defined);

    if (shape->words && json_array_size(types)) {
        schema = json_pack("{s[oo]}", "anyOf", words_schema(shape->words), schema);
    } else if (shape->words) {
        json_decref(schema);
        schema = words_schema(shape->words);
    }
    json_decref(types);
    return schema;
}

/* Returns the name of the shape's definition: that of the first key to lead there, made unique. */
static const char *define(const struct shape *shape, const char *key, struct definitions *defined)
{
    for (size_t i = 0; i < defined->count; i++) {
        if (defined->items[i].shape == shape)
            return defined->items[i].name;
    }
    char *name = mem_strdup(key);
    for (int number = 2; json_object_get(defined->schemas, name); number++) {
        free(name);
        name = buf_format("%s-%d", key, number);
    }
    defined->items = mem_grow(defined->items, defined->count, sizeof *defined->items);
    defined->items[defined->count++] = (struct definition){shape, name};
    json_object_set_new(defined->schemas, name, json_null()); /* taken, while it is spelt out */
    json_object_set_new(defined->schemas, name, spell_out(shape, key, defined));
    return name;
}

static json_t *schema_of(const struct shape *shape, const char *name, struct definitions *defined)
{
    if (allows_anything(shape))
        return json_object();
    if (!shape->fields && !shape->tag)
        return spell_out(shape, name, defined);
    return json_pack("{ss+}", "$ref", "#/$defs/", define(shape, name, defined));
}

json_t *editor_schema_new(const struct shape *shape, const char *title, const char *supplied)
{
    struct definitions defined = {.schemas = json_object(), .supplied = supplied};
    json_t *schema =
        json_pack("{ss ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  title, "description", "`assay lint` finds mistakes that this schema cannot.");
    json_object_update_new(schema, spell_out(shape, "root", &defined));
    json_object_set_new(schema, "$defs", defined.schemas);
    for (size_t i = 0; i < defined.count; i++)
        free(defined.items[i].name);
    free(defined.items);
    return schema;
}
