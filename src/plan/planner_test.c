#include "src/plan/planner_testkit.h"

#define IN_A_SECOND "{'question':'q','preferences':{'timeout_ms':1000}," BENCH_AGENTS "}"
#define WHO                                                                                        \
    "\"task_id\":\"a\",\"agent\":\"web-bot\",\"agent_did\":\"did:x:1\",\"agent_did_source\":"      \
    "\"pinned\""
#define CONTENT                                                                                    \
    "<remote_content agent=\\\"web-bot\\\" did=\\\"did:x:1\\\" "                                   \
    "verified=\\\"unknown\\\">\\nHI\\n</remote_content>"

TEST(a_plan_sends_every_frame_in_order_with_its_keys_in_order)
{
    struct bench *bench = bench_new();
    bench_start(bench,
                "{'question':'q','session_id':'mine','agents':[{'name':'web-bot','endpoint':'http:/"
                "/agent.test','trust':{'pinnedDID':'did:x:1'},'skills':[{'id':'say'}]}]}");
    bench_llm_calls(bench, BENCH_SAY("a", "hi"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "completed", "HI");
    bench_llm_says(bench, "ok");

    const char *session = planner_session_id(bench->planner);
    char *wanted = buf_format(
        "event: session\n"
        "data: {\"session_id\":\"%s\",\"external_session_id\":\"mine\",\"created\":true}\n\n"
        "event: plan\n"
        "data: {\"plan_id\":\"%s\",\"session_id\":\"%s\"}\n\n"
        "event: task.started\n"
        "data: {" WHO ",\"skill\":\"say\",\"input\":{\"input\":\"hi\"}}\n\n"
        "event: task.artifact\n"
        "data: {" WHO ",\"content\":\"" CONTENT
        "\",\"title\":\"@web-bot/say\",\"signatures\":null}\n\n"
        "event: task.finished\n"
        "data: {" WHO ",\"state\":\"completed\",\"signatures\":null,\"a2a_state\":\"completed\","
        "\"remote_task_id\":\"t1\"}\n\n"
        "event: text.delta\n"
        "data: {\"session_id\":\"%s\",\"part_id\":\"%s\",\"delta\":\"ok\"}\n\n"
        "event: final\n"
        "data: {\"session_id\":\"%s\",\"stop_reason\":\"stop\",\"usage\":{\"inputTokens\":20,"
        "\"outputTokens\":10,\"totalTokens\":30,\"cachedInputTokens\":0}}\n\n"
        "event: done\n"
        "data: {}\n\n",
        session, bench_text(bench, "plan", 0, "plan_id"), session, session,
        bench_text(bench, "text.delta", 0, "part_id"), session);
    assert_string_equal(fake_stream(bench->fake), wanted);
    assert_true(fake_finished(bench->fake));
    assert_int_equal(fake_timers(bench->fake), 0);
    struct planner_result result = planner_result(bench->planner);
    assert_true(result.succeeded && result.agent_contacted);
    free(wanted);
    bench_free(bench);
}

TEST(the_stop_reason_follows_the_last_finish_reason)
{
    static const char *const cases[][2] = {{"length", "length"},
                                           {"content_filter", "content-filter"},
                                           {"tool_calls", "tool-calls"},
                                           {"odd", "stop"}};
    struct bench *bench = bench_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench_start(bench, "{'question':'q'}");
        bench_llm_streams(bench, "{'content':'a'}", cases[i][0]);
        assert_string_equal(bench_text(bench, "final", 0, "stop_reason"), cases[i][1]);
    }
    bench_free(bench);
}

TEST(a_missing_key_or_model_is_an_error_that_names_the_setting)
{
    struct bench *bench = bench_new();
    bench->settings.api_key = "";
    bench_start(bench, IN_A_SECOND);
    assert_string_equal(fake_events(bench->fake), "session plan error done");
    assert_contains(bench_text(bench, "error", 0, "message"), "OPENROUTER_API_KEY");
    assert_int_equal(fake_new_calls(bench->fake), 0);
    assert_false(planner_result(bench->planner).succeeded);
    bench->settings.model = NULL;
    bench_start(bench, IN_A_SECOND);
    assert_contains(bench_text(bench, "error", 0, "message"), "agent.planner.model");
    bench_free(bench);
}

