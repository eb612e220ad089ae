#include "src/base/jsonx_count.h"

#include "src/base/jsonx.h"
#include "src/base/testkit.h"

TEST(values_are_counted_at_every_depth)
{
    assert_int_equal(jsonx_count_values(span_of("{ }")), 1);
    assert_int_equal(jsonx_count_values(span_of("[{},{},[ ]]")), 4);
    assert_int_equal(jsonx_count_values(span_of("{\"a\": {\"b\": [1, null]}, \"c\": \"\"}")), 6);
    assert_int_equal(jsonx_count_values(span_of("[[[[")), 4);
}

TEST(what_a_string_holds_does_not_count)
{
    assert_int_equal(jsonx_count_values(span_of("[\"{},[1,\\\",\"]")), 2);
    assert_int_equal(jsonx_count_values(span_of("[\"\\\\\",1]")), 3);
    assert_int_equal(jsonx_count_values(span_of("[\"\\")), 2);
}

TEST(one_value_too_many_is_not_parsed)
{
    struct error error;
    json_t *value = jsonx_parse_up_to(span_of("[{},{}]"), 3, &error);
    assert_int_equal(json_array_size(value), 2);
    json_decref(value);
    assert_null(jsonx_parse_up_to(span_of("[{},{}]"), 2, &error));
    assert_string_equal(error.message, "more than the limit of 2 JSON values");
}

TEST(an_indented_file_opens_past_the_limit_and_a_dense_one_does_not)
{
    struct error error;
    struct buf indented = {0}, dense = {0};
    json_t *value = testkit_json("{'results': [[1, 1, 1, 1, 1, 1, 1, 1, 1, 1]]}");
    jsonx_write_pretty(&indented, value);
    jsonx_write(&dense, value);
    json_t *opened = jsonx_parse_stored(buf_span(&indented), 5, &error);
    assert_true(jsonx_equal(opened, value));
    assert_null(jsonx_parse_stored(buf_span(&dense), 5, &error));
    assert_contains(error.message, "limit of 5 JSON values");
    json_decref(opened);
    json_decref(value);
    buf_release(&dense);
    buf_release(&indented);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
