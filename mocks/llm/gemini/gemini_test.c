#include "mocks/llm/llm_testkit.h"

#define WHOLE "/v1beta/models/gemini-2.5-pro:generateContent"
#define STREAM "/v1beta/models/m:streamGenerateContent"
#define FROM(role, parts) "{'role':'" role "','parts':[" parts "]}"
#define USER FROM("user", "{'text':'hi'}")
#define CONTENTS(contents) "{'contents':[" contents "]}"
#define WITH(members) "{'contents':[" USER "]," members "}"
#define CALL "{'functionCall':{'name':'f'}}"
#define RESULT "{'functionResponse':{'name':'f','response':{}}}"
#define LOOP(calls, results) FROM("model", calls) "," FROM("user", results)
#define FUNCTION(members) WITH("'tools':[{'function_declarations':[{" members "}]}]")
#define NESTED(schema)                                                                             \
    FUNCTION("'name':'f','parameters':{'properties':{'const':{'items':{" schema "}}}}")

BENCH_TEST(the_finish_comes_with_the_last_content)
{
    llm_ask_at(bench, STREAM "?alt=sse", CONTENTS(USER), "{'reasoning':'Hm','text':['a','b']}");
    assert_chunks(
        bench, "candidates.0",
        "[{'content':{'role':'model','parts':[{'text':'Hm','thought':true}]},'index':0},"
        " {'content':{'role':'model','parts':[{'text':'a'}]},'index':0},"
        " {'content':{'role':'model','parts':[{'text':'b'}]},'index':0,'finishReason':'STOP'}]");
    llm_ask_at(bench, STREAM "?alt=sse", CONTENTS(USER),
               "[{'call':'f','with':'{\\n}'},{'call':'g'}]");
    assert_chunks(bench, "candidates.0.content.parts.1",
                  "[{'functionCall':{'name':'g','id':'call_2','args':{}}}]");
    assert_chunks(bench, "candidates.0.finishReason", "['STOP']");
    llm_ask_at(bench, WHOLE, CONTENTS(USER), "{'call':'f','with':'{broken'}");
    assert_reply(bench, "candidates.0.finishReason", "'MALFORMED_FUNCTION_CALL'");
    assert_lacks(buf_text(&bench->body), "functionCall");
}

BENCH_TEST(a_stream_without_sse_is_one_list_and_a_bare_error_is_no_event)
{
    llm_ask_at(bench, STREAM, CONTENTS(USER), "{'text':['a','b'],'then':'error'}");
    assert_true(headers_have_media_type(&bench->headers, "application/json"));
    assert_reply(bench, "1.candidates.0.content.parts", "[{'text':'b'}]");
    assert_reply(bench, "2.error.status", "'INTERNAL'");
    llm_ask_at(bench, STREAM "?alt=sse", CONTENTS(USER), "{'text':'a','then':'bare-error'}");
    assert_contains(buf_text(&bench->body), "}\n\n{\"error\":{\"code\":500");
    llm_ask_at(bench, WHOLE, CONTENTS(USER), "{'status':429,'message':'Slow'}");
    assert_reply(bench, "error", "{'code':429,'message':'Slow','status':'RESOURCE_EXHAUSTED'}");
}

BENCH_TEST(calls_and_results_come_in_turns)
{
    static const struct llm_twins twins[] = {
        {"contents is not specified", "{'contents':@}", "[]", "{'parts':{'text':'hi'}}"},
        {"valid role", CONTENTS(USER "," FROM("@", "{'text':'a'}") "," USER), "assistant", "model"},
        {"parts must not be empty", CONTENTS(FROM("user", "@")), "", "{'text':'a'}"},
        {"a response that is an object",
         CONTENTS(USER "," LOOP(CALL, "{'functionResponse':{'name':'f','response':@}}")), "'a'",
         "{}"},
        {"number of function response parts", CONTENTS(USER "," LOOP(CALL "," CALL, RESULT "@")),
         "", "," RESULT},
        {"number of function response parts", CONTENTS(USER "," LOOP(CALL, RESULT "@")), "," RESULT,
         ""},
        {"number of function response parts",
         CONTENTS(USER "," FROM("model", CALL) "," LOOP(CALL, RESULT "@" RESULT)), "]},{'parts':[",
         ","},
        {"function call turn comes immediately after", CONTENTS("@" LOOP(CALL, RESULT)), "",
         USER ","},
        {"function response turn comes immediately after", CONTENTS(USER "," LOOP("@", RESULT)),
         "{'text':'a'}", CALL},
    };
    assert_twins(bench, WHOLE, twins, COUNT_OF(twins));
    assert_int_equal(llm_conversation_of(bench_entry(bench))->message_count, 3);
}

