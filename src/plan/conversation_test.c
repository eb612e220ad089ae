#include "src/plan/conversation.h"

#include "src/plan/planner_testkit.h"

#define WITH_AGENT "{'question':'q'," BENCH_AGENTS "}"

TEST(a_recipe_is_loaded_and_its_body_goes_back_to_the_llm)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'}");
    bench_llm_streams(bench, "{'content':'So.','tool_calls':[" BENCH_LOAD("a", "tea") "]}", "stop");
    const json_t *asked = bench_llm_says(bench, "ok");
    assert_json(jsonx_get(asked, "messages.2"),
                "{'role':'assistant','content':'So.','tool_calls':[{'id':'a','type':'function','"
                "function':{'name':'load_recipe','arguments':'{\\'name\\':\\'tea\\'}'}}]}");
    assert_contains(jsonx_text(asked, "messages.3.content"), "BOIL");
    assert_string_equal(jsonx_text(asked, "messages.3.content"),
                        bench_text(bench, "task.artifact", 0, "content"));
    assert_json(fake_frame(bench->fake, "task.finished", 0),
                "{'task_id':'a','agent':'load_recipe','agent_did':null,'agent_did_source':null,'"
                "state':'completed'}");
    assert_string_not_equal(bench_text(bench, "text.delta", 0, "part_id"),
                            bench_text(bench, "text.delta", 1, "part_id"));
    bench_free(bench);
}

TEST(reasoning_goes_back_to_the_llm_and_not_to_the_client)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'}");
    bench_llm_streams(bench,
                      "{'reasoning_content':'HMM','reasoning_details':[{'text':'HMM'}],'tool_calls'"
                      ":[{'id':'a','function':{'name':'x'},'extra_content':{'sig':'HMM'}}]}",
                      "tool_calls");
    assert_json(jsonx_get(bench_llm_says(bench, "ok"), "messages.2"),
                "{'role':'assistant','content':null,'reasoning_content':'HMM','reasoning_details':["
                "{'text':'HMM'}],'tool_calls':[{'id':'a','type':'function','function':{'name':'x','"
                "arguments':'{}'},'extra_content':{'sig':'HMM'}}]}");
    assert_lacks(fake_stream(bench->fake), "HMM");
    bench_free(bench);
}

TEST(calls_run_up_to_the_cap_and_results_keep_their_order)
{
    struct bench *bench = bench_new();
    bench->settings.max_concurrent_tool_calls = 2;
    bench_start(bench, WITH_AGENT);
    bench_llm_calls(bench, BENCH_SAY("a", "1") "," BENCH_SAY("b", "2") "," BENCH_SAY("c", "3"));
    assert_int_equal(fake_new_calls(bench->fake), 2);
    struct fake_call *first = fake_next_call(bench->fake);
    bench_agent_answers(bench, fake_next_call(bench->fake), "completed", "TWO");
    bench_agent_answers(bench, fake_next_call(bench->fake), "completed", "THREE");
    assert_int_equal(fake_new_calls(bench->fake), 0);
    bench_agent_answers(bench, first, "completed", "ONE");

    const json_t *asked = bench_llm_says(bench, "ok");
    assert_string_equal(bench_text(bench, "task.finished", 2, "task_id"), "a");
    assert_true(jsonx_is(asked, "messages.3.tool_call_id", "a"));
    assert_contains(jsonx_text(asked, "messages.3.content"), "ONE");
    assert_contains(jsonx_text(asked, "messages.4.content"), "TWO");
    assert_contains(jsonx_text(asked, "messages.5.content"), "THREE");
    bench_free(bench);
}

