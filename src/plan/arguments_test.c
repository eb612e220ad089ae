#include "src/plan/arguments.h"

#include "src/base/testkit.h"

/* `fault` is "" if the arguments should pass. */
static void expect(const char *schema_text, const char *arguments_text, const char *fault)
{
    json_t *schema = testkit_json(schema_text);
    json_t *arguments = testkit_json(arguments_text);
    struct error error;
    assert_string_equal(arguments_check(schema, arguments, &error) ? "" : error.message, fault);
    json_decref(schema);
    json_decref(arguments);
}

TEST(a_fault_is_named_by_its_path)
{
    const char *schema =
        "{'properties':{'a':{'items':{'required':['n'],'properties':{'n':{'type':'integer'}}}}}}";
    expect(schema, "{'extra':1,'a':[{'n':1},{'n':2.0}]}", "");
    expect(schema, "{'extra':1,'a':[{'n':1},{'n':2.5}]}",
           "arguments.a.1.n must be of type \"integer\"");
    expect(schema, "{'a':[{}]}", "arguments.a.0 must have \"n\"");
}

TEST(any_of_several_types_will_do)
{
    expect("{'type':['string','null']}", "null", "");
    expect("{'type':['string','null']}", "true", "arguments must be of type [\"string\",\"null\"]");
}

TEST(an_enum_is_enforced)
{
    expect("{'enum':[1,'b']}", "1.0", "");
    expect("{'enum':[1,'b']}", "'c'", "arguments must be one of [1,\"b\"]");
}

TEST(a_malformed_schema_refuses_nothing)
{
    expect("{'type':'mapping','required':[5],'enum':3,'properties':{'a':7}}", "{'a':1}", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_is_named_by_its_path),
        cmocka_unit_test(any_of_several_types_will_do),
        cmocka_unit_test(an_enum_is_enforced),
        cmocka_unit_test(a_malformed_schema_refuses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
