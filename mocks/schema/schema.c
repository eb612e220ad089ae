/*
 * Preparing. Schemas that apply to the same value are followed at once, so that a loop among them
 * shows. Those for a member or an item are queued, since they may rightly lead back.
 */
#include "mocks/schema/schema_internal.h"

#include <stdio.h>
#include <string.h>

#include "src/base/spelling.h"

enum operand {
    OPERAND_ANY,
    OPERAND_NUMBER,
    OPERAND_COUNT,
    OPERAND_LIST,
    OPERAND_NAMES,
    OPERAND_TYPES,
    OPERAND_PATTERN,
    OPERAND_REFERENCE,
    OPERAND_SCHEMA,
    OPERAND_SCHEMAS,
    OPERAND_INNER_SCHEMA,
    OPERAND_INNER_SCHEMAS, /* by name */
};

static const struct keyword {
    const char *name;
    enum operand operand;
} keywords[] = {
    {"type", OPERAND_TYPES},
    {"enum", OPERAND_LIST},
    {"const", OPERAND_ANY},
    {"minimum", OPERAND_NUMBER},
    {"maximum", OPERAND_NUMBER},
    {"exclusiveMinimum", OPERAND_NUMBER},
    {"exclusiveMaximum", OPERAND_NUMBER},
    {"propertyNames", OPERAND_INNER_SCHEMA},
    {"minLength", OPERAND_COUNT},
    {"maxLength", OPERAND_COUNT},
    {"pattern", OPERAND_PATTERN},
    {"items", OPERAND_INNER_SCHEMA},
    {"minItems", OPERAND_COUNT},
    {"maxItems", OPERAND_COUNT},
    {"properties", OPERAND_INNER_SCHEMAS},
    {"required", OPERAND_NAMES},
    {"additionalProperties", OPERAND_INNER_SCHEMA},
    {"minProperties", OPERAND_COUNT},
    {"maxProperties", OPERAND_COUNT},
    {"allOf", OPERAND_SCHEMAS},
    {"anyOf", OPERAND_SCHEMAS},
    {"oneOf", OPERAND_SCHEMAS},
    {"not", OPERAND_SCHEMA},
    {"if", OPERAND_SCHEMA},
    {"then", OPERAND_SCHEMA},
    {"else", OPERAND_SCHEMA},
    {"$ref", OPERAND_REFERENCE},
    {"$defs", OPERAND_INNER_SCHEMAS},
    {"definitions", OPERAND_INNER_SCHEMAS},
    {"$schema", OPERAND_ANY},
    {"$comment", OPERAND_ANY},
    {"title", OPERAND_ANY},
    {"description", OPERAND_ANY},
    {"default", OPERAND_ANY},
    {"examples", OPERAND_ANY},
    {"example", OPERAND_ANY},
    {"format", OPERAND_ANY},
    {"deprecated", OPERAND_ANY},
    {"discriminator", OPERAND_ANY},
};

struct preparation {
    struct schema_set *set;
    json_t *queue; /* of [place, schema] */
    size_t chain;
    struct error *error;
};

struct schema_set *schema_set_new(const json_t *document)
{
    struct schema_set *set = mem_alloc(sizeof *set);
    *set = (struct schema_set){jsonx_share(document), json_object(), json_object()};
    return set;
}

void schema_set_free(struct schema_set *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < json_object_size(set->patterns); i++)
        regex_free(set->regexes[i]);
    free(set->regexes);
    json_decref(set->patterns);
    json_decref(set->visits);
    json_decref(set->document);
    free(set);
}

/* One step of a JSON Pointer (RFC 6901). */
static const json_t *follow(const json_t *parent, struct span step)
{
    int64_t index;
    if (json_is_array(parent))
        return span_to_integer(step, &index) ? json_array_get(parent, (size_t)index) : NULL;
    struct buf key = {0};
    while (step.size > 0) {
        if (span_skip(&step, "~1")) {
            buf_add_char(&key, '/');
        } else if (span_skip(&step, "~0")) {
            buf_add_char(&key, '~');
        } else {
            buf_add_char(&key, step.data[0]);
            step = span_from(step, 1);
        }
    }
    const json_t *child = json_object_getn(parent, buf_text(&key), key.size);
    buf_release(&key);
    return child;
}

const json_t *schema_find(const struct schema_set *set, struct span reference)
{
    if (!span_is(reference, "#") && !span_starts_with(reference, "#/"))
        return NULL;
    const json_t *node = set->document;
    for (struct span rest = span_from(reference, 2), step; node && span_split(&rest, '/', &step);)
        node = follow(node, step);
    return node;
}

static bool prepare(struct preparation *work, const json_t *schema, const char *place);

static bool is_text(const json_t *value)
{
    return json_is_string(value);
}

static bool is_type_name(const json_t *name)
{
    static const char *const names[] = {"null",   "boolean", "integer", "number",
                                        "string", "array",   "object"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_is(jsonx_span(name), names[i]))
            return true;
    return false;
}

static bool is_list_of(const json_t *list, bool (*fits)(const json_t *item))
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!fits(json_array_get(list, i)))
            return false;
    return json_is_array(list);
}

static bool must_be(struct preparation *work, bool is_so, const char *place, const char *what)
{
    return is_so || error_set(work->error, "%s: must be %s", place, what);
}

