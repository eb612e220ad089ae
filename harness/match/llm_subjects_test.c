#include "harness/match/llm_subjects.h"

#include "mocks/llm/api.h"
#include "src/base/testkit.h"

#define SCHEMA "{'type':'object'}"

/* One conversation, as each API spells it; and what that calls its results. */
static const char *const requests[][3] = {
    {"/v1/chat/completions",
     "{'model':'m','response_format':{'json_schema':{'schema':" SCHEMA "}},"
     "'tools':[{'function':{'name':'f','description':'Does','parameters':" SCHEMA "}}],'messages':["
     "{'role':'developer','content':'Rules'},{'role':'user','content':'Hi'},"
     "{'role':'assistant','content':'On "
     "it','tool_calls':[{'id':'a','function':{'name':'f','arguments':'{\\'n\\':1}'}},"
     "{'id':'b','function':{'name':'g','arguments':'{}'}}]},"
     "{'role':'tool','tool_call_id':'b','content':'B'},{'role':'tool','tool_call_id':'a','content':"
     "'A'}]}",
     "tool_result (messages[3] to [4])"},
    {"/v1/responses",
     "{'model':'m','text':{'format':{'schema':" SCHEMA "}},'instructions':'Rules',"
     "'tools':[{'name':'f','description':'Does','parameters':" SCHEMA "}],'input':["
     "{'role':'user','content':[{'text':'Hi'}]},{'type':'reasoning','summary':[{'text':'Hm'}]},"
     "{'role':'assistant','content':'On "
     "it'},{'type':'function_call','call_id':'a','name':'f','arguments':'{\\'n\\':1}'},"
     "{'type':'function_call','call_id':'b','name':'g','arguments':'{}'},"
     "{'type':'function_call_output','call_id':'b','output':'B'},{'type':'function_call_output','"
     "call_id':'a','output':'A'}]}",
     "tool_result (input[5] to [6])"},
    {"/v1/messages",
     "{'model':'m','output_config':{'format':{'schema':" SCHEMA "}},'system':[{'text':'Rules'}],"
     "'tools':[{'name':'f','description':'Does','input_schema':" SCHEMA "}],'messages':["
     "{'role':'user','content':'Hi'},{'role':'assistant','content':[{'thinking':'Hm'},{'text':'On "
     "it'},"
     "{'type':'tool_use','id':'a','name':'f','input':{'n':1}},{'type':'tool_use','id':'b','name':'"
     "g','input':{}}]},"
     "{'role':'user','content':[{'type':'tool_result','tool_use_id':'b','content':'B'},"
     "{'type':'tool_result','tool_use_id':'a','content':[{'text':'A'}]}]}]}",
     "tool_result (messages[2].content)"},
    {"/v1beta/models/m:generateContent",
     "{'generationConfig':{'responseSchema':{'type':'OBJECT'}},'system_instruction':{'parts':[{'"
     "text':'Rules'}]},"
     "'tools':[{'functionDeclarations':[{'name':'f','description':'Does','parameters':{'type':'"
     "OBJECT'}}]}],'contents':["
     "{'parts':[{'text':'Hi'}]},{'role':'model','parts':[{'text':'Hm','thought':true},{'text':'On "
     "it'}]},"
     "{'role':'model','parts':[{'functionCall':{'name':'f','args':{'n':1}}},{'functionCall':{'name'"
     ":'g'}}]},"
     "{'role':'user','parts':[{'functionResponse':{'name':'g','response':{'result':'B'}}},"
     "{'functionResponse':{'name':'f','response':{'output':'A'}}}]}]}",
     "tool_result (contents[3].parts)"},
};

/* Asserts that it fits; or, given a label, that this is what does not. */
static void assert_fit(size_t api, const char *matchers, const char *wanted_label)
{
    struct error error;
    struct yamlx *tree = yamlx_parse(span_of(matchers), &error);
    assert_true(shape_check(&llm_subjects_shape, tree, &error));
    json_t *body = testkit_json(requests[api][1]);
    struct llm_conversation *conversation = llm_api_read(requests[api][0], body);
    struct buf label = {0};
    bool fits = llm_subjects_fit(
        tree, &(struct mock_llm_request){.body = body, .conversation = conversation}, NULL, &label);
    assert_string_equal(fits ? "it fits" : buf_text(&label),
                        wanted_label ? wanted_label : "it fits");
    buf_release(&label);
    llm_conversation_free(conversation);
    json_decref(body);
    yamlx_free(tree);
}

TEST(the_subjects_mean_the_same_in_every_api)
{
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        assert_fit(
            i,
            "{system: Rules, user: Hi, tool_result: \"B\\nA\", tool_results: [B, A], model: m, "
            "tool_calls: [{call: f, with: {n: 1}, result: A}, {call: g, with: {equals: {}}, "
            "result: B}], "
            "messages: [{role: user, text: Hi}, {role: assistant, text: On it}, {role: tool, text: "
            "B}, {role: tool, text: A}], "
            "tools: [f], tool: {f: {description: Does, parameters: {type: object}}}, schema: "
            "{type: object}, request: {contains: Does}}",
            NULL);
        assert_fit(i, "tool_result: A", requests[i][2]);
        assert_fit(i, "api: anthropic", i == 2 ? NULL : "api");
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
