/* "Failed here" stands on the message at fault. */
#include "harness/run/run_testkit.h"
#include "src/base/testkit.h"

#define DO(actions) "steps:\n  - plan: {question: Hi, do: [" actions "]}\n    "
#define SHOP "\nagents: {shop: {kind: echo}}"
#define SEND(text) "{rpc: message/send, to: '${agents.shop.url}', text: " text "}, "
#define POLL "{rpc: tasks/get, to: '${agents.shop.url}'}, "
#define SAY(text) "{event: text.delta, data: {delta: " text "}}, "
#define END(state) "{event: task.finished, data: {state: " state "}}, "

/* The one message that is marked must hold `text` in its summary or its body. */
static void expect_mark(const char *scenario, const char *text)
{
    struct puppet_run run = {.options.timeout_scale = 0.2};
    puppet_run(&run, (const char *const[]){scenario, NULL});
    struct buf marked = {0};
    const struct result *result = run.results[0];
    for (size_t i = 0; i < result->moment_count; i++) {
        const struct moment *moment = &result->timeline[i];
        if (moment->failed)
            buf_printf(&marked, "%s>%s %s %s", moment->from, moment->to, moment->summary,
                       moment->detail && moment->from[0] != 'c' ? moment->detail : "");
    }
    assert_contains(buf_text(&marked), text);
    buf_release(&marked);
    puppet_release(&run);
}

TEST(an_event_that_is_wrong_is_marked)
{
#define TWO_CALLS DO(END("early") SAY("a") END("late") SAY("b"))
    expect_mark(TWO_CALLS "events: [text.delta, task.finished: {gone: x}]", "late");
    expect_mark(TWO_CALLS "never: [task.finished]", "early");
    expect_mark(TWO_CALLS "frames: {task.finished: {each: {state: early}}}", "late");
    expect_mark(TWO_CALLS "frames: {task.finished: {count: 1}}", "late");
    expect_mark(TWO_CALLS "sequence: {each: {any_of: [session, text.delta]}}", "early");
    expect_mark(TWO_CALLS "answer: abc", "gateway>client text.delta");
    expect_mark(DO(SAY("a") "{raw: \"event: final\\ndata: [\\n\\n\"}"), "what is no event");
    expect_mark(DO(SAY("a") "{event: done, data: {}}"), "gateway>client done");
}

TEST(a_request_to_an_agent_that_is_wrong_is_marked)
{
#define THREE DO(SEND("one") SEND("two") POLL SEND("three"))
    expect_mark(THREE "received: {shop: [text: one, text: 2nd, text: three]}" SHOP, "\"two\"");
    expect_mark(THREE "received: {shop: [text: one]}" SHOP, "\"two\"");
    expect_mark(THREE "polls: {shop: 0}" SHOP, "tasks/get");
    expect_mark(THREE "requests: {shop: {each: {rpc: message/send}}}" SHOP, "tasks/get");
}

TEST(what_is_missing_is_put_down_to_the_request)
{
    expect_mark(DO(SEND("one")) "received: {shop: {count: 2}}" SHOP, "client>gateway POST /plan");
    expect_mark(DO(SAY("a")) "events: [task.started]", "client>gateway POST /plan");
}

TEST(a_broken_reply_is_not_put_down_to_an_agent)
{
    expect_mark("steps: [plan: {question: Hi, bare: 1, do: [{event: session, data: {}}, " POLL
                "end]}]" SHOP,
                "gateway>client session");
}

int main(int argc, char **argv)
{
    puppet_main(argc, argv);
    return testkit_run(NULL, NULL);
}
