#include "src/base/testkit.h"

static void assert_rewrites(const char *text, const char *written)
{
    struct error error;
    json_t *value = jsonx_parse(span_of(text), &error);
    assert_non_null(value);
    char *dump = jsonx_dump(value);
    assert_string_equal(dump, written);
    free(dump);
    json_decref(value);
}

TEST(what_is_written_is_compact_ordered_and_raw)
{
    assert_rewrites("{\"b\": [1, true, null], \"a\": \"\\u00e9\\n\\u0000\\u001f\\/\"}",
                    "{\"b\":[1,true,null],\"a\":\"é\\n\\u0000\\u001f/\"}");
}

TEST(reals_are_short_and_exact)
{
    assert_rewrites("[0.7, 0.30000000000000004, 2.0, 1e300]", "[0.7,0.30000000000000004,2,1e+300]");
}

TEST(what_only_jansson_refuses_is_accepted)
{
    assert_rewrites("\xEF\xBB\xBF{}", "{}");
    assert_rewrites("\"\\ud83d \\ud83d\\udea2 \\\\ud83d\"", "\"\xEF\xBF\xBD 🚢 \\\\ud83d\"");
    assert_rewrites("[100000000000000000000, 7, \"100000000000000000000\"]",
                    "[1e+20,7,\"100000000000000000000\"]");
}

TEST(a_syntax_error_has_its_place)
{
    struct error error;
    assert_null(jsonx_parse(span_of("{\n  \"a\": }"), &error));
    assert_int_equal(error.line, 2);
    assert_int_equal(error.column, 8);
}

static bool parses_at_depth(int depth)
{
    struct error error;
    struct buf text = {0};
    for (int i = 0; i < 2 * depth; i++)
        buf_add_char(&text, i < depth ? '[' : ']');
    json_t *value = jsonx_parse(buf_span(&text), &error);
    bool parsed = value;
    json_decref(value);
    buf_release(&text);
    return parsed;
}

TEST(depth_is_limited)
{
    assert_true(parses_at_depth(JSONX_MAX_DEPTH));
    assert_false(parses_at_depth(JSONX_MAX_DEPTH + 1));
}

TEST(paths_lead_through_objects_and_arrays)
{
    json_t *root = testkit_json("{'a': [{'n': 5.0, 'x': 5.5, 's': 'hi\\u0000'}]}");
    assert_int_equal(jsonx_integer(root, "a.0.n", -1), 5);
    assert_int_equal(jsonx_integer(root, "a.0.x", 9), 9);
    assert_null(jsonx_get(root, "a.1.n"));
    assert_null(jsonx_get(root, "a.-1"));
    assert_false(jsonx_is(root, "a.0.s", "hi"));
    json_decref(root);
}

TEST(equality_ignores_key_order_and_how_a_number_is_written)
{
    json_t *list = testkit_json("[{'a': 1, 'b': [2]}, {'b': [2.0], 'a': 1}, {'a': 1}]");
    assert_true(jsonx_equal(json_array_get(list, 0), json_array_get(list, 1)));
    assert_false(jsonx_equal(json_array_get(list, 2), json_array_get(list, 0)));
    json_decref(list);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
