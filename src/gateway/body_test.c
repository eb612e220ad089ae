#include "src/gateway/body.h"

#include "src/base/testkit.h"

TEST(values_are_counted_at_every_depth)
{
    assert_int_equal(body_count_values(span_of("{ }")), 1);
    assert_int_equal(body_count_values(span_of("[{},{},[ ]]")), 4);
    assert_int_equal(body_count_values(span_of("{\"a\": {\"b\": [1, null]}, \"c\": \"\"}")), 6);
    assert_int_equal(body_count_values(span_of("[[[[")), 4);
}

TEST(what_a_string_holds_does_not_count)
{
    assert_int_equal(body_count_values(span_of("[\"{},[1,\\\",\"]")), 2);
    assert_int_equal(body_count_values(span_of("[\"\\\\\",1]")), 3);
    assert_int_equal(body_count_values(span_of("[\"\\")), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_counted_at_every_depth),
        cmocka_unit_test(what_a_string_holds_does_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