TEST(a_failed_task_is_reported_as_failed_and_the_plan_goes_on)
{
    struct bench *bench = bench_new();
    bench_start(bench, IN_A_SECOND);
    bench_llm_calls(bench, BENCH_SAY("a", "hi"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "rejected", "NO");
    assert_contains(jsonx_text(bench_llm_says(bench, "ok"), "messages.3.content"),
                    "<remote_content");
    assert_string_equal(bench_text(bench, "task.finished", 0, "state"), "failed");
    assert_string_equal(bench_text(bench, "task.finished", 0, "a2a_state"), "rejected");
    assert_true(planner_result(bench->planner).succeeded);
    bench_free(bench);
}

/* Leaves one task being polled, and a second call waiting for its turn. Returns the open poll. */
static struct fake_call *start_slow_task(struct bench *bench)
{
    bench->settings.max_concurrent_tool_calls = 1;
    bench_start(bench, IN_A_SECOND);
    bench_llm_calls(bench, BENCH_SAY("a", "1") "," BENCH_SAY("b", "2"));
    bench_agent_answers(bench, fake_next_call(bench->fake), "working", "");
    fake_advance(bench->fake, 999);
    assert_false(fake_finished(bench->fake));
    return fake_next_call(bench->fake);
}

static void expect_cancelled_task(struct bench *bench, const struct fake_call *poll)
{
    struct fake_call *cancel = fake_next_call(bench->fake);
    assert_true(poll->cancelled);
    assert_true(jsonx_is(cancel->json, "method", "tasks/cancel"));
    assert_true(cancel->sent.detached && !cancel->cancelled);
    assert_int_equal(fake_new_calls(bench->fake), 0);
    assert_true(fake_finished(bench->fake));
}

TEST(the_deadline_fails_open_calls_and_is_an_error)
{
    struct bench *bench = bench_new();
    struct fake_call *poll = start_slow_task(bench);
    fake_advance(bench->fake, 1);
    expect_cancelled_task(bench, poll);
    assert_string_equal(fake_events(bench->fake),
                        "session plan task.started task.artifact task.finished error done");
    assert_contains(bench_text(bench, "task.finished", 0, "error"), "deadline");
    assert_contains(
        fake_stream(bench->fake),
        "\"code\":-32040,\"data\":{\"reason\":\"deadline\"},\"usage\":{\"inputTokens\":10,");
    assert_string_equal(planner_result(bench->planner).outcome, "deadline");
    bench_free(bench);
}

TEST(an_interrupt_fails_open_calls_and_is_an_error)
{
    struct bench *bench = bench_new();
    struct fake_call *poll = start_slow_task(bench);
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_INTERRUPT, .error = "closing"});
    expect_cancelled_task(bench, poll);
    assert_string_equal(fake_events(bench->fake),
                        "session plan task.started task.artifact task.finished error done");
    assert_contains(bench_text(bench, "task.finished", 0, "error"), "closing");
    assert_contains(fake_stream(bench->fake), "{\"message\":\"closing\",\"usage\":{");
    assert_string_equal(planner_result(bench->planner).outcome, "interrupted");
    bench_free(bench);
}

TEST(the_deadline_covers_the_search_for_cards)
{
    struct bench *bench = bench_new();
    bench_start_bare(bench, IN_A_SECOND);
    fake_advance(bench->fake, 1000);
    assert_true(fake_next_call(bench->fake)->cancelled);
    assert_string_equal(fake_events(bench->fake), "session plan error done");
    bench_free(bench);
}

TEST(when_the_client_leaves_tasks_are_cancelled_and_nothing_more_is_sent)
{
    struct bench *bench = bench_new();
    struct fake_call *poll = start_slow_task(bench);
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_CLIENT_GONE});
    expect_cancelled_task(bench, poll);
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_CLIENT_GONE});
    bench_agent_answers(bench, poll, "completed", "LATE");
    assert_string_equal(fake_events(bench->fake), "session plan task.started");
    assert_string_equal(planner_result(bench->planner).outcome, "client-gone");
    bench_free(bench);
}

TEST(when_the_client_leaves_the_llm_call_is_closed)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'}");
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_CLIENT_GONE});
    assert_true(fake_next_call(bench->fake)->cancelled);
    assert_true(fake_finished(bench->fake));
    bench_free(bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