BENCH_TEST(gemini_3_wants_the_calls_of_this_turn_signed)
{
    static const struct llm_twins twins[] = {
        {"missing a thought_signature",
         CONTENTS(USER "," LOOP("{'functionCall':{'name':'f'}@}," CALL, RESULT "," RESULT)), "",
         ",'thought_signature':'eA=='"},
        {"missing a thought_signature", CONTENTS(USER "," LOOP(CALL, RESULT) "@"), "", "," USER},
    };
    assert_twins(bench, "/v1beta/models/gemini-3.1-pro:generateContent", twins, COUNT_OF(twins));
}

BENCH_TEST(a_function_has_a_name_and_a_schema_that_google_knows)
{
    static const struct llm_twins twins[] = {
        {"Invalid function name", FUNCTION("'name':'@a.b:c-d'"), "1", "_"},
        {"Invalid function name", FUNCTION("'name':'a@b'"), " ", ""},
        {"Invalid function name", FUNCTION("'name':'a" SIXTY SIXTY "1234567@'"), "8", ""},
        {"exclude each other", FUNCTION("'name':'f','parameters_json_schema':{}@"),
         ",'parameters':{}", ""},
        {"\"$schema\" at 'tools[0].function_declarations[0].parameters'",
         FUNCTION("'name':'f','@':{'$schema':'x'}"), "parameters", "parametersJsonSchema"},
        {"\"additionalProperties\" at "
         "'tools[0].function_declarations[0].parameters.properties.const.items'",
         NESTED("@"), "'additionalProperties':false", ""},
        {"\"const\"", NESTED("@"), "'const':'a'", "'enum':['a']"},
        {"\"propertyNames\"", NESTED("@"), "'propertyNames':{}", ""},
        {"cannot start list", NESTED("'type':@"), "['string','null']", "'STRING'"},
        {"response_schema", WITH("'generationConfig':{'@':{'$schema':'x'}}"), "responseSchema",
         "responseJsonSchema"},
    };
    assert_twins(bench, WHOLE, twins, COUNT_OF(twins));
    llm_ask_at(bench, "/v1/publishers/google/models/m:generateContent",
               NESTED("'additionalProperties':false"), "'a'");
    assert_int_equal(bench->status, 200);
}

BENCH_TEST(a_result_finds_its_call_and_loses_its_wrapper)
{
    llm_ask_at(bench, WHOLE,
               CONTENTS(USER "," LOOP(
                   "{'functionCall':{'name':'f','id':'x'}},{'functionCall':{'name':'g'}}," CALL,
                   "{'functionResponse':{'name':'g','id':'invented','response':{'name':'g','"
                   "content':'a'}}},"
                   "{'functionResponse':{'name':'f','response':{'output':{'b':1}}}},"
                   "{'functionResponse':{'name':'f','response':{'result':1,'more':2}}}")),
               "'a'");
    const struct llm_message *asking = &llm_conversation_of(bench_entry(bench))->messages[1];
    static const size_t calls[] = {1, 0, 2};
    static const char *const texts[] = {"a", "{\"b\":1}", "{\"result\":1,\"more\":2}"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_true(json_equal(asking[i + 1].answers, asking->calls[calls[i]].id));
        assert_span(jsonx_span(asking[i + 1].text), texts[i]);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
