#include "harness/match/match.h"

#include "harness/scenario/testkit.h"

struct row {
    const char *matcher;
    const char *value;   /* NULL for a missing field */
    const char *verdict; /* "fits", or "COLUMN PATH: REASON" */
};

static char *describe(bool fits, struct mismatch *mismatch)
{
    if (fits)
        return mem_strdup("fits");
    char *text = buf_format("%d %s: %s", mismatch->node->column, mismatch->path, mismatch->reason);
    mismatch_release(mismatch);
    return text;
}

static void judge(const struct row *row)
{
    for (; row->matcher; row++) {
        struct error error;
        struct mismatch mismatch;
        struct yamlx *matcher = testkit_yaml(row->matcher);
        json_t *value = row->value ? testkit_json(row->value) : NULL;
        assert_true(shape_check(&match_shape, matcher, &error));
        bool fits = match(matcher, value, &mismatch);
        assert_int_equal(match(matcher, value, NULL), fits);
        char *verdict = describe(fits, &mismatch);
        if (!span_is(span_of(verdict), row->verdict))
            fail_msg("%s on %s gave \"%s\"", row->matcher, row->value, verdict);
        free(verdict);
        json_decref(value);
        yamlx_free(matcher);
    }
}

#define JUDGE(...) judge((const struct row[]){__VA_ARGS__, {0}})

/* clang-format off */
TEST(a_plain_value_means_equal)
{
    JUDGE({"hi", "'hi'", "fits"},
          {"hi", "'hi '", "1 : differs"},
          {"hi", "'hi\\u0000'", "1 : differs"},
          {"1", "1.0", "fits"},
          {"1", "2", "1 : differs"},
          {"1", "'1'", "1 : expected a number, found text"},
          {"true", "false", "1 : differs"},
          {"null", "null", "fits"},
          {"null", NULL, "1 : missing"});
}

TEST(a_map_checks_its_own_keys_and_a_list_checks_length_and_order)
{
    JUDGE({"{a: 1}", "{'a':1,'b':2}", "fits"},
          {"{a: {b: [1, 2]}}", "{'a':{'b':[1,3]}}", "13 .a.b[1]: differs"},
          {"{a: 1}", "{}", "5 .a: missing"},
          {"{a: 1}", "[]", "5 : expected a map, found a list"},
          {"[]", "[]", "fits"},
          {"[1]", "[1,2]", "1 : expected 1 item, found 2"},
          {"[1, 2]", "[2,1]", "2 [0]: differs"});
}

TEST(text_words_look_at_every_string_inside)
{
    JUDGE({"{contains: [a, b]}", "['xa',{'k':'bx'}]", "fits"},
          {"{contains: [a, b]}", "'xa'", "16 : not found"},
          {"{contains: ab}", "['a','b']", "12 : not found"},
          {"{contains: k}", "{'k':'v'}", "12 : not found"},
          {"{contains: b}", "'a\\u0000b'", "fits"},
          {"{lacks: [a, b]}", "'c'", "fits"},
          {"{lacks: [a, b]}", "{'k':['c','b']}", "13 .k[1]: found, and must not be"},
          {"{matches: '^a.$'}", "['x','a\\u00e9']", "fits"},
          {"{matches: '^a.$'}", "'abc'", "11 : does not match"});
}

TEST(a_typo_cannot_pass_a_negative_word)
{
    JUDGE({"{a: {lacks: x}}", "{}", "13 .a: missing"},
          {"{lacks: x}", "null", "9 : expected text, found null"},
          {"{a: {b: {absent: true}}}", "{}", "9 .a: missing"},
          {"{a: {absent: true}}", "{}", "fits"},
          {"{a: {absent: true}}", "{'a':null}", "14 .a: is there"},
          {"{absent: false}", "null", "fits"},
          {"{absent: false}", NULL, "10 : missing"},
          {"{each: 1}", "[]", "8 : the list is empty"},
          {"{count: 0}", NULL, "9 : missing"});
}

TEST(equals_forbids_extra_keys_and_takes_words_as_data)
{
    JUDGE({"{equals: {count: 1}}", "{'count':1}", "fits"},
          {"{equals: {a: 1}}", "{'a':1,'b':2}", "10 : has the extra key \"b\""},
          {"{equals: [{contains: a}]}", "['a']", "11 [0]: expected a map, found text"});
}

