/* What the LLM is sent: the request's form, the prompt, the past and the tools. */
#include "src/plan/prompt.h"

#include "src/plan/planner_testkit.h"
#include "src/plan/tools/toolbox.h"

TEST(a_request_has_its_keys_in_order)
{
    json_t *values = testkit_json("[0.3, 0.9, ['openrouter/b/c','d/e']]");
    struct bench *bench = bench_new();
    bench->settings.temperature = jsonx_get(values, "0");
    bench->settings.top_p = jsonx_get(values, "1");
    bench->settings.fallback_models = jsonx_get(values, "2");
    bench_start(bench, "{'question':'q'}");
    struct plan_call sent = fake_next_call(bench->fake)->sent;
    assert_true(jsonx_is(sent.headers, "Authorization", "Bearer key"));
    assert_contains(sent.body.data,
                    "{\"model\":\"test/model\",\"temperature\":0.3,\"top_p\":0.9,\"messages\":[{");
    assert_contains(sent.body.data,
                    "],\"tool_choice\":\"auto\",\"stream\":true,\"stream_options\":{\"include_"
                    "usage\":true},\"cache_control\":{\"type\":\"ephemeral\"},\"models\":[\"test/"
                    "model\",\"b/c\",\"d/e\"],\"route\":\"fallback\"}");
    bench_free(bench);
    json_decref(values);
}

TEST(the_system_prompt_lists_recipes_without_their_bodies)
{
    json_t *instructions = testkit_json("['ONE','','TWO']");
    struct bench *bench = bench_new();
    bench->settings.instructions = instructions;
    bench_start(bench, "{'question':'q','preferences':{'response_format':'csv'}}");
    struct fake_call *call = fake_next_call(bench->fake);
    const char *system = jsonx_text(call->json, "messages.0.content");
    assert_contains(system, "PROMPT\n\n<available_recipes>");
    assert_contains(system, "</available_recipes>\n\nONE\n\nTWO\n\n");
    assert_contains(system, "\"csv\"");
    assert_lacks(call->sent.body.data, "BOIL");
    bench_free(bench);
    json_decref(instructions);
}

TEST(history_keeps_its_order_and_its_text)
{
    struct bench *bench = bench_new();
    bench_start(
        bench,
        "{'question':'q\\u0000\\'','history':["
        "{'role':'user','parts':[{'type':'text','text':'a'},{'type':'text','text':'b'}]},"
        "{'role':'assistant','parts':[{'type':'text','text':''}]},"
        "{'role':'assistant','parts':[{'type':'text','text':'c'},{'type':'text','text':'d'}]}]}");
    const json_t *asked = bench_llm_says(bench, "ok");
    assert_json(jsonx_get(asked, "messages.1.content"),
                "[{'type':'text','text':'a'},{'type':'text','text':'b'}]");
    assert_json(jsonx_get(asked, "messages.2"), "{'role':'assistant','content':'cd'}");
    assert_json(jsonx_get(asked, "messages.3"), "{'role':'user','content':'q\\u0000\\''}");
    bench_free(bench);
}

TEST(a_prior_summary_needs_no_history_and_gets_one_marker)
{
    const char *requests[] = {"{'question':'q','prior_summary':'OLD'}",
                              "{'question':'q','prior_summary':'" PROMPT_SUMMARY_MARKER
                              "\\n\\nOLD'}"};
    struct bench *bench = bench_new();
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        bench_start(bench, requests[i]);
        assert_true(jsonx_is(bench_llm_says(bench, "ok"), "messages.1.content",
                             PROMPT_SUMMARY_MARKER "\n\nOLD"));
    }
    bench_start(bench, "{'question':'q','prior_summary':' \\n'}");
    assert_true(jsonx_is(bench_llm_says(bench, "ok"), "messages.1.content", "q"));
    bench_free(bench);
}

/* The tools that the LLM is offered for an agent "a" with this skill. */
static const json_t *tools_for(struct bench *bench, const char *skill_members)
{
    char *request = buf_format("{'question':'q','agents':[{'name':'a','endpoint':'http://"
                               "a.test','skills':[{'id':'s',%s}]}]}",
                               skill_members);
    bench_start(bench, request);
    free(request);
    return jsonx_get(bench_llm_says(bench, "ok"), "tools");
}

TEST(a_skills_schema_reaches_the_llm_whole_and_as_an_object)
{
    struct bench *bench = bench_new();
    const json_t *tools =
        tools_for(bench, "'inputSchema':{'properties':{'n':{'enum':[1],'description':'d'}}}");
    assert_true(jsonx_is(tools, "0.function.name", "call_a_s"));
    assert_true(jsonx_is(tools, "1.function.name", "load_recipe"));
    assert_json(jsonx_get(tools, "0.function.parameters"),
                "{'$schema':'http://json-schema.org/draft-07/"
                "schema#','type':'object','properties':{'n':{'enum':[1],'description':'d'}}}");
    tools = tools_for(bench, "'inputSchema':{'type':'array'}");
    assert_json(jsonx_get(tools, "0.function.parameters.properties"), "{'input':{'type':'array'}}");
    tools = tools_for(bench, "'inputSchema':5");
    assert_true(jsonx_is(tools, "0.function.parameters.properties.input.type", "string"));
    bench_free(bench);
}

TEST(a_short_description_is_filled_out)
{
    struct bench *bench = bench_new();
    for (int size = TOOLBOX_FULL_DESCRIPTION - 1; size <= TOOLBOX_FULL_DESCRIPTION; size++) {
        char *members = buf_format("'description':' %0*d ','tags':['x','y']", size, 7);
        struct span text =
            jsonx_span(jsonx_get(tools_for(bench, members), "0.function.description"));
        assert_true(span_contains(text, "0007"));
        assert_int_equal(span_contains(text, "Tags: x, y."), size < TOOLBOX_FULL_DESCRIPTION);
        free(members);
    }
    bench_free(bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
