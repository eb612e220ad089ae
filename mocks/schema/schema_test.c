#include "mocks/schema/schema.h"

#include <string.h>

#include "src/base/testkit.h"
#include "src/base/yamlx.h"

static json_t *parse(const char *yaml)
{
    struct error error;
    struct yamlx *node = yamlx_parse(span_of(yaml), &error);
    assert_non_null(node);
    json_t *value = yamlx_to_json(node);
    yamlx_free(node);
    return value;
}

/* `verdict` is "fits", or a part of the flaw or of why the schema is refused. */
static void assert_verdict(const char *schema_text, const char *value_text, enum schema_mode mode,
                           const char *verdict)
{
    json_t *schema = parse(schema_text), *value = parse(value_text);
    struct schema_set *set = schema_set_new(schema);
    struct error error = {"fits"};
    struct schema_flaw flaw;
    if (schema_prepare(set, schema, "#", &error) &&
        !schema_validate(set, schema, value, mode, &flaw)) {
        error_set(&error, "%s %s", flaw.path, flaw.reason);
        schema_flaw_release(&flaw);
    }
    if (strcmp(verdict, "fits") == 0)
        assert_string_equal(error.message, verdict);
    assert_contains(error.message, verdict);
    schema_set_free(set);
    json_decref(schema);
    json_decref(value);
}

TEST(each_keyword_passes_and_fails)
{
    static const struct {
        const char *schema, *good, *bad, *flaw;
    } cases[] = {
        {"type: integer", "1.0", "1.5", "$ must be of type \"integer\", but is 1.5"},
        {"type: [string, 'null']", "null", "false", "must be of type"},
        {"const: {a: 1}", "a: 1.0", "a: 2", "must be {\"a\":1}, but is {\"a\":2}"},
        {"enum: [a, null]", "null", "b", "must be one of [\"a\",null]"},
        {"minimum: 2", "2", "1", "at least 2, but has 1"},
        {"maximum: 2", "2", "2.5", "at most 2, but has 2.5"},
        {"exclusiveMinimum: 2", "2.5", "2", "must be over 2, but is 2"},
        {"exclusiveMaximum: 2", "1.5", "2", "must be under 2, but is 2"},
        {"propertyNames: {maxLength: 1}", "a: 1", "ab: 1", "$.ab must have a length of at most 1"},
        {"minLength: 2", "ab", "é", "length of at least 2"},
        {"maxLength: 1", "é", "ab", "length of at most 1"},
        {"pattern: ^a", "5", "ba", "must match \"^a\""},
        {"minItems: 1", "[1]", "[]", "at least 1"},
        {"maxItems: 1", "[1]", "[1, 2]", "at most 1"},
        {"minProperties: 1", "a: 1", "{}", "at least 1"},
        {"maxProperties: 1", "a: 1", "{a: 1, b: 2}", "at most 1"},
        {"items: {required: [a b]}", "[a b: 1]", "[a b: 1, c: 1]", "$[1][\"a b\"] is missing"},
        {"{properties: {a: true}, additionalProperties: false}", "a: 1", "b: 1",
         "$.b is not allowed"},
        {"allOf: [minimum: 1, maximum: 2]", "2", "3", "at most 2"},
        {"anyOf: [type: string, required: [a]]", "x", "{}", "$.a is missing (the nearest of 2"},
        {"oneOf: [minimum: 1, maximum: 2]", "3", "2", "only one of its choices"},
        {"not: {const: 1}", "2", "1", "must not fit"},
        {"{if: {minimum: 5}, then: {const: 6}}", "1", "7", "must be 6"},
        {"{if: {minimum: 5}, else: {const: 2}}", "7", "1", "must be 2"},
        {"{$ref: '#/$defs/a~1b', $defs: {a/b: {const: 1}}}", "1", "2", "must be 1"},
        {"{type: array, items: {$ref: '#'}}", "[[[]]]", "[[1]]", "$[0][0] must be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_verdict(cases[i].schema, cases[i].good, SCHEMA_STANDARD, "fits");
        assert_verdict(cases[i].schema, cases[i].bad, SCHEMA_STANDARD, cases[i].flaw);
    }
}

TEST(a_closed_schema_allows_only_the_members_that_it_lists)
{
    const char *schema = "{properties: {a: {properties: {}}, free: {type: object}}, "
                         "allOf: [properties: {b: true}]}";
    assert_verdict(schema, "{a: {}, b: 1, free: {x: 1}}", SCHEMA_CLOSED, "fits");
    assert_verdict(schema, "{c: 1}", SCHEMA_CLOSED, "$.c is not documented");
    assert_verdict(schema, "{a: {c: 1}}", SCHEMA_CLOSED, "$.a.c is not documented");
    assert_verdict(schema, "{a: {c: 1}}", SCHEMA_STANDARD, "fits");
    assert_verdict("{properties: {}, additionalProperties: true}", "c: 1", SCHEMA_CLOSED, "fits");
}

TEST(a_schema_that_would_not_be_obeyed_is_refused)
{
    static const char *const cases[][2] = {
        {"{x-mine: 1, format: uri}", "fits"},
        {"properties: {a: {requird: [b]}}", "#/properties/a: unknown keyword \"requird\"; did you"},
        {"unevaluatedProperties: false", "unknown keyword"},
        {"type: text", "#/type: must be the name of a type"},
        {"required: true", "a list of names"},
        {"minimum: a", "a number"},
        {"minItems: -1", "a whole number"},
        {"enum: a", "a list"},
        {"pattern: (", "bad regular expression"},
        {"anyOf: []", "a list of schemas"},
        {"items: [true]", "must be a schema"},
        {"properties: []", "a map of schemas"},
        {"$ref: other.json", "something in this document"},
        {"{items: {$ref: '#/$defs/a'}, not: {$ref: '#/$defs/a'}, $defs: {a: {$ref: '#'}}}",
         "leads back to itself"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_verdict(cases[i][0], "1", SCHEMA_STANDARD, cases[i][1]);
}

TEST(a_chain_of_schemas_has_a_limit)
{
    for (int length = SCHEMA_MAX_CHAIN; length <= SCHEMA_MAX_CHAIN + 1; length++) {
        struct buf text = {0};
        buf_add_text(&text, "$ref: '#/x-2'\n");
        for (int i = 2; i < length; i++)
            buf_printf(&text, "x-%d: {$ref: '#/x-%d'}\n", i, i + 1);
        buf_printf(&text, "x-%d: {}\n", length);
        assert_verdict(buf_text(&text), "1", SCHEMA_STANDARD,
                       length == SCHEMA_MAX_CHAIN ? "fits" : "more than 64");
        buf_release(&text);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