TEST(lists_and_numbers_have_words_of_their_own)
{
    JUDGE({"{count: 2}", "[0,0]", "fits"},
          {"{count: {at_most: 1}}", "[0,0]", "9 : found 2"},
          {"{each: {at_least: 1}}", "[1,2]", "fits"},
          {"{each: {at_least: 1}}", "[1,0.5]", "19 [1]: too small"},
          {"{at_most: 1}", "1", "fits"},
          {"{at_most: 1}", "2", "11 : too large"},
          {"{at_most: 1}", "'0'", "11 : expected a number, found text"},
          {"{any_of: [1, {absent: true}]}", NULL, "fits"},
          {"{any_of: [1, 2]}", "3", "10 : none of these fits"});
}

TEST(includes_gives_each_matcher_an_item_of_its_own)
{
    JUDGE({"{includes: [b, a]}", "['a','x','b']", "fits"},
          {"{includes: [a, a]}", "['a','b']", "16 : no further item fits this"},
          {"{includes: [{contains: a}, ab]}", "['ab','ac']", "fits"},
          {"{includes: [{at_most: 3}, {at_most: 2}, 1]}", "[1,2,3]", "fits"},
          {"{includes: [a]}", "[]", "13 : no item fits this"});
}
/* clang-format on */

TEST(a_runaway_regular_expression_fails_and_says_so)
{
    JUDGE({"{matches: '(*LIMIT_MATCH=1000)^(a+)+$'}", "'aaaaaaaaaaaaaaaaaaaaaaaab'",
           "11 : the regular expression backtracks too much on this text"});
}

static bool body_fits(const char *text, const char *raw)
{
    struct error error;
    struct yamlx *matcher = testkit_yaml(text);
    json_t *value = jsonx_parse(span_of(raw), &error);
    bool fits = match_body(matcher, value, span_of(raw), NULL);
    json_decref(value);
    yamlx_free(matcher);
    return fits;
}

TEST(a_body_is_raw_text_to_text_words_and_json_to_keys)
{
    assert_true(body_fits("{contains: '\"a\":1', a: 1}", "{\"a\":1}"));
    assert_false(body_fits("{lacks: key}", "{\"key\":1}"));
    assert_false(body_fits("{a: {contains: b}}", "{\"a\":\"x\",\"b\":1}"));
    assert_true(body_fits("{matches: ^not}", "not \xff JSON"));
    assert_true(body_fits("'{}'", "{}"));
    assert_false(body_fits("{a: {absent: true}}", "not JSON"));
}

TEST(text_is_located_by_its_path)
{
    json_t *value = testkit_json("{'a':[{'b':'x'},{'b':'needle'}]}");
    char *path = match_locate(value, span_of("eed"));
    assert_string_equal(path, ".a[1].b");
    assert_null(match_locate(value, span_of("other")));
    free(path);
    json_decref(value);
}

TEST(a_matcher_with_only_one_possible_verdict_is_refused)
{
    static const struct {
        const struct shape *shape;
        const char *matcher, *message;
    } rows[] = {
        {&match_shape, "{a: {}}", "checks nothing"},
        {&match_shape, "{contains: ''}", "checks nothing"},
        {&match_shape, "{lacks: []}", "checks nothing"},
        {&match_shape, "{contains: [a, '']}", "checks nothing"},
        {&match_shape, "{contains: 5}", "put it in quotes"},
        {&match_shape, "{contains: a, b}", "a matcher is missing"},
        {&match_shape, "{matches: '.*'}", "fits any text"},
        {&match_shape, "{matches: 'a|'}", "fits any text"},
        {&match_shape, "{matches: '(a'}", "bad regular expression"},
        {&match_shape, "{count: {at_least: 0}}", "checks nothing"},
        {&match_shape, "{count: two}", "compared with a number"},
        {&match_shape, "{includes: []}", "one or more"},
        {&match_shape, "{any_of: [a, {}]}", "checks nothing"},
        {&match_shape, "{absent: yes}", "true or false"},
        {&match_shape, "{absent: true, a: 1}", "never fit"},
        {&match_shape, "{a: {contain: a}}", "did you mean \"contains\""},
        {&match_text_shape, "{contians: a}", "did you mean \"contains\""},
        {&match_text_shape, "{count: 1}", "no matcher for text"},
        {&match_text_shape, "42", "put it in quotes"},
        {&match_list_shape, "{text: a}", "no matcher for a list"},
        {&match_map_shape, "completed", "compared with a map"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct error error;
        struct yamlx *matcher = testkit_yaml(rows[i].matcher);
        if (shape_check(rows[i].shape, matcher, &error))
            fail_msg("%s was accepted", rows[i].matcher);
        assert_contains(error.message, rows[i].message);
        assert_int_equal(error.line, 1);
        yamlx_free(matcher);
    }
    JUDGE({"{matches: '^$'}", "'a'", "11 : does not match"},
          {"{matches: '^(?!a)'}", "'a'", "11 : does not match"});
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
