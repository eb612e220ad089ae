#include "src/plan/window.h"

#include "src/base/tokens.h"
#include "src/plan/planner_testkit.h"

TEST(an_estimate_goes_by_script)
{
    assert_int_equal(tokens_estimate(span_of("café — “ok”.")), 3);
    assert_int_equal(tokens_estimate(span_of("паромы")), 3);
    assert_int_equal(tokens_estimate(span_of("渡轮🚢")), 3);
    assert_span(tokens_first(span_of("é渡轮a"), 2), "é渡");
    assert_span(tokens_last(span_of("é渡轮a"), 2), "轮a");
}

TEST(the_window_comes_from_the_setting_or_the_model)
{
    assert_int_equal(window_of("openrouter/anthropic/claude-sonnet-4.6", 0).tokens, 200000);
    assert_int_equal(window_of("openai/gpt-4.1-mini", 0).tokens, 1047576);
    assert_int_equal(window_of("openai/gpt-4.1", 9000).tokens, 9000);
    assert_int_equal(window_of("openrouter/test/model", 0).tokens, WINDOW_DEFAULT_TOKENS);
}

TEST(room_is_left_for_the_answer_unless_the_question_needs_it)
{
    struct window window = window_of("m", 8000);
    assert_int_equal(window_room(&window, 6125), 7000);
    assert_int_equal(window_room(&window, 6126), WINDOW_NO_LIMIT);
    window = window_of("m", 1000000);
    assert_int_equal(window_room(&window, 0), 1000000 - WINDOW_MAX_ANSWER_TOKENS);
}

TEST(a_count_is_believed_within_bounds)
{
    static const struct {
        int64_t size, counted, room;
    } cases[] = {{300, 900, 7000}, {2000, 5000, 3500}, {2000, 10, 7000}, {10, INT32_MAX, 1750}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct window window = window_of("m", 8000);
        window_note_count(&window, cases[i].size, cases[i].counted);
        window_note_count(&window, 100, 0);
        assert_int_equal(window_room(&window, 0), cases[i].room);
    }
}

TEST(a_provider_that_refuses_every_size_is_not_asked_for_ever)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'," BENCH_AGENTS "}");
    bench_llm_calls(bench, BENCH_SAY("a", "hi"));
    char *text = buf_format("%0*d", 200000, 0);
    bench_agent_answers(bench, fake_next_call(bench->fake), "completed", text);
    free(text);
    size_t size = SIZE_MAX;
    for (int i = 0; i <= WINDOW_MAX_REFUSALS; i++) {
        struct fake_call *call = fake_next_call(bench->fake);
        assert_true(call->sent.body.size < size);
        size = call->sent.body.size;
        fake_reply(bench->fake, call, 400, "prompt is too long: 9001 tokens > 9000 maximum");
    }
    assert_contains(bench_text(bench, "error", 0, "message"), "prompt is too long");
    bench_free(bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