static bool compile(struct preparation *work, struct span pattern, const char *place)
{
    struct schema_set *set = work->set;
    if (json_object_getn(set->patterns, pattern.data, pattern.size))
        return true;
    struct regex *regex = regex_new(pattern, work->error);
    if (!regex)
        return error_prefix(work->error, "%s", place);
    size_t count = json_object_size(set->patterns);
    set->regexes = mem_grow(set->regexes, count, sizeof(struct regex *));
    set->regexes[count] = regex;
    json_object_setn_new(set->patterns, pattern.data, pattern.size,
                         json_integer((json_int_t)count));
    return true;
}

static bool prepare_each(struct preparation *work, const json_t *list, const char *place)
{
    bool ok = must_be(work, json_array_size(list) > 0, place, "a list of schemas");
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        char *inner = buf_format("%s/%zu", place, i);
        ok = prepare(work, json_array_get(list, i), inner);
        free(inner);
    }
    return ok;
}

/* Takes `place`. */
static void enqueue(struct preparation *work, const json_t *schema, json_t *place)
{
    json_array_append_new(work->queue, json_pack("[oO]", place, schema));
}

static bool enqueue_each(struct preparation *work, const json_t *map, const char *place)
{
    const char *name;
    json_t *schema;
    json_object_foreach ((json_t *)map, name, schema) {
        enqueue(work, schema, jsonx_format("%s/%s", place, name));
    }
    return must_be(work, json_is_object(map), place, "a map of schemas");
}

static bool prepare_operand(struct preparation *work, enum operand kind, const json_t *operand,
                            const char *place)
{
    switch (kind) {
    case OPERAND_NUMBER:
        return must_be(work, json_is_number(operand), place, "a number");
    case OPERAND_COUNT:
        return must_be(work, json_is_integer(operand) && json_integer_value(operand) >= 0, place,
                       "a whole number, 0 or more");
    case OPERAND_LIST:
        return must_be(work, json_is_array(operand), place, "a list");
    case OPERAND_NAMES:
        return must_be(work, is_list_of(operand, is_text), place, "a list of names");
    case OPERAND_TYPES:
        return must_be(work, is_type_name(operand) || is_list_of(operand, is_type_name), place,
                       "the name of a type, or a list of them");
    case OPERAND_PATTERN:
        return must_be(work, is_text(operand), place, "text") &&
               compile(work, jsonx_span(operand), place);
    case OPERAND_REFERENCE: {
        const json_t *target = schema_find(work->set, jsonx_span(operand));
        return must_be(work, target != NULL, place, "a reference to something in this document") &&
               prepare(work, target, json_string_value(operand));
    }
    case OPERAND_SCHEMA:
        return prepare(work, operand, place);
    case OPERAND_SCHEMAS:
        return prepare_each(work, operand, place);
    case OPERAND_INNER_SCHEMAS:
        return enqueue_each(work, operand, place);
    case OPERAND_INNER_SCHEMA:
        enqueue(work, operand, jsonx_format("%s", place));
        break;
    case OPERAND_ANY:
        break;
    }
    return true;
}

static bool prepare_keyword(struct preparation *work, const char *name, const json_t *operand,
                            const char *place)
{
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (strcmp(name, keywords[i].name) != 0)
            continue;
        char *inner = buf_format("%s/%s", place, name);
        bool ok = prepare_operand(work, keywords[i].operand, operand, inner);
        free(inner);
        return ok;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        spelling_consider(&spelling, keywords[i].name);
    if (spelling.best)
        return error_set(work->error, "%s: unknown keyword \"%s\"; did you mean \"%s\"?", place,
                         name, spelling.best);
    return error_set(work->error, "%s: unknown keyword \"%s\"", place, name);
}

static bool prepare(struct preparation *work, const json_t *schema, const char *place)
{
    if (!json_is_object(schema))
        return must_be(work, json_is_boolean(schema), place, "a schema: a map, true or false");
    char address[32];
    snprintf(address, sizeof address, "%p", (const void *)schema);
    const json_t *visit = json_object_get(work->set->visits, address);
    if (visit)
        return json_is_true(visit) || error_set(work->error, "%s: leads back to itself", place);
    if (++work->chain > SCHEMA_MAX_CHAIN)
        return error_set(work->error, "%s: more than %d schemas lead here", place,
                         SCHEMA_MAX_CHAIN);

    json_object_set_new(work->set->visits, address, json_false());
    const char *name;
    json_t *operand;
    json_object_foreach ((json_t *)schema, name, operand) {
        if (!span_starts_with(span_of(name), "x-") && !prepare_keyword(work, name, operand, place))
            return false;
    }
    json_object_set_new(work->set->visits, address, json_true());
    work->chain--;
    return true;
}

bool schema_prepare(struct schema_set *set, const json_t *schema, const char *place,
                    struct error *error)
{
    struct preparation work = {.set = set, .queue = json_array(), .error = error};
    bool ok = prepare(&work, schema, place);
    for (size_t i = 0; ok && i < json_array_size(work.queue); i++) {
        const json_t *next = json_array_get(work.queue, i);
        ok = prepare(&work, json_array_get(next, 1), jsonx_text(next, "0"));
    }
    json_decref(work.queue);
    return ok;
}
