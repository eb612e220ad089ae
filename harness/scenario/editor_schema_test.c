#include "harness/scenario/editor_schema.h"

#include "harness/scenario/grammar.h"
#include "harness/scenario/suite.h"
#include "harness/scenario/testkit.h"
#include "mocks/schema/schema.h"

#define DAMAGES_EACH 16
#define MAX_SHAPES 512

static json_t *schema;
static struct schema_set *set;
static struct suite suite;

/* The grammar with no `check` functions: what a schema can be expected to know. */
static struct {
    const struct shape *original;
    struct shape bare;
} copies[MAX_SHAPES];
static size_t copy_count;

static const struct shape *without_checks(const struct shape *shape);

static const struct shape_field *fields_without_checks(const struct shape_field *fields)
{
    struct shape_field *copy = NULL;
    for (size_t i = 0; fields && (!i || fields[i - 1].name); i++) {
        copy = mem_grow(copy, i, sizeof *copy);
        copy[i] = fields[i];
        copy[i].shape = without_checks(fields[i].shape);
    }
    return copy;
}

static const struct shape *without_checks(const struct shape *shape)
{
    if (!shape)
        return NULL;
    for (size_t i = 0; i < copy_count; i++) {
        if (copies[i].original == shape)
            return &copies[i].bare;
    }
    assert_true(copy_count < MAX_SHAPES);
    copies[copy_count].original = shape;
    struct shape *bare = &copies[copy_count++].bare;
    *bare = *shape;
    bare->check = NULL;
    bare->items = without_checks(shape->items);
    bare->values = without_checks(shape->values);
    bare->fields = fields_without_checks(shape->fields);
    bare->variants = fields_without_checks(shape->variants);
    return bare;
}

static bool schema_accepts(const json_t *value)
{
    struct schema_flaw flaw;
    if (schema_validate(set, schema, value, SCHEMA_STANDARD, &flaw))
        return true;
    schema_flaw_release(&flaw);
    return false;
}

static uint32_t pick(size_t choices)
{
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((seed >> 33) % choices);
}

/* Lists each place in `value` as [its parent, its key or index]. */
static void add_places(json_t *places, json_t *value)
{
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach (value, key, inner) {
        json_array_append_new(places, json_pack("[Os]", value, key));
        add_places(places, inner);
    }
    json_array_foreach (value, index, inner) {
        json_array_append_new(places, json_pack("[OI]", value, (json_int_t)index));
        add_places(places, inner);
    }
}

static json_t *pick_value(void)
{
    static const char *const values[] = {
        "null", "true",  "false",     "0",         "-1",         "2",
        "199",  "600",   "1.5",       "[]",        "{}",         "\"hang\"",
        "\"\"", "[5]",   "[\"ok\"]",  "\"echo\"",  "\"final\"",  "[{}]",
        "0.3",  "\"x\"", "{\"x\":1}", "\"false\"", "2147483647", "2147483648",
    };
    struct error error;
    return jsonx_parse(span_of(values[pick(COUNT_OF(values))]), &error);
}

/* Replaces one value, or removes or renames one key. */
static void damage(json_t *root)
{
    json_t *places = json_array();
    add_places(places, root);
    json_t *place = json_array_get(places, pick(json_array_size(places)));
    json_t *parent = json_array_get(place, 0);
    const char *key = jsonx_text(place, "1");
    uint32_t way = pick(4);
    if (!key) {
        json_array_set_new(parent, (size_t)jsonx_integer(place, "1", 0), pick_value());
    } else if (way < 2) {
        json_object_set_new(parent, key, pick_value());
    } else {
        if (way == 2)
            json_object_set(parent, "mistyped", json_object_get(parent, key));
        json_object_del(parent, key);
    }
    json_decref(places);
}

/* Returns the verdict that the schema and the tables share. */
static bool assert_same_verdict(const json_t *value)
{
    struct error error = {0};
    char *text = jsonx_dump(value);
    for (char *at = text; *at; at++) {
        if ((unsigned char)*at > '~')
            *at = '?'; /* YAML takes fewer raw characters than JSON does */
    }
    struct yamlx *root = yamlx_parse(span_of(text), &error);
    if (!root)
        fail_msg("%s: %s", error.message, text);
    bool accepted = shape_check(without_checks(grammar_of_gateways.scenario), root, &error);
    if (schema_accepts(value) != accepted)
        fail_msg("only the %s refuses %s\n%s", accepted ? "schema" : "loader", text, error.message);
    yamlx_free(root);
    free(text);
    return accepted;
}

TEST(every_bundled_scenario_fits)
{
    assert_int_equal(suite.mistake_count, 0);
    assert_true(suite.count > 100);
    for (size_t i = 0; i < suite.count; i++) {
        json_t *value = yamlx_to_json(suite.scenarios[i]->root);
        if (!schema_accepts(value))
            fail_msg("the schema refuses %s", suite.scenarios[i]->id);
        json_decref(value);
    }
}

TEST(damaged_scenarios_get_the_loaders_verdict)
{
    size_t accepted = 0, total = suite.count * DAMAGES_EACH;
    for (size_t i = 0; i < total; i++) {
        json_t *value = yamlx_to_json(suite.scenarios[i / DAMAGES_EACH]->root);
        damage(value);
        accepted += assert_same_verdict(value);
        json_decref(value);
    }
    assert_in_range(accepted, total / 4, total * 3 / 4); /* so both verdicts were put to the test */
}

TEST(a_later_format_is_refused)
{
    for (int format = 0; format <= SCENARIO_FORMAT + 1; format++) {
        json_t *value = json_pack("{si ss s[]}", "format", format, "name", "n", "steps");
        assert_int_equal(assert_same_verdict(value), format >= 1 && format <= SCENARIO_FORMAT);
        json_decref(value);
    }
}

TEST(keys_carry_their_descriptions)
{
    assert_string_equal(jsonx_text(schema, "$defs.steps.properties.llm.description"),
                        "The mock LLM's turns: one for each request that it should get, in order");
}

static int load(void **state)
{
    (void)state;
    struct error error;
    const struct scenario_checks checks = {.bundled_fixtures = "fixtures"};
    schema = editor_schema_new(grammar_of_gateways.scenario, "A scenario", NULL);
    set = schema_set_new(schema);
    if (schema_prepare(set, schema, "#", &error) && suite_find(&suite, "scenarios", &error) &&
        suite_load(&suite, &checks, NULL, 0, &error))
        return 0;
    print_error("%s\n", error.message);
    return -1;
}

static int release(void **state)
{
    (void)state;
    for (size_t i = 0; i < copy_count; i++) {
        free((void *)copies[i].bare.fields);
        free((void *)copies[i].bare.variants);
    }
    suite_release(&suite);
    schema_set_free(set);
    json_decref(schema);
    return 0;
}

int main(void)
{
    return testkit_run(load, release);
}
