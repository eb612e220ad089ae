#include "src/plan/compaction.h"

#include "src/plan/planner_testkit.h"

#define THRESHOLD_CHARACTERS (4 * 89600)

/* Starts a plan whose turns have the `roles` u and a. The first is `size` characters long, and each
 * of the others one token. */
static void start(struct bench *bench, const char *prior_summary, const char *roles, int size)
{
    struct buf body = {0};
    buf_printf(&body, "{'question':'q','prior_summary':'%s','history':[", prior_summary);
    for (int i = 0; roles[i]; i++)
        buf_printf(&body, "%s{'role':'%s','parts':[{'type':'text','text':'t%0*d'}]}", i ? "," : "",
                   roles[i] == 'u' ? "user" : "assistant", i ? 1 : size - 1, i);
    buf_add_text(&body, "]}");
    bench_start(bench, buf_text(&body));
    buf_release(&body);
}

static const json_t *summarise(struct bench *bench, const char *summary, const char *reason)
{
    struct fake_call *call = fake_next_call(bench->fake);
    char *body = buf_format("{'choices':[{'message':{'content':'%s'},'finish_reason':'%s'}],"
                            "'usage':{'prompt_tokens':1000}}",
                            summary, reason);
    fake_reply_json(bench->fake, call, 200, body);
    free(body);
    assert_null(jsonx_get(call->json, "stream"));
    assert_null(jsonx_get(call->json, "tools"));
    return call->json;
}

static bool is_summarising(struct bench *bench)
{
    return !jsonx_get(fake_next_call(bench->fake)->json, "stream");
}

TEST(the_threshold_is_exact)
{
    struct bench *bench = bench_new();
    start(bench, "", "uauaua", THRESHOLD_CHARACTERS - 24);
    assert_false(is_summarising(bench));
    start(bench, "", "uauaua", THRESHOLD_CHARACTERS - 23);
    const json_t *asked = summarise(bench, "  SUMMARY-ONE\\n", "stop");
    assert_int_equal(json_array_size(jsonx_get(asked, "messages")), 4);
    assert_json(jsonx_get(asked, "messages.2"), "{'role':'assistant','content':'t1'}");
    assert_contains(fake_stream(bench->fake), "\",\"summary\":\"SUMMARY-ONE\",\"tokens_before\":"
                                              "89600,\"tokens_after\":7,\"messages_compacted\":2}");

    asked = bench_llm_says(bench, "ok");
    assert_true(jsonx_is(asked, "messages.1.content", PROMPT_SUMMARY_MARKER "\n\nSUMMARY-ONE"));
    assert_true(jsonx_is(asked, "messages.2.content", "t2"));
    assert_true(jsonx_is(asked, "messages.6.content", "q"));
    assert_string_equal(fake_events(bench->fake),
                        "session compaction-summary plan text.delta final done");
    assert_int_equal(jsonx_integer(fake_frame(bench->fake, "final", 0), "usage.inputTokens", 0),
                     10);
    bench_free(bench);
}

TEST(the_earlier_summary_goes_into_the_new_one)
{
    struct bench *bench = bench_new();
    start(bench, "SUMMARY-ONE", "uauaua", 360000);
    const char *first = jsonx_text(summarise(bench, "SUMMARY-TWO", "stop"), "messages.1.content");
    assert_true(span_starts_with(span_of(first), "[PRIOR SUMMARY"));
    assert_contains(first, "SUMMARY-ONE");
    assert_contains(fake_stream(bench->fake), "\"tokens_before\":90017");
    const json_t *asked = bench_llm_says(bench, "ok");
    assert_contains(jsonx_text(asked, "messages.1.content"), "SUMMARY-TWO");
    assert_true(jsonx_is(asked, "messages.2.content", "t2"));
    bench_free(bench);
}

TEST(the_kept_turns_start_with_the_users)
{
    struct bench *bench = bench_new();
    start(bench, "", "uauauau", THRESHOLD_CHARACTERS);
    summarise(bench, "S", "stop");
    assert_contains(fake_stream(bench->fake), "\"messages_compacted\":2}");
    start(bench, "", "uauau", THRESHOLD_CHARACTERS);
    assert_false(is_summarising(bench));
    bench_free(bench);
}

static void expect_unchanged(struct bench *bench)
{
    const json_t *asked = bench_llm_says(bench, "ok");
    assert_contains(jsonx_text(asked, "messages.1.content"), "OLD");
    assert_int_equal(json_array_size(jsonx_get(asked, "messages")), 9);
    assert_string_equal(fake_events(bench->fake), "session plan text.delta final done");
}

TEST(a_blank_cut_or_failed_summary_changes_nothing)
{
    struct bench *bench = bench_new();
    bench->settings.context_window = COMPACTION_RESERVE + 100;
    start(bench, "OLD", "uauaua", 400);
    summarise(bench, " ", "stop");
    expect_unchanged(bench);
    start(bench, "OLD", "uauaua", 400);
    summarise(bench, "Half of", "length");
    expect_unchanged(bench);
    start(bench, "OLD", "uauaua", 400);
    fake_reply(bench->fake, fake_next_call(bench->fake), 400, "");
    expect_unchanged(bench);
    bench_free(bench);
}

TEST(the_window_comes_from_the_model)
{
    struct bench *bench = bench_new();
    bench->settings.model = "openrouter/openai/gpt-4.1";
    start(bench, "", "uauaua", THRESHOLD_CHARACTERS);
    assert_false(is_summarising(bench));
    bench_free(bench);
}

TEST(the_deadline_covers_the_summariser)
{
    struct bench *bench = bench_new();
    start(bench, "", "uauaua", THRESHOLD_CHARACTERS);
    fake_advance(bench->fake, PLAN_DEFAULT_TIMEOUT_MS);
    assert_true(fake_next_call(bench->fake)->cancelled);
    assert_string_equal(fake_events(bench->fake), "session plan error done");
    bench_free(bench);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
