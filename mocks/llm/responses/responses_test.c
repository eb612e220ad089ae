#include "mocks/llm/responses/responses.h"

#include "mocks/llm/llm_testkit.h"

#define PATH "/v1/responses"
#define USER "{'role':'user','content':'hi'}"
#define WITH(members) "{'model':'m','input':'hi'," members "}"
#define INPUT(items) "{'model':'m','input':[" items "]}"
#define AFTER(id, items) "{'model':'m','previous_response_id':'" id "','input':[" items "]}"
#define CALL(members)                                                                              \
    "{'type':'function_call','name':'f','arguments':'{}','call_id':'call_1'" members "}"
#define RESULT "{'type':'function_call_output','call_id':'call_1','output':'Sun'}"
#define REFERENCE(id) "{'type':'item_reference','id':'" id "'}"
#define THINKS_AND_CALLS "{'reasoning':'Hm','call':'f'}"

static const struct llm_conversation *latest(struct bench *bench)
{
    return llm_conversation_of(bench_entry(bench));
}

BENCH_TEST(each_item_has_its_events_in_order)
{
    llm_ask_at(bench, PATH, WITH("'stream':true"),
               "{'reasoning':'Hm','text':['a','b'],'call':'f'}");
    assert_chunks(
        bench, "type",
        "['response.created', 'response.in_progress', 'response.output_item.added', "
        "'response.reasoning_summary_part.added', 'response.reasoning_summary_text.delta', "
        "'response.reasoning_summary_text.done', 'response.reasoning_summary_part.done', "
        "'response.output_item.done', "
        "'response.output_item.added', 'response.content_part.added', "
        "'response.output_text.delta', "
        "'response.output_text.delta', 'response.output_text.done', 'response.content_part.done', "
        "'response.output_item.done', "
        "'response.output_item.added', 'response.function_call_arguments.delta', "
        "'response.function_call_arguments.done', "
        "'response.output_item.done', 'response.completed']");
    assert_chunks(bench, "sequence_number", "[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19]");
    assert_chunks(bench, "item.id", "['rs_1_0','rs_1_0','msg_1_1','msg_1_1','fc_1_2','fc_1_2']");
    assert_chunks(bench, "delta", "['Hm','a','b','{}']");
    assert_contains(buf_text(&bench->body), "\n\nevent: response.completed\ndata: {");
}