TEST(a_bad_call_fails_alone_and_the_llm_is_told_why)
{
    static const char *const cases[][2] = {
        {BENCH_CALL("a", "nope", "{}"), "no tool named \"nope\""},
        {BENCH_CALL("a", "", "{}"), "no tool named \"unnamed\""},
        {BENCH_CALL("a", "call_web_bot_say", "{oops"), "not a JSON object"},
        {BENCH_CALL("a", "call_web_bot_say", "[]"), "not a JSON object"},
        {BENCH_CALL("a", "call_web_bot_say", ""), "must have \"input\""},
        {BENCH_CALL("a", "call_web_bot_say", "{\\'input\\':5}"),
         "input must be of type \"string\""},
        {BENCH_LOAD("a", "coffee"), "not found"},
    };
    struct bench *bench = bench_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench_start(bench, WITH_AGENT);
        bench_llm_calls(bench, cases[i][0]);
        const json_t *asked = bench_llm_says(bench, "ok");
        assert_contains(jsonx_text(asked, "messages.3.content"), cases[i][1]);
        assert_true(span_ends_with(
            jsonx_span(jsonx_get(asked, "messages.2.tool_calls.0.function.arguments")), "}"));
        assert_contains(bench_text(bench, "task.finished", 0, "error"), cases[i][1]);
        assert_string_equal(bench_text(bench, "task.finished", 0, "state"), "failed");
        assert_contains(bench_text(bench, "task.artifact", 0, "content"), cases[i][1]);
        assert_false(planner_result(bench->planner).agent_contacted);
    }
    bench_free(bench);
}

TEST(an_invented_argument_is_not_sent_to_a_text_skill)
{
    struct bench *bench = bench_new();
    bench_start(bench, WITH_AGENT);
    bench_llm_calls(bench, BENCH_CALL("a", "call_web_bot_say", "{\\'input\\':\\'hi\\',\\'x\\':1}"));
    assert_true(jsonx_is(fake_next_call(bench->fake)->json, "params.message.parts.0.text", "hi"));
    bench_free(bench);
}

TEST(missing_and_repeated_ids_are_replaced)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'}");
    bench_llm_calls(bench, BENCH_LOAD("a", "x") "," BENCH_LOAD("a", "y") "," BENCH_LOAD("", "z"));
    const json_t *asked = bench_llm_says(bench, "ok");
    const char *second = bench_text(bench, "task.started", 1, "task_id");
    assert_string_equal(bench_text(bench, "task.started", 0, "task_id"), "a");
    assert_contains(second, "call_");
    assert_contains(bench_text(bench, "task.started", 2, "task_id"), "call_");
    assert_string_not_equal(bench_text(bench, "task.started", 2, "task_id"), second);
    assert_true(jsonx_is(asked, "messages.2.tool_calls.1.id", second));
    assert_true(jsonx_is(asked, "messages.4.tool_call_id", second));
    bench_free(bench);
}

TEST(the_third_like_call_in_a_row_is_not_run)
{
    static const bool guarded[] = {false, false, true, true, false, false};
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'}");
    bench_llm_calls(bench, BENCH_LOAD("a", "tea"));
    bench_llm_calls(bench, BENCH_LOAD("b", "tea") "," BENCH_LOAD("c", "tea"));
    bench_llm_calls(bench,
                    BENCH_LOAD("d", "tea") "," BENCH_LOAD("e", "x") "," BENCH_LOAD("f", "tea"));
    for (size_t i = 0; i < COUNT_OF(guarded); i++) {
        const json_t *content = jsonx_get(fake_frame(bench->fake, "task.artifact", i), "content");
        assert_int_equal(span_starts_with(jsonx_span(content), "[gateway:doom-loop] load_recipe"),
                         guarded[i]);
    }
    assert_string_equal(bench_text(bench, "task.finished", 2, "state"), "completed");
    bench_free(bench);
}

TEST(the_last_step_offers_no_tools_and_runs_none)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q','preferences':{'max_steps':2}," BENCH_AGENTS "}");
    const json_t *asked = bench_llm_calls(bench, BENCH_LOAD("a", "tea"));
    assert_lacks(jsonx_text(asked, "messages.0.content"), "CRITICAL");
    asked = bench_llm_calls(bench, BENCH_SAY("b", "hi"));
    assert_contains(jsonx_text(asked, "messages.0.content"),
                    "\n\nCRITICAL \xE2\x80\x94 MAXIMUM PLANNER STEPS REACHED\n");
    assert_true(!jsonx_get(asked, "tools") && !jsonx_get(asked, "tool_choice"));
    assert_string_equal(bench_text(bench, "task.finished", 1, "state"), "failed");
    assert_string_equal(bench_text(bench, "final", 0, "stop_reason"), "tool-calls");
    assert_int_equal(fake_new_calls(bench->fake), 0);
    bench_free(bench);
}

