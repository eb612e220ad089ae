#include "mocks/llm/chat/chat.h"
#include "mocks/llm/llm_testkit.h"

#define PATH "/v1/chat/completions"
#define USER "{'role':'user','content':'hi'}"
#define WITH(members) "{'model':'m','unknown':1,'messages':[" USER "]," members "}"
#define MESSAGES(messages) "{'model':'m','messages':[" messages "]}"
#define TOOL(function) "'tools':[{'type':'function','function':{" function "}}]"
#define CALL(id) "{'id':'" id "','function':{'name':'f','arguments':'{}'}}"
#define CALLS(calls) "{'role':'assistant','content':null,'tool_calls':[" calls "]}"
#define RESULT(id) "{'role':'tool','tool_call_id':'" id "','content':''}"
#define ANSWERED(call) MESSAGES(CALLS("{'id':'a'," call "}") "," RESULT("a"))
#define CLOSED "'type':'object','additionalProperties':false"

BENCH_TEST(a_body_needs_a_model_and_messages)
{
    static const struct llm_twins twins[] = {
        {"not a JSON object", "@", "[]", MESSAGES(USER)},
        {"model is missing", "{@'messages':[" USER "]}", "", "'models':['a'],"},
        {"model is longer than 256",
         "{'model':'" SIXTY SIXTY SIXTY SIXTY TEN "123456@','messages':[" USER "]}", "7", ""},
        {"stream must be", WITH("'stream':@"), "'true'", "null"},
        {"stream_options is only allowed", WITH("'stream':@,'stream_options':{}"), "false", "true"},
        {"messages must be", MESSAGES("@"), "", USER},
        {"messages[0].role", MESSAGES("@"), "7", USER},
        {"messages[0].role", MESSAGES("{'role':'@','content':''}"), "agent", "developer"},
        {"messages[0].content", MESSAGES("{'role':'@'}"), "user", "assistant"},
        {"messages[0].name", MESSAGES("{'role':'function',@'content':null}"), "", "'name':'f',"},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
    llm_own_provider(bench, "{'like':'openrouter'}");
    llm_ask_at(bench, PATH, WITH("'stream_options':{}"), "'a'");
    assert_int_equal(bench->status, 200);
}

BENCH_TEST(tools_have_a_type_and_a_name)
{
    static const struct llm_twins twins[] = {
        {"tools must be an array", WITH("'tools':@"), "{}", "[]"},
        {"tools[0].type", WITH("'tools':[{'type':'@','custom':{'name':'f'}}]"), "other", "custom"},
        {"tools[0].custom.name", WITH("'tools':[{'type':'custom','custom':{@}}]"), "",
         "'name':'f'"},
        {"tools[0].function.name is longer than 64", WITH(TOOL("'name':'" SIXTY "aZ_-@'")), "x",
         ""},
        {"must match", WITH(TOOL("'name':'a@b'")), ".", "-"},
        {"must match", WITH(TOOL("'name':'a@b'")), "\\u0000", ""},
        {"name is empty", WITH(TOOL("'name':'@'")), "", "f"},
        {"tool_choice is only allowed", WITH("'tool_choice':'auto'@"), "", "," TOOL("'name':'f'")},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));

    static const char tool[] = "{'type':'function','function':{'name':'f'}}";
    struct buf tools = {0};
    for (size_t i = 0; i < LLM_CHAT_MAX_TOOLS; i++)
        buf_printf(&tools, "%s%s", i ? "," : "", tool);
    char *more = buf_format("%s,%s", buf_text(&tools), tool);
    assert_twins(
        bench, PATH,
        &(struct llm_twins){"tools has more than 128", WITH("'tools':[@]"), more, buf_text(&tools)},
        1);
    free(more);
    buf_release(&tools);
}

BENCH_TEST(a_call_needs_its_members_and_its_result_straight_after)
{
    static const struct llm_twins twins[] = {
        {"tool_calls must be an array", MESSAGES("{'role':'assistant','tool_calls':@}"), "{}",
         "null"},
        {"tool_calls is an empty array", MESSAGES("{'role':'assistant','content':'a'@}"),
         ",'tool_calls':[]", ""},
        {"id is longer than 40",
         MESSAGES(CALLS(CALL(TEN TEN TEN TEN "@")) "," RESULT(TEN TEN TEN TEN "@")), "x", ""},
        {"id is empty", MESSAGES(CALLS(CALL("@")) "," RESULT("@")), "", "a"},
        {"function.name is empty", ANSWERED("'function':{'name':'@','arguments':''}"), "", "f"},
        {"function.arguments is missing", ANSWERED("'function':{'name':'f','arguments':@}"), "{}",
         "'{'"},
        {"custom.input is missing", ANSWERED("'type':'custom','custom':{'name':'f'@}"), "",
         ",'input':''"},
        {"follows for: b", MESSAGES(CALLS(CALL("a") "," CALL("b")) "@," RESULT("a")), "",
         "," RESULT("b")},
        {"follows for: a", MESSAGES(CALLS(CALL("a") "," CALL("a")) "@," RESULT("a")), "",
         "," RESULT("a")},
        {"messages.[1].role", MESSAGES(USER "," CALLS(CALL("a")) "@," RESULT("a")), "," USER, ""},
        {"answers none", MESSAGES("@," RESULT("a")), USER, CALLS(CALL("a"))},
        {"messages.[2].role", MESSAGES(CALLS(CALL("a")) "@," RESULT("a")), "," RESULT("a"), ""},
        {"tool_call_id", MESSAGES(CALLS(CALL("a")) ",{'role':'tool',@'content':''}"), "",
         "'tool_call_id':'a',"},
        {"[1].content", MESSAGES(CALLS(CALL("a")) ",{'role':'tool','tool_call_id':'a'@}"), "",
         ",'content':[]"},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
}

BENCH_TEST(structured_output_keeps_to_its_rules)
{
    static const struct llm_twins twins[] = {
        {"'f': at $, 'additionalProperties'",
         WITH(TOOL("'name':'f','strict':@,'parameters':{'type':'object'}")), "true", "false"},
        {"at $.$defs.a.items.anyOf[0], 'additionalProperties'",
         WITH(TOOL("'name':'f','strict':true,'parameters':{" CLOSED
                   ",'$defs':{'a':{'items':{'anyOf':[{@}]}}}}")),
         "'type':['object','null']", CLOSED},
        {"Missing 'b'",
         WITH("'response_format':{'type':'json_schema','json_schema':{'name':'s','strict':true,'"
              "schema':{" CLOSED ",'properties':{'a':{},'b':{}},'required':['a'@]}}}"),
         "", ",'b'"},
        {"the word 'json'",
         "{'model':'m','response_format':{'type':'json_object'},'messages':[{'role':'user','"
         "content':'In @'}]}",
         "YAML", "JSON"},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