BENCH_TEST(a_response_says_how_it_ended)
{
    static const char *const cases[][3] = {
        {"{'text':'a','finish':'length'}", "response.incomplete_details.reason",
         "['max_output_tokens']"},
        {"{'text':'a','finish':'length'}", "item.status", "['in_progress','incomplete']"},
        {"{'then':'error','message':'no'}", "error.message", "['no']"},
        {"{'then':'error','message':'no'}", "response.error.message", "['no']"},
        {"{'then':'error-event','message':'no'}", "message", "['no']"},
        {"{'then':'error-event'}", "response.status", "['in_progress','in_progress']"},
        {"{'then':'bare-error','after_events':1}", "type",
         "['response.created','response.failed']"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        llm_ask_at(bench, PATH, WITH("'stream':true"), cases[i][0]);
        assert_chunks(bench, cases[i][1], cases[i][2]);
    }
    llm_ask_at(bench, PATH, WITH("'instructions':'Be brief'"), "{'then':'error'}");
    assert_reply(bench, "status", "'failed'");
    assert_reply(bench, "instructions", "'Be brief'");
}

BENCH_TEST(a_request_stands_for_the_responses_before_it)
{
    llm_ask_at(bench, PATH, WITH("'instructions':'Not carried over'"), THINKS_AND_CALLS);
    llm_ask_at(bench, PATH, AFTER("resp_1", RESULT), "'It shines'");
    llm_ask_at(bench, PATH, AFTER("resp_2", USER), "'Bye'");
    static const char *const texts[] = {"hi", "", "Sun", "It shines", "hi"};
    assert_int_equal(latest(bench)->message_count, COUNT_OF(texts));
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_span(jsonx_span(latest(bench)->messages[i].text), texts[i]);
    assert_int_equal(latest(bench)->messages[3].at, LLM_NOWHERE);
    assert_int_equal(latest(bench)->messages[4].at, 0);

    llm_ask_at(bench, PATH, INPUT(USER "," REFERENCE("rs_1_0") ",{'id':'fc_1_1'}," RESULT), "'a'");
    assert_json(latest(bench)->messages[1].calls[0].name, "'f'");
    llm_own(bench, NULL, 0);
    llm_ask_at(bench, PATH, AFTER("resp_2", USER), "'a'");
    assert_reply(bench, "error.code", "'previous_response_not_found'");
}

BENCH_TEST(a_raw_reply_is_stored_too_and_its_id_cannot_make_a_circle)
{
    static const char raw[] =
        "{'raw':'data: {\\'response\\':{\\'id\\':\\'x\\',\\'output\\':["
        "{\\'id\\':\\'y\\',\\'role\\':\\'assistant\\',\\'content\\':\\'Raw\\'}]}}\\n\\n'}";
    llm_ask_at(bench, PATH, INPUT(USER), raw);
    llm_ask_at(bench, PATH, AFTER("x", USER), raw);
    assert_int_equal(latest(bench)->message_count, 3);
    assert_json(latest(bench)->messages[1].text, "'Raw'");
    llm_ask_at(bench, PATH, AFTER("x", USER), raw);
    assert_int_equal(bench->status, 400);
}

BENCH_TEST(items_are_held_to_what_was_stored)
{
    llm_ask_at(bench, PATH, INPUT(USER), THINKS_AND_CALLS);
    llm_ask_at(bench, PATH, WITH("'store':false"), THINKS_AND_CALLS);
    static const struct llm_twins twins[] = {
        {"Previous response with id 'resp_2' not found", AFTER("@", RESULT), "resp_2", "resp_1"},
        {"No tool output found for function call call_1", AFTER("resp_1", "@"), USER, RESULT},
        {"No tool output found", INPUT(USER "," CALL("@")), "", ",'async':true"},
        {"No tool call found", INPUT("@," RESULT), USER, CALL("")},
        {"without its required 'reasoning' item: 'rs_1_0'",
         INPUT("@" CALL(",'id':'fc_1_1'") "," RESULT), "", REFERENCE("rs_1_0") ","},
        {"without its required following item", INPUT(REFERENCE("rs_1_0") ",@"), USER,
         CALL("") "," RESULT},
        {"Duplicate item found with id rs_1_0", AFTER("resp_1", "@" RESULT),
         REFERENCE("rs_1_0") ",", ""},
        {"Duplicate item found with id fc_1_1",
         INPUT(REFERENCE("rs_1_0") "," REFERENCE("fc_1_1") ",@" RESULT), REFERENCE("fc_1_1") ",",
         ""},
        {"'rs_2_0' not found", INPUT(REFERENCE("@") "," CALL("") "," RESULT), "rs_2_0", "rs_1_0",
         404},
        {"when `store` is set to false",
         "{'model':'m','store':false,'input':[{'type':'reasoning','id':'rs_2_0','summary':[]@}"
         "," CALL(",'id':'fc_2_1'") "," RESULT "]}",
         "", ",'encrypted_content':'x'", 404},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
}

BENCH_TEST(each_member_has_its_form)
{
    static const struct llm_twins twins[] = {
        {"model is missing", "{@'input':'hi'}", "", "'model':'m',"},
        {"input is missing", "{'model':'m'@}", "", ",'input':[]"},
        {"input must be", "{'model':'m','input':@}", USER, "''"},
        {"Conversations API", WITH("'conversation':@"), "'conv_1'", "null"},
        {"tools[0].type", WITH("'tools':[{@}]"), "", "'type':'web_search'"},
        {"tools[0].name is missing", WITH("'tools':[{'type':'function',@}]"),
         "'function':{'name':'f'}", "'name':'f'"},
        {"tools[0].name must match", WITH("'tools':[{'type':'function','name':'a@'}]"), ".", "_"},
        {"longer than 128", WITH("'tools':[{'type':'function','name':'" SIXTY SIXTY "12345678@'}]"),
         "9", ""},
        {"input[0].role", INPUT("{'role':'@','content':''}"), "tool", "developer"},
        {"input[0].content", INPUT("{'role':'assistant','content':@}"), "null", "''"},
        {"input[0].content[0].type",
         INPUT("{'role':'user','content':[{'type':'@text','text':'a'}]}"), "", "input_"},
        {"input[0].summary", INPUT("{'type':'reasoning'@}," CALL("") "," RESULT), "",
         ",'summary':[]"},
        {"begins with 'fc'", INPUT(CALL(",'id':'@_1'") "," RESULT), "call", "fc"},
        {"input[0].arguments", INPUT(CALL(",'arguments':@") "," RESULT), "{}", "''"},
        {"input[0].name must match", INPUT(CALL(",'name':'a@'") "," RESULT), " ", "b"},
        {"call_id is longer than 64", INPUT(CALL(",'async':true,'call_id':'" SIXTY "1234@'")), "5",
         ""},
        {"input[1].output",
         INPUT(CALL("") ",{'type':'function_call_output','call_id':'call_1','output':@}"), "{}",
         "[]"},
        {"'additionalProperties'",
         WITH("'text':{'format':{'type':'json_schema','name':'s','strict':@,'schema':{'type':'"
              "object'}}}"),
         "true", "false"},
        {"'input' must contain the word",
         "{'model':'m','input':'@','text':{'format':{'type':'json_object'}}}", "a", "json"},
    };
    assert_twins(bench, PATH, twins, COUNT_OF(twins));
}

TEST(memory_forgets_the_oldest_past_its_count_or_its_weight)
{
    struct llm_memory memory = {0};
    for (int i = 0; i <= LLM_MEMORY_MAX_VALUES; i++) {
        assert_int_equal(llm_memory_get(&memory, span_of("0")) != NULL, i > 0);
        char *id = buf_format("%d", i);
        llm_memory_put(&memory, span_of(id), json_true());
        free(id);
    }
    assert_null(llm_memory_get(&memory, span_of("0")));
    assert_non_null(llm_memory_get(&memory, span_of("1")));

    json_t *heavy = jsonx_format("%*s", LLM_MEMORY_MAX_WEIGHT / 64, "");
    for (char id = 0; id < 64; id++)
        llm_memory_put(&memory, (struct span){&id, 1}, json_incref(heavy));
    assert_int_equal(json_object_size(memory.values), 63);
    assert_null(llm_memory_get(&memory, (struct span){"", 1}));
    json_decref(heavy);
    llm_memory_release(&memory);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