TEST(a_single_step_keeps_its_tools)
{
    struct bench *bench = bench_new();
    bench->settings.max_steps = 1;
    bench_start(bench, WITH_AGENT);
    assert_non_null(jsonx_get(bench_llm_calls(bench, BENCH_SAY("a", "hi")), "tools"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "completed", "HI");
    assert_string_equal(bench_text(bench, "task.finished", 0, "state"), "completed");
    assert_string_equal(bench_text(bench, "final", 0, "stop_reason"), "tool-calls");
    bench_free(bench);
}

TEST(with_no_cap_the_loop_goes_on)
{
    struct bench *bench = bench_new();
    bench->settings.max_steps = 0;
    bench_start(bench, "{'question':'q'}");
    for (int i = 0; i < 20; i++)
        assert_non_null(jsonx_get(bench_llm_calls(bench, BENCH_LOAD("", "tea")), "tools"));
    assert_false(fake_finished(bench->fake));
    bench_free(bench);
}

TEST(after_a_pause_recipes_load_but_no_agent_is_called_and_the_turn_ends)
{
    struct bench *bench = bench_new();
    bench->settings.max_steps = 0;
    bench_start(bench, WITH_AGENT);
    bench_llm_calls(bench, BENCH_SAY("a", "hi"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "payment-required", "PAY HERE");
    assert_string_equal(bench_text(bench, "task.finished", 0, "state"), "payment-required");
    assert_contains(bench_text(bench, "task.finished", 0, "payment.prompt"), "PAY HERE");
    for (int i = 1; i < CONVERSATION_STEPS_AFTER_PAUSE; i++) {
        const json_t *asked = bench_llm_calls(bench, BENCH_SAY("", "hi") "," BENCH_LOAD("", "tea"));
        assert_contains(jsonx_text(asked, "messages.3.content"), "PAY HERE");
        assert_non_null(jsonx_get(asked, "tools"));
        fake_advance(bench->fake, 0);
    }
    assert_null(jsonx_get(bench_llm_says(bench, "Please pay."), "tools"));
    assert_contains(fake_stream(bench->fake), "BOIL");
    assert_json(jsonx_get(fake_frame(bench->fake, "final", 0), "paused"),
                "[{'task_id':'a','agent':'web-bot','state':'payment-required'}]");
    bench_free(bench);
}

TEST(the_next_request_resumes_from_the_frame)
{
    struct bench *bench = bench_new();
    bench_start(bench, WITH_AGENT);
    bench_llm_calls(bench, BENCH_SAY("a", "hi"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "input-required", "WHO?");
    char *from = jsonx_dump(jsonx_get(fake_frame(bench->fake, "task.finished", 0), "resume"));
    char *request =
        buf_format("{'question':'me'," BENCH_AGENTS ",'resume':{'web-bot':{'from':%s}}}", from);

    bench_start(bench, request);
    assert_contains(jsonx_text(bench_llm_says(bench, "no"), "messages.0.content"), "web-bot");
    assert_string_equal(bench_text(bench, "final", 0, "paused.0.agent"), "web-bot");

    bench_start(bench, request);
    bench_llm_calls(bench, BENCH_SAY("b", "me"));
    struct fake_call *call = fake_next_call(bench->fake);
    assert_true(jsonx_is(call->json, "params.message.taskId", "t1"));
    bench_agent_answers(bench, call, "completed", "HELLO");
    bench_llm_says(bench, "ok");
    assert_null(jsonx_get(fake_frame(bench->fake, "final", 0), "paused"));
    free(request);
    free(from);
    bench_free(bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
