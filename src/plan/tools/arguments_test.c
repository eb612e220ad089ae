#include "src/plan/tools/arguments.h"

#include "src/base/testkit.h"

/* `flaw` is "" if the arguments should pass. */
static void expect(const char *schema_text, const char *arguments_text, const char *flaw)
{
    json_t *schema = testkit_json(schema_text);
    json_t *arguments = testkit_json(arguments_text);
    struct error error;
    assert_string_equal(arguments_check(schema, schema, arguments, &error) ? "" : error.message,
                        flaw);
    json_decref(schema);
    json_decref(arguments);
}

TEST(a_flaw_is_named_by_its_path)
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

/* Each row is a schema, a value that fits it, one that does not, and what is said of that. */
TEST(each_keyword_is_enforced_at_its_edge)
{
    static const char *const rows[][4] = {
        {"{'const':{'a':1}}", "{'a':1.0}", "{'a':2}", "arguments must be {\"a\":1}"},
        {"{'type':'string','nullable':true}", "null", "1", "arguments must be of type \"string\""},
        {"{'minimum':2}", "2", "1.5", "arguments must be at least 2"},
        {"{'maximum':9007199254740992}", "9007199254740992", "9007199254740993",
         "arguments must be at most 9007199254740992"},
        {"{'exclusiveMinimum':2}", "2.5", "2", "arguments must be more than 2"},
        {"{'maximum':2,'exclusiveMaximum':true}", "1", "2", "arguments must be less than 2"},
        {"{'multipleOf':0.1}", "0.3", "0.35", "arguments must be a multiple of 0.1"},
        {"{'multipleOf':3}", "-9", "10", "arguments must be a multiple of 3"},
        {"{'minLength':2}", "'ab'", "'é'", "arguments must have a length of at least 2"},
        {"{'maxLength':1}", "'😀'", "'ab'", "arguments must have a length of at most 1"},
        {"{'pattern':'b.$'}", "'abé'", "'abc\\n'", "arguments must match \"b.$\""},
        {"{'pattern':'^a*$'}", "''", "'a\\u0000'", "arguments must match \"^a*$\""},
        {"{'minItems':1}", "[0]", "[]", "arguments must have a length of at least 1"},
        {"{'maxItems':1}", "[0]", "[0,0]", "arguments must have a length of at most 1"},
        {"{'uniqueItems':true}", "[1,'1']", "[1,2,1]", "arguments must not repeat 1"},
        {"{'prefixItems':[true],'items':false}", "[1]", "[1,2]", "arguments.1 is not allowed"},
        {"{'items':[{'const':1}],'additionalItems':{'const':2}}", "[1,2]", "[1,1]",
         "arguments.1 must be 2"},
        {"{'contains':{},'maxContains':1}", "[1]", "[1,2]",
         "arguments has too few or too many items that fit {}"},
        {"{'minProperties':1}", "{'a':1}", "{}", "arguments must have a length of at least 1"},
        {"{'maxProperties':0}", "{}", "{'a':1}", "arguments must have a length of at most 0"},
        {"{'properties':{'a':{}},'additionalProperties':false}", "{'a':1}", "{'a':1,'b':1}",
         "arguments.b is not allowed"},
        {"{'patternProperties':{'^x':{'const':1}},'additionalProperties':false}", "{'xa':1}",
         "{'xa':2}", "arguments.xa must be 1"},
        {"{'propertyNames':{'maxLength':1}}", "{'a':1}", "{'ab':1}",
         "arguments.ab must have a name that fits {\"maxLength\":1}"},
        {"{'dependentRequired':{'a':['b']}}", "{'c':1}", "{'a':1}", "arguments must have \"b\""},
        {"{'dependencies':{'a':{'required':['b']}}}", "{'a':1,'b':1}", "{'a':1}",
         "arguments must have \"b\""},
        {"{'allOf':[{'minimum':1},{'maximum':2}]}", "2", "3", "arguments must be at most 2"},
        {"{'anyOf':[false,{'const':1}]}", "1", "2",
         "arguments must fit at least one of [false,{\"const\":1}]"},
        {"{'oneOf':[true,{'const':1}]}", "2", "1",
         "arguments must fit exactly one of [true,{\"const\":1}]"},
        {"{'not':{'const':1}}", "2", "1", "arguments must not fit {\"const\":1}"},
        {"{'if':{'minimum':5},'then':{'const':7},'else':{'const':1}}", "7", "2",
         "arguments must be 1"},
        {"{'$ref':'#/$defs/a~1b%20c/0','$defs':{'a/b c':[{'const':1}]}}", "1", "2",
         "arguments must be 1"},
        {"{'items':{'$ref':'#'},'maxItems':1}", "[[[]]]", "[[[1,2]]]",
         "arguments.0.0 must have a length of at most 1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect(rows[i][0], rows[i][1], "");
        expect(rows[i][0], rows[i][2], rows[i][3]);
    }
}

TEST(what_cannot_be_judged_is_left_to_the_agent)
{
    expect("{'pattern':'('}", "'a'", "");
    expect("{'not':{'pattern':'('}}", "'a'", "");
    expect("{'not':{'$ref':'other.json#/a'}}", "'a'", "");
    expect("{'oneOf':[{'format':'date'},{'format':'email'}]}", "'a'", "");
    expect("{'if':{'$ref':'#/nowhere'},'then':false,'else':false}", "'a'", "");
    expect("{'format':'date','const':'b'}", "'a'", "arguments must be \"b\"");
}

#define TOO_COSTLY                                                                                 \
    "checking the arguments against inputSchema passes the limit of 1000000 steps or 512 levels"

/* A chain of `links` definitions, each of which refers to the next once or twice. */
static void expect_of_chain(int links, bool twice, const char *flaw)
{
    struct buf schema = {0};
    buf_add_text(&schema, "{'$ref':'#/d/0','d':[");
    for (int i = 1; i <= links; i++) {
        if (twice)
            buf_printf(&schema, "{'allOf':[{'$ref':'#/d/%d'},{'$ref':'#/d/%d'}]},", i, i);
        else
            buf_printf(&schema, "{'$ref':'#/d/%d'},", i);
    }
    buf_add_text(&schema, "{}]}");
    expect(buf_text(&schema), "1", flaw);
    buf_release(&schema);
}

TEST(references_go_only_so_deep_and_so_wide)
{
    expect_of_chain(ARGUMENTS_MAX_DEPTH - 2, false, "");
    expect_of_chain(ARGUMENTS_MAX_DEPTH - 1, false, TOO_COSTLY);
    expect_of_chain(60, true, TOO_COSTLY);
    expect("{'not':{'$ref':'#'}}", "1", TOO_COSTLY);
}

TEST(work_is_bounded_to_the_unit)
{
    json_t *schema = json_object();
    json_t *list = json_array();
    struct error error;
    for (int i = 1; i < ARGUMENTS_MAX_WORK; i++)
        json_array_append_new(list, json_null());
    assert_true(arguments_check(schema, schema, list, &error));
    json_array_append_new(list, json_null());
    assert_false(arguments_check(schema, schema, list, &error));
    json_decref(list);
    json_decref(schema);
}

TEST(a_pattern_cannot_run_away)
{
    expect("{'pattern':'^(a+)+$'}", "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!'",
           TOO_COSTLY);

    /* Cheap at each place in the text, but quadratic over all of them. */
    char *text = buf_format("'%0*d'", 100000, 0);
    expect("{'pattern':'0+[ab]'}", text, TOO_COSTLY);
    expect("{'pattern':'^[0-9]+$'}", text, "");
    free(text);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
