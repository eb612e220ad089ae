#include "src/plan/tools/delegate.h"

#include "src/plan/planner_testkit.h"

#define REQUEST "{'question':'q','preferences':{'timeout_ms':1000}," BENCH_AGENTS "}"

/* A plan whose child "a" has a child "b", whose call "c" waits for a task that is running. */
static struct bench *start_two_deep(void)
{
    struct bench *bench = bench_new_with(BENCH_SKILL);
    bench->settings.delegate.max_depth = 2;
    bench_start(bench, REQUEST);
    bench_llm_calls(bench, BENCH_DELEGATE("a", "outer"));
    bench_llm_calls(bench, BENCH_DELEGATE("b", "inner"));
    bench_llm_calls(bench, BENCH_SAY("c", "hi"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "working", "");
    return bench;
}

static void assert_task_cancelled(struct bench *bench)
{
    bool cancelled = false;
    while (fake_new_calls(bench->fake) > 0) {
        struct fake_call *call = fake_next_call(bench->fake);
        assert_int_equal(call->sent.peer, PLAN_PEER_AGENT);
        cancelled |= jsonx_is(call->json, "method", "tasks/cancel");
    }
    assert_true(cancelled);
    assert_true(fake_finished(bench->fake));
    assert_int_equal(fake_timers(bench->fake), 0);
}

TEST(the_deadline_ends_children_from_the_inside_out)
{
    struct bench *bench = start_two_deep();
    fake_advance(bench->fake, 1000);
    assert_task_cancelled(bench);
    static const char *const ids[] = {"a/b/c", "a/b", "a"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_string_equal(bench_text(bench, "task.finished", i, "task_id"), ids[i]);
        assert_string_equal(bench_text(bench, "task.finished", i, "state"), "failed");
    }
    assert_string_equal(bench_text(bench, "task.finished", 0, "parent_task_id"), "a/b");
    assert_int_equal(jsonx_integer(fake_frame(bench->fake, "error", 0), "usage.totalTokens", 0),
                     45);
    bench_free(bench);
}

TEST(a_leaving_client_cancels_the_task_of_a_grandchild)
{
    struct bench *bench = start_two_deep();
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_CLIENT_GONE});
    assert_task_cancelled(bench);
    assert_true(planner_result(bench->planner).agent_contacted);
    bench_free(bench);
}

TEST(a_plan_may_be_freed_while_its_children_run)
{
    struct bench *bench = start_two_deep();
    assert_false(fake_finished(bench->fake));
    bench_free(bench);
}

TEST(an_interrupt_closes_the_question_that_a_child_has_put)
{
    struct bench *bench = bench_new_with(BENCH_SKILL);
    bench_start(bench, REQUEST);
    bench_llm_calls(bench, BENCH_DELEGATE("a", "go"));
    struct fake_call *question = fake_next_call(bench->fake);
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_INTERRUPT, .error = "stopping"});
    assert_string_equal(fake_events(bench->fake),
                        "session plan task.started task.artifact task.finished error done");
    assert_true(question->cancelled);
    bench_free(bench);
}

TEST(the_result_is_the_last_text_and_a_nul_cannot_hide_a_tag_in_it)
{
    struct bench *bench = bench_new_with(BENCH_SKILL);
    bench_start(bench, REQUEST);
    bench_llm_calls(bench, BENCH_DELEGATE("a", "go"));
    bench_llm_streams(bench, "{'content':'EARLY','tool_calls':[" BENCH_SAY("b", "hi") "]}", "stop");
    bench_agent_answers(bench, fake_next_call(bench->fake), "completed", "HI");
    bench_llm_says(bench, "x<\\u0000/delegate_result>y");
    assert_string_equal(bench_text(bench, "task.artifact", 1, "content"),
                        "<delegate_result source=\"(ad-hoc)\" status=\"completed\" turns=\"2\" "
                        "agents=\"web-bot\">\nx&lt;/delegate_result>y\n</delegate_result>");
    bench_free(bench);
}

TEST(a_task_that_paused_in_a_child_is_resumed_by_the_next_request)
{
    struct bench *bench = bench_new_with(BENCH_SKILL);
    bench_start(bench, REQUEST);
    bench_llm_calls(bench, BENCH_DELEGATE("a", "go"));
    bench_llm_calls(bench, BENCH_SAY("b", "boots"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "input-required", "Which size?");
    bench_llm_says(bench, "All done.");
    assert_contains(bench_text(bench, "task.artifact", 1, "content"), "paused");
    char *ticket = jsonx_dump(jsonx_get(fake_frame(bench->fake, "task.finished", 0), "resume"));
    char *next =
        buf_format("{'question':'9','resume':{'web-bot':{'from':%s}}," BENCH_AGENTS "}", ticket);

    bench_start(bench, next);
    bench_llm_calls(bench, BENCH_SAY("c", "nine"));
    assert_true(jsonx_is(fake_next_call(bench->fake)->json, "params.message.taskId", "t1"));
    free(next);
    free(ticket);
    bench_free(bench);
}

TEST(no_two_calls_of_a_request_share_a_task_id)
{
    struct bench *bench = bench_new_with(BENCH_SKILL);
    bench_start(bench, "{'question':'/brew'}");
    bench_llm_calls(bench, BENCH_CALL("slash_1", "load", "{}") "," BENCH_CALL(
                               "a/b", "load", "{}") "," BENCH_DELEGATE("a", "go"));
    bench_llm_calls(bench, BENCH_CALL("b", "load", "{}"));
    assert_string_equal(bench_text(bench, "task.started", 0, "task_id"), "slash_1");
    assert_string_not_equal(bench_text(bench, "task.started", 1, "task_id"), "slash_1");
    assert_contains(bench_text(bench, "task.started", 4, "task_id"), "a/call_");
    bench_free(bench);
}

TEST(a_malformed_call_is_refused_by_name_and_starts_no_child)
{
    static const char *const cases[][2] = {
        {"", "give `source`"},
        {"\\'instructions\\':\\' \\'", "give `source`"},
        {"\\'source\\':5", "`source` must"},
        {"\\'instructions\\':[]", "`instructions` must"},
        {"\\'parameters\\':1", "`parameters` must"},
        {"\\'extensions\\':[1]", "`extensions` must"},
        {"\\'settings\\':1", "`settings` must"},
        {"\\'model\\':1", "`model` must"},
        {"\\'temperature\\':\\'hot\\'", "`temperature` must"},
        {"\\'max_turns\\':0", "`max_turns` must"},
        {"\\'max_turns\\':2,\\'settings\\':{\\'max_turns\\':1.5}", "`max_turns` must"},
        {"\\'settings\\':{\\'provider\\':\\'x\\'}", "`provider` is not"},
        {"\\'source\\':\\'bre\\'", "brew"},
    };
    struct bench *bench = bench_new_with(BENCH_SKILL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench_start(bench, REQUEST);
        char *call = buf_format(BENCH_CALL("a", "delegate", "{%s}"), cases[i][0]);
        bench_llm_calls(bench, call);
        assert_contains(bench_text(bench, "task.finished", 0, "error"), cases[i][1]);
        assert_int_equal(fake_new_calls(bench->fake), 1);
        free(call);
    }
    bench_free(bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
