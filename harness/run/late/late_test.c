/* Traffic that comes after the last step. A failure ends the wait, so a long one costs nothing. */
#include "harness/profile/profile.h"
#include "harness/run/run_testkit.h"
#include "src/base/testkit.h"

#define SHOP "agents: {shop: {kind: echo}}\n"
#define AFTER(steps, action) "plan: {do: [end, health: " steps ", pause: 300, " action "]}"
#define LATE(action) AFTER("1", action)
#define SEND "{rpc: message/send, to: '${agents.shop.url}', text: Again}"
#define POLL "{rpc: tasks/get, to: '${agents.shop.url}'}"
#define CANCEL "{rpc: tasks/cancel, to: '${agents.shop.url}'}"
#define POLLS_LATE SHOP "steps: [{" LATE(POLL) ", polls: {shop: 0}}]"
#define IS_QUIET SHOP "steps: [{plan: {}, polls: {shop: 0}}]"
#define SCENARIOS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(each_kind_of_late_traffic_fails)
{
    (void)state;
    struct puppet_run run = {.options = {.jobs = 5, .isolate = true},
                             .late_ms = PROFILE_MAX_DELAY_MS};
    puppet_run(&run, SCENARIOS(POLLS_LATE, SHOP "steps: [{" LATE(CANCEL) ", cancels: {shop: 0}}]",
                               SHOP "steps: [{" LATE(SEND) ", polls: {shop: 0}}]",
                               SHOP "steps: [{" LATE("ask: Again") ", polls: {shop: 0}}]",
                               SHOP "steps: [{" AFTER("2", POLL) ", polls: {shop: 0}}, plan: {}]"));
    assert_contains(puppet_verdict(&run, "0"), "polls.shop = 1");
    assert_contains(puppet_verdict(&run, "0"), "ms after the last step had ended");
    assert_contains(puppet_verdict(&run, "1"), "cancels.shop = 1");
    assert_contains(puppet_verdict(&run, "2"), "shop got another message");
    assert_contains(puppet_verdict(&run, "3"), "the LLM got another request");
    assert_contains(puppet_verdict(&run, "4"), "step 1: differs; polls.shop = 1");
    puppet_release(&run);
}

/* With one job, the later scenarios have ended before the first one's poll comes. */
TEST(a_gateway_outlives_its_place_while_a_trial_listens)
{
    (void)state;
    static const char *const successors[] = {
        "files: {other.md: x}\nsteps: [plan: {}]",
        "steps: [{plan: {}, answer: a}]",
        "steps: [signal: TERM]",
    };
    struct puppet_run run = {.late_ms = PROFILE_MAX_DELAY_MS};
    for (size_t i = 0; i < COUNT_OF(successors); i++) {
        puppet_run(&run, SCENARIOS(POLLS_LATE, successors[i]));
        assert_contains(puppet_verdict(&run, "0"), "polls.shop = 1");
        assert_int_equal(run.count, 2);
    }
    puppet_release(&run);
}

TEST(late_traffic_that_the_counts_allow_passes)
{
    (void)state;
    struct puppet_run run = {.options.jobs = 3, .late_ms = 800};
    puppet_run(&run,
               SCENARIOS(IS_QUIET, SHOP "steps: [{" LATE(POLL) ", polls: {shop: {at_most: 1}}}]",
                         SHOP "steps: [{plan: {}, polls: {shop: 0}}, plan: {do: [" POLL "]}]"));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    assert_string_equal(puppet_verdict(&run, "1"), "passed");
    assert_string_equal(puppet_verdict(&run, "2"), "passed");
    puppet_release(&run);
}

TEST(a_trial_that_is_cut_short_has_not_passed)
{
    (void)state;
    struct puppet_run run = {.options.fail_fast = true, .late_ms = PROFILE_MAX_DELAY_MS};
    puppet_run(&run, SCENARIOS(IS_QUIET, "steps: [{plan: {}, answer: a}]"));
    assert_string_equal(puppet_verdict(&run, "0"), "skipped");
    puppet_release(&run);
}

TEST(no_later_round_undoes_a_late_failure)
{
    (void)state;
    struct puppet_run run = {.options.rounds = 2, .late_ms = PROFILE_MAX_DELAY_MS};
    puppet_run(&run, SCENARIOS(POLLS_LATE));
    assert_int_equal(run.count, 1);
    assert_contains(puppet_verdict(&run, "0"), "this was round 1 of 2");
    puppet_release(&run);
}

int main(int argc, char **argv)
{
    puppet_main(argc, argv);
    return testkit_run(NULL, NULL);
}
