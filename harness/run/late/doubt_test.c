/* Late traffic from a target that serves one scenario after another, with the same mocks. */
#include "harness/run/run_testkit.h"
#include "harness/target/port.h"
#include "src/base/file.h"
#include "src/base/testkit.h"
#include "src/net/child.h"

#define TARGET                                                                                     \
    "target: {front: http, start: 'GATEWAY_PORT=$PORT exec " PUPPET_COMMAND "',\n"                 \
    "  send: {path: /, body: '${text}'}}\n"                                                        \
    "agents: {shop: {kind: echo, dialect: bindu}}\n"
#define DOES(actions, keys) "steps: [{request: {path: /plan, body: {do: [" actions "]}}" keys "}]"
#define SEND "{rpc: message/send, to: '${agents.shop.url}', text: Buy}"
#define ONE ", received: {shop: {count: 1}}"
#define SENDS_ONE DOES(SEND, ONE)
#define SENDS_AGAIN_AFTER(plans) DOES(SEND ", end, after: " plans ", " SEND, ONE)
#define ASKS DOES("ask: Hi", ", llm: [reply: Hello]")
#define SCENARIOS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LATE_MS 600

TEST(a_late_message_fails_its_own_scenario_and_no_other)
{
    (void)state;
    struct puppet_run run = {.target = TARGET, .late_ms = LATE_MS};
    puppet_run(&run, SCENARIOS(SENDS_AGAIN_AFTER("1"), SENDS_ONE));
    assert_contains(puppet_verdict(&run, "0"), "received.shop");
    assert_contains(puppet_verdict(&run, "0"), "ms after the last step had ended");
    assert_string_equal(puppet_verdict(&run, "1"), "passed");
    assert_int_equal(run.count, 2);
    char *evidence = file_join(run.folder, "results/1");
    assert_false(file_exists(evidence));
    free(evidence);
    puppet_release(&run);
}

TEST(it_is_found_where_no_scenario_counts_it)
{
    (void)state;
    static const char *const cases[] = {
        SENDS_AGAIN_AFTER("1"), /* during the next */
        SENDS_AGAIN_AFTER("2"), /* after the last */
    };
    struct puppet_run run = {.target = TARGET, .late_ms = LATE_MS};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        puppet_run(&run, SCENARIOS(cases[i], DOES("", "")));
        assert_contains(puppet_verdict(&run, "0"), "received.shop");
        assert_string_equal(puppet_verdict(&run, "1"), "passed");
    }
    puppet_release(&run);
}

TEST(a_late_request_with_the_same_text_fails_no_other_scenario)
{
    (void)state;
    struct puppet_run run = {.target = TARGET, .late_ms = LATE_MS};
    puppet_run(&run, SCENARIOS(DOES("end, after: 1, ask: Hi", ""), ASKS));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    assert_string_equal(puppet_verdict(&run, "1"), "passed");
    puppet_release(&run);
}

TEST(an_optional_turn_allows_a_late_request)
{
    (void)state;
    struct puppet_run run = {.target = TARGET, .late_ms = LATE_MS};
    puppet_run(&run, SCENARIOS(DOES(SEND ", end, after: 1, ask: Title",
                                    ONE ", llm: [{optional: true, reply: Hi}]"),
                               DOES(SEND ", end, after: 1, ask: Title", ONE)));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    assert_contains(puppet_verdict(&run, "1"), "the LLM got another request");
    puppet_release(&run);
}

TEST(a_failure_that_does_not_repeat_stands_if_nobody_is_late)
{
    (void)state;
    struct puppet_run run = {.target = TARGET, .late_ms = 300};
    puppet_run(&run,
               SCENARIOS(SENDS_ONE, DOES(SEND ", once, " SEND, ONE), DOES(SEND ", " SEND, ONE)));
    assert_contains(puppet_verdict(&run, "1"), "it passed when it was run again");
    assert_contains(puppet_verdict(&run, "2"), "received.shop");
    assert_int_equal(run.count, 3);
    puppet_release(&run);
}

TEST(scenarios_that_count_run_first_so_that_the_others_fill_their_wait)
{
    (void)state;
    struct puppet_run run = {.target = TARGET, .late_ms = 300};
    puppet_run(&run, SCENARIOS(DOES("once, " SEND, ""), DOES("once, " SEND, ONE)));
    assert_string_equal(puppet_verdict(&run, "1"), "passed");
    puppet_release(&run);
}

static void on_greeting(void *loop, struct span bytes)
{
    (void)bytes;
    loop_stop(loop);
}

TEST(work_that_is_left_in_a_running_gateway_fails_no_other_scenario)
{
    (void)state;
    struct error error;
    struct port gateway = {0}, llm = {0};
    assert_true(port_reserve(&gateway, &error) && port_reserve(&llm, &error));
    char *url = buf_format("http://127.0.0.1:%d", gateway.number);
    char *command =
        buf_format("PUPPET_GREETS=1 GATEWAY_PORT=%d OPENAI_BASE_URL=http://127.0.0.1:%d/v1"
                   " exec " PUPPET_COMMAND,
                   gateway.number, llm.number);
    struct loop *loop = loop_new();
    struct child *child = child_start(
        loop, &(struct child_options){.command = command, .on_output = on_greeting, .arg = loop},
        &error);
    loop_run(loop);

    struct puppet_run run = {.options = {.gateway_url = url, .llm_port = llm.number},
                             .late_ms = LATE_MS};
    puppet_run(&run, SCENARIOS(DOES("pause: 350, ask: Hi", ", leave_after: session"),
                               DOES("pause: 200, ask: Hi", ", llm: [reply: Hello]")));
    assert_string_equal(puppet_verdict(&run, "1"), "passed");
    puppet_release(&run);
    child_free(child);
    loop_free(loop);
    port_release(&gateway);
    port_release(&llm);
    free(command);
    free(url);
}

int main(int argc, char **argv)
{
    puppet_main(argc, argv);
    return testkit_run(NULL, NULL);
}
