#include "src/plan/llm_call.h"

#include "src/plan/planner_testkit.h"

#define BUSY "{\"error\":{\"message\":\"busy\"}}"
#define WORD "data: {\"choices\":[{\"delta\":{\"content\":\"a\"}}]}\n\n"
#define STOP "data: {\"choices\":[{\"finish_reason\":\"stop\"}]}\n\n"

static void refuse(struct bench *bench, int status, const char *headers, const char *body)
{
    struct fake_call *call = fake_next_call(bench->fake);
    fake_head(bench->fake, call, status, headers);
    fake_bytes(bench->fake, call, body);
    fake_end(bench->fake, call, PLAN_CALL_COMPLETE);
}

static void expect_retry_after(struct bench *bench, uint64_t delay_ms)
{
    fake_advance(bench->fake, delay_ms - 1);
    assert_int_equal(fake_new_calls(bench->fake), 0);
    fake_advance(bench->fake, 1);
    assert_int_equal(fake_new_calls(bench->fake), 1);
}

TEST(a_busy_provider_is_asked_three_times)
{
    struct bench *bench = bench_new();
    bench_start(bench, "{'question':'q'}");
    fake_end(bench->fake, fake_next_call(bench->fake), PLAN_CALL_UNREACHABLE);
    expect_retry_after(bench, 2000);
    refuse(bench, 503, NULL, "<html>");
    expect_retry_after(bench, 4000);
    refuse(bench, 429, NULL, BUSY);
    assert_string_equal(fake_events(bench->fake), "session plan error done");
    assert_string_equal(bench_text(bench, "error", 0, "message"), "the LLM failed 3 times: busy");
    bench_free(bench);
}

TEST(the_provider_may_name_the_wait)
{
    static const struct {
        int status;
        const char *headers;
        uint64_t delay_ms;
    } cases[] = {
        {429, "{'retry-after':'60'}", LLM_MAX_RETRY_MS},
        {429, "{'retry-after-ms':'60001'}", LLM_FIRST_RETRY_MS},
        {408, "{'retry-after':'9','retry-after-ms':'25'}", 25},
        {409, "{'retry-after':'0.5'}", 500},
        {500, "{'retry-after':'Fri, 15 Jan 2027 08:00:07 GMT'}", 7000},
        {500, "{'retry-after':'nan'}", LLM_FIRST_RETRY_MS},
        {400, "{'x-should-retry':'true','retry-after':'-1'}", LLM_FIRST_RETRY_MS},
    };
    struct bench *bench = bench_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench_start(bench, "{'question':'q'}");
        refuse(bench, cases[i].status, cases[i].headers, BUSY);
        expect_retry_after(bench, cases[i].delay_ms);
        bench_llm_says(bench, "hi");
        assert_string_equal(fake_events(bench->fake), "session plan text.delta final done");
    }
    bench_free(bench);
}

TEST(a_refusal_that_waiting_cannot_mend_is_reported_at_once)
{
    static const struct {
        int status;
        const char *headers, *body, *message;
    } cases[] = {
        {401, NULL, "{\"error\":{\"message\":\"bad key\"}}", "bad key"},
        {429, NULL, "{\"error\":{\"message\":\"pay\",\"type\":\"insufficient_quota\"}}", "pay"},
        {500, "{'x-should-retry':'false'}", BUSY, "busy"},
        {404, NULL, "gone\xFF\n", "the LLM answered HTTP 404: gone\xEF\xBF\xBD"},
        {302, NULL, "", "the LLM answered HTTP 302"},
    };
    struct bench *bench = bench_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bench_start(bench, "{'question':'q'}");
        refuse(bench, cases[i].status, cases[i].headers, cases[i].body);
        assert_string_equal(bench_text(bench, "error", 0, "message"), cases[i].message);
    }
    bench_free(bench);
}

TEST(only_so_much_of_a_refusal_is_read)
{
    struct bench *bench = bench_new();
    for (int extra = 0; extra <= 1; extra++) {
        char *body = buf_format("%*s", (int)LLM_MAX_ERROR_BYTES + extra, BUSY);
        bench_start(bench, "{'question':'q'}");
        refuse(bench, 400, NULL, body);
        assert_contains(bench_text(bench, "error", 0, "message"), "busy");
        assert_int_equal(jsonx_is(fake_frame(bench->fake, "error", 0), "message", "busy"), !extra);
        free(body);
    }
    bench_free(bench);
}

static struct fake_call *begin_reply(struct bench *bench, const char *bytes)
{
    bench_start(bench, "{'question':'q'}");
    struct fake_call *call = fake_next_call(bench->fake);
    fake_head(bench->fake, call, 200, NULL);
    fake_bytes(bench->fake, call, bytes);
    return call;
}

TEST(a_reply_that_breaks_off_is_an_error_and_is_not_asked_for_again)
{
    struct bench *bench = bench_new();
    struct fake_call *call = begin_reply(bench, WORD);
    assert_string_equal(fake_events(bench->fake), "session plan text.delta");
    fake_end(bench->fake, call, PLAN_CALL_BROKEN);
    assert_string_equal(fake_events(bench->fake), "session plan text.delta error done");
    assert_contains(bench_text(bench, "error", 0, "message"), "cut short: the network failed");
    assert_int_equal(fake_new_calls(bench->fake), 0);
    bench_free(bench);
}

TEST(an_error_chunk_ends_the_call_without_waiting_for_the_body)
{
    struct bench *bench = bench_new();
    assert_true(begin_reply(bench, WORD "data: " BUSY "\n\n")->cancelled);
    assert_string_equal(bench_text(bench, "error", 0, "message"), "busy");
    bench_free(bench);
}

TEST(a_body_that_stays_open_after_done_is_closed)
{
    struct bench *bench = bench_new();
    struct fake_call *call = begin_reply(bench, WORD WORD STOP "data: [DONE]\n\n");
    fake_bytes(bench->fake, call, WORD);
    fake_advance(bench->fake, LLM_LINGER_MS - 1);
    assert_false(call->cancelled);
    fake_advance(bench->fake, 1);
    assert_true(call->cancelled);
    assert_string_equal(fake_events(bench->fake), "session plan text.delta text.delta final done");
    bench_free(bench);
}

TEST(a_key_that_the_provider_quotes_does_not_reach_the_client)
{
    const int statuses[] = {401, 200};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        struct bench *bench = bench_new();
        bench->settings.api_key = "sk-open-sesame";
        bench_start(bench, "{'question':'q'}");
        refuse(bench, statuses[i], NULL, "{\"error\":\"sk-open-sesame has expired\"}");
        assert_string_equal(bench_text(bench, "error", 0, "message"),
                            "[token removed] has expired");
        bench_free(bench);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
