/*
 * D24: nothing of a request outlives it. A request's every string lives in a JSON value, so the
 * test counts jansson's blocks while the settings and the library, which plans share, live on.
 * A leak checker cannot see this: it passes whatever is freed at exit.
 */
#include "src/plan/planner_testkit.h"

#define REQUEST                                                                                    \
    "{'question':'q','prior_summary':'s','history':[{'role':'user','parts':[{'type':'text','text'" \
    ":'private'}]}],"                                                                              \
    "'preferences':{'timeout_ms':1000},'agents':[{'name':'web-bot','endpoint':'http://"            \
    "agent.test',"                                                                                 \
    "'auth':{'type':'bearer','token':'secret'},'skills':[{'id':'say'}]}]}"

static long live_blocks;

static void *counting_alloc(size_t size)
{
    live_blocks++;
    return mem_alloc(size);
}

static void counting_free(void *block)
{
    live_blocks -= block != NULL;
    free(block);
}

static void succeed(struct bench *bench, struct fake_call *call)
{
    bench_agent_answers(bench, call, "completed", "HI");
    bench_llm_says(bench, "ok");
}

static void pause_for_input(struct bench *bench, struct fake_call *call)
{
    bench_agent_answers(bench, call, "input-required", "Which?");
    bench_llm_says(bench, "ok");
}

static void fail_at_the_llm(struct bench *bench, struct fake_call *call)
{
    bench_agent_answers(bench, call, "completed", "HI");
    fake_reply(bench->fake, fake_next_call(bench->fake), 400, "no");
}

static void run_out_of_time(struct bench *bench, struct fake_call *call)
{
    bench_agent_answers(bench, call, "working", "");
    fake_advance(bench->fake, 1000);
}

static void lose_the_client(struct bench *bench, struct fake_call *call)
{
    bench_agent_answers(bench, call, "working", "");
    fake_feed(bench->fake, (struct plan_input){.kind = PLAN_INPUT_CLIENT_GONE});
}

static void (*const endings[])(struct bench *, struct fake_call *) = {
    succeed, pause_for_input, fail_at_the_llm, run_out_of_time, lose_the_client};

TEST(nothing_of_a_request_outlives_it_however_it_ends)
{
    struct bench *bench = bench_new();
    long shared = live_blocks;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        bench_start(bench, REQUEST);
        bench_llm_calls(bench, BENCH_LOAD("a", "tea") "," BENCH_SAY("b", "hi"));
        endings[i](bench, fake_next_call(bench->fake));
        assert_true(fake_finished(bench->fake));
        assert_true(live_blocks > shared);
        bench_drop_plan(bench);
        assert_int_equal(live_blocks, shared);
    }
    bench_free(bench);
}

TEST(nothing_of_a_delegation_outlives_its_request)
{
    struct bench *bench = bench_new_with(BENCH_SKILL);
    long shared = live_blocks;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        bench_start(bench, REQUEST);
        bench_llm_calls(bench, BENCH_DELEGATE("a", "go"));
        bench_llm_calls(bench, BENCH_SAY("b", "hi"));
        endings[i](bench, fake_next_call(bench->fake));
        if (!fake_finished(bench->fake))
            bench_llm_says(bench, "the parent is done too");
        assert_true(fake_finished(bench->fake));
        bench_drop_plan(bench);
        assert_int_equal(live_blocks, shared);
    }
    bench_free(bench);
}

int main(void)
{
    json_set_alloc_funcs(counting_alloc, counting_free);
    return testkit_run(NULL, NULL);
}
