#include "harness/scenario/expand.h"

#include <string.h>

#include "harness/match/match.h"
#include "harness/scenario/testkit.h"

static struct error error;

static struct yamlx *expand(const char *step)
{
    json_t *captures = testkit_json("{'n':5,'digits':'5','dot':'a.c','empty':'','again':'${n}',"
                                    "'map':{'contains':'x','list':[1,null]}}");
    struct yamlx *node = testkit_yaml(step);
    struct yamlx *copy = expand_step(&grammar_of_gateways, node, captures, &error);
    yamlx_free(node);
    json_decref(captures);
    return copy;
}

static void assert_expands(const char *step, const char *expected)
{
    struct yamlx *copy = expand(step);
    json_t *value = yamlx_to_json(copy);
    assert_json(value, expected);
    json_decref(value);
    yamlx_free(copy);
}

static bool answer_fits(const char *step, const char *answer)
{
    struct yamlx *copy = expand(step);
    json_t *value = testkit_json(answer);
    assert_non_null(copy);
    bool fits = match(yamlx_get(copy, "answer"), value, NULL);
    json_decref(value);
    yamlx_free(copy);
    return fits;
}

TEST(a_capture_keeps_its_type_alone_and_is_text_inside_text)
{
    assert_expands("plan: {a: '${n}', b: '${digits}', c: '${map.list}', d: '${n}${n}'}",
                   "{'plan':{'a':5,'b':'5','c':[1,null],'d':'55'}}");
    assert_expands("plan: {a: '$ $${n} ${again} ${map.list}$'}",
                   "{'plan':{'a':'$ ${n} ${n} [1,null]$'}}");
}

TEST(an_inserted_value_never_acts_as_a_matcher)
{
    const char *step = "{plan: {}, answer: '${map}'}";
    assert_true(answer_fits(step, "{'contains':'x','list':[1,null]}"));
    assert_false(answer_fits(step, "{'other':'x','list':[1,null]}"));
    assert_false(answer_fits("{plan: {}, answer: {contains: '${empty}'}}", "'a'"));
}

TEST(a_capture_is_quoted_in_a_regular_expression_and_nowhere_else)
{
    const char *step = "{plan: {}, answer: {matches: '^${dot}$'}}";
    assert_true(answer_fits(step, "'a.c'"));
    assert_false(answer_fits(step, "'abc'"));
    assert_expands("plan: {log: {matches: '${dot}'}}", "{'plan':{'log':{'matches':'a.c'}}}");
}

TEST(positions_are_kept)
{
    struct yamlx *copy = expand("plan:\n  a: ${map}");
    const struct yamlx *inside = yamlx_get(yamlx_get(yamlx_get(copy, "plan"), "a"), "list");
    assert_int_equal(inside->line, 2);
    assert_int_equal(inside->column, 6);
    yamlx_free(copy);
}

TEST(meanwhile_is_left_for_later)
{
    assert_expands("{plan: {}, meanwhile: [{plan: {a: '${later}'}}]}",
                   "{'plan':{},'meanwhile':[{'plan':{'a':'${later}'}}]}");
}

TEST(a_capture_that_is_missing_or_of_the_wrong_type_is_reported_in_its_place)
{
    assert_null(expand("plan:\n  a: x ${map.none}"));
    assert_string_equal(error.message, "${map.none} has no value");
    assert_int_equal(error.line, 2);
    assert_null(expand("plan: {}\nheaders: {a: '${map}'}"));
    assert_contains(error.message, "once captures are inserted");
    assert_int_equal(error.line, 2);
}

TEST(what_is_inserted_has_a_limit)
{
    char *half = memset(mem_alloc(EXPAND_MAX_BYTES / 2 + 1), 'x', EXPAND_MAX_BYTES / 2);
    json_t *captures = json_pack("{soss}", "half", json_string_nocheck(half), "one", "x");
    struct yamlx *within = testkit_yaml("${half}${half}");
    struct yamlx *beyond = testkit_yaml("${half}${half}${one}");
    struct yamlx *copy = expand_captures(within, captures, &error);
    assert_int_equal(copy->size, EXPAND_MAX_BYTES);
    yamlx_free(copy);
    assert_null(expand_captures(beyond, captures, &error));
    assert_contains(error.message, "limit");
    yamlx_free(beyond);
    yamlx_free(within);
    json_decref(captures);
    free(half);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
