/* The life of gateways: how they start, are shared, are replaced and end. */
#include <string.h>
#include <sys/stat.h>

#include "harness/run/run_testkit.h"
#include "harness/run/trial.h"
#include "harness/target/setup.h"
#include "harness/target/target.h"
#include "src/base/file.h"
#include "src/base/testkit.h"

#define PASSES "steps: [plan: {}]"
#define FAILS "steps: [{plan: {}, answer: a}]"
#define LEAVES "steps: [{plan: {do: [hang]}, leave_after: session}]"
#define WITH_FILE "files: {bad.md: x}\n"
#define REFUSES(text) WITH_FILE "refuses_to_start: {log: {contains: " text "}}"
#define SCENARIOS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ON_BAD_FILE(action) "if [ -e bad.md ]; then echo bad.md is bad; " action "; fi; "

static char *read_text(const char *folder, const char *name)
{
    struct buf text = {0};
    struct error error;
    char *path = file_join(folder, name);
    if (!file_read(path, 1024 * 1024, &text, &error))
        fail_msg("%s", error.message);
    free(path);
    return buf_take(&text);
}

static void assert_file_holds(const char *folder, const char *name, const char *part)
{
    char *text = read_text(folder, name);
    assert_contains(text, part);
    free(text);
}

/* Runs `before` and then the puppet, with $OUT as a folder to write in. */
static void run_after(struct puppet_run *run, const char *before, const char *const *scenarios)
{
    struct error error;
    run->folder = file_make_scratch_folder("assay-test-", &error);
    char *command = buf_format("OUT='%s'; %s " PUPPET_COMMAND, run->folder, before);
    run->options.gateway_command = command;
    puppet_run(run, scenarios);
    free(command);
}

static size_t count_starts(const char *const *scenarios)
{
    struct puppet_run run = {0};
    run_after(&run, "printf x >>\"$OUT/starts\";", scenarios);
    char *starts = read_text(run.folder, "starts");
    size_t count = strlen(starts);
    free(starts);
    puppet_release(&run);
    return count;
}

TEST(a_gateway_is_shared_until_it_could_spill)
{
    assert_int_equal(count_starts(SCENARIOS(PASSES, PASSES, PASSES)), 1);
    assert_int_equal(count_starts(SCENARIOS(PASSES, WITH_FILE PASSES, PASSES, WITH_FILE PASSES)),
                     2);
    assert_int_equal(count_starts(SCENARIOS(FAILS, PASSES)), 2);
    assert_int_equal(count_starts(SCENARIOS(LEAVES, PASSES)), 2);
    assert_int_equal(
        count_starts(SCENARIOS("steps: [{plan: {}, llm: [{reply: a, optional: true}]}]", PASSES)),
        2);
    assert_int_equal(count_starts(SCENARIOS("steps: [write: {a: b}]", PASSES)), 2);
    assert_int_equal(count_starts(SCENARIOS("steps: [signal: HUP]", PASSES)), 2);
    assert_int_equal(
        count_starts(SCENARIOS(PASSES, "services: {s: {kind: sink}}\n" PASSES, PASSES)), 3);
    assert_int_equal(
        count_starts(SCENARIOS("env: {A: '${run}'}\n" PASSES, "env: {A: '${run}'}\n" PASSES)), 2);
}

TEST(a_gateway_gets_its_set_up_and_nothing_of_the_users)
{
    static const char *const withheld[] = {"GATEWAY_X", "BINDU_X",     "OPENROUTER_X",
                                           "X_API_KEY", "https_proxy", "DROPPED"};
    for (size_t i = 0; i < COUNT_OF(withheld); i++)
        setenv(withheld[i], "leaked", 1);
    setenv("KEPT", "yes", 1);
    struct puppet_run run = {0};
    run_after(&run,
              "{ env; find . -type f | sort; cat bad.md \"$GATEWAY_CONFIG\"; } >\"$OUT/seen\";",
              SCENARIOS(WITH_FILE "env: {ADDED: b, DROPPED: null}\n"
                                  "config: {provider: {openrouter: {more: 1}}}\n" PASSES));
    for (size_t i = 0; i < COUNT_OF(withheld); i++)
        unsetenv(withheld[i]);

    char *seen = read_text(run.folder, "seen");
    assert_lacks(seen, "leaked");
    assert_contains(seen, "KEPT=yes\n");
    assert_contains(seen, "ADDED=b\n");
    assert_contains(seen, "GATEWAY_HOSTNAME=127.0.0.1\n");
    assert_contains(seen, "\n./agents/planner.md\n./bad.md\nx{\"provider\"");
    assert_contains(seen, "/v1\",\"more\":1}}}");
    free(seen);
    puppet_release(&run);
}

TEST(a_command_that_starts_nothing_is_no_verdict)
{
    const char *const scenarios[] = {PASSES, WITH_FILE PASSES, REFUSES("broken")};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        struct puppet_run run = {0};
        run_after(&run, "echo broken; exit 4;", SCENARIOS(scenarios[i]));
        assert_int_equal(run.end.outcome, RUN_NOT_STARTED);
        assert_contains(run.end.reason, "exited with status 4");
        assert_contains(run.end.reason, "\n    broken\n");
        assert_int_equal(run.count, 0);
        puppet_release(&run);
    }
}

TEST(a_gateway_that_never_listens_is_given_up)
{
    struct puppet_run run = {.options = {.timeout_scale = 0.002}};
    run_after(&run, "sleep 1000;", SCENARIOS(PASSES));
    assert_int_equal(run.end.outcome, RUN_NOT_STARTED);
    assert_contains(run.end.reason, "did not answer GET http://127.0.0.1:");
    puppet_release(&run);
}

TEST(a_refusal_to_start_is_judged)
{
    static const struct {
        const char *before, *scenario, *verdict;
    } cases[] = {
        {ON_BAD_FILE("exit 1"), REFUSES("bad.md"), "passed"},
        {ON_BAD_FILE("exit 1"), REFUSES("other.md"), "log = \"bad.md is bad\\n\""},
        {ON_BAD_FILE("exit 0"), REFUSES("bad.md"), "exited with status 0"},
        {ON_BAD_FILE("exit 99"), REFUSES("bad.md"), "exited with status 99"},
        {ON_BAD_FILE("kill -9 $$"), REFUSES("bad.md"), "died of signal 9"},
        {"", REFUSES("bad.md"), "the gateway started"},
        {ON_BAD_FILE("exit 1"), WITH_FILE PASSES, "bad.md is bad\"; it does start without"},
        {"", "files: {a: x, a/b: y}\n" PASSES, "failed 1: setting up"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct puppet_run run = {0};
        run_after(&run, cases[i].before, SCENARIOS(cases[i].scenario));
        assert_int_equal(run.end.outcome, RUN_FINISHED);
        assert_contains(puppet_verdict(&run, "0"), cases[i].verdict);
        puppet_release(&run);
    }
}

TEST(a_crash_fails_its_scenario_alone)
{
    struct puppet_run run = {.options = {.timeout_scale = 20}};
    puppet_run(&run, SCENARIOS("steps: [plan: {do: [print: Last words, signal: 9]}]", PASSES,
                               "steps: [plan: {do: [exit: 0]}]", PASSES));
    assert_contains(puppet_verdict(&run, "0"), "step 1: the gateway died of signal 9");
    assert_contains(puppet_verdict(&run, "0"), "Last words");
    assert_string_equal(puppet_verdict(&run, "1"), "passed");
    assert_contains(puppet_verdict(&run, "2"), "exited with status 0");
    assert_string_equal(puppet_verdict(&run, "3"), "passed");
    assert_int_equal(run.count, 4);
    puppet_release(&run);
}

/* Which of the two is running when the exit shows is a race, but one must fail for it. */
TEST(an_exit_between_scenarios_is_not_lost)
{
    struct puppet_run run = {0};
    puppet_run(&run, SCENARIOS("steps: [plan: {do: [leave: 7]}]", "steps: [plan: {do: [hang]}]"));
    bool first_passed = strcmp(puppet_verdict(&run, "0"), "passed") == 0;
    assert_contains(puppet_verdict(&run, first_passed ? "1" : "0"), "exited with status 7");
    puppet_release(&run);
}

TEST(how_a_gateway_ends_when_stopped_is_judged)
{
    static const struct {
        const char *before, *verdict;
        double timeout_scale;
    } cases[] = {
        {"PUPPET_STATUS=0", "no result", 1},
        {"PUPPET_STATUS=143", "no result", 1},
        {"PUPPET_STATUS=99",
         "failed 0: when it was stopped: the gateway exited with status 99; "
         "the end of its output = \"puppet: stopping\"; it had run 0",
         1},
        {"PUPPET_STATUS=-1", "warning 0: when it was stopped: the gateway was still running", 0.1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct puppet_run run = {.options = {.timeout_scale = cases[i].timeout_scale}};
        run_after(&run, cases[i].before, SCENARIOS(PASSES));
        assert_string_equal(puppet_verdict(&run, "0"), "passed");
        assert_contains(puppet_verdict(&run, "gateway-exit/1"), cases[i].verdict);
        puppet_release(&run);
    }
}

TEST(only_the_newer_part_of_a_huge_log_is_kept)
{
    for (int extra = 0; extra <= 1; extra++) {
        struct puppet_run run = {0};
        char *flood = buf_format("head -c %d /dev/zero;", TARGET_MAX_LOG_BYTES + extra);
        run_after(&run, flood, SCENARIOS(FAILS));
        char *path = file_join(run.results[0]->traffic, "gateway.log");
        struct stat log;
        assert_int_equal(stat(path, &log), 0);
        if (extra)
            assert_in_range(log.st_size, 1, TARGET_MAX_LOG_BYTES - 1);
        else
            assert_int_equal(log.st_size, TARGET_MAX_LOG_BYTES);
        free(path);
        free(flood);
        puppet_release(&run);
    }
}

TEST(fail_fast_starts_nothing_after_a_failure)
{
    struct puppet_run run = {.options = {.fail_fast = true}};
    puppet_run(&run, SCENARIOS(PASSES, FAILS, PASSES));
    assert_int_equal(run.count, 2);
    assert_int_equal(run.end.outcome, RUN_FINISHED);
    puppet_release(&run);
}

TEST(a_failure_keeps_its_timeline_and_traffic_until_it_passes)
{
    struct puppet_run run = {0};
    puppet_run(&run, SCENARIOS("steps: [plan: {do: [print: Logged, ask: Asked, hang]}]"));
    struct buf timeline = {0};
    for (size_t i = 0; i < run.results[0]->moment_count; i++) {
        const struct moment *moment = &run.results[0]->timeline[i];
        buf_printf(&timeline, "%s>%s%s ", moment->from, moment->to, moment->failed ? "!" : "");
    }
    assert_true(span_starts_with(buf_span(&timeline), "client>gateway "));
    assert_contains(buf_text(&timeline), "gateway>llm! ");
    buf_release(&timeline);
    assert_file_holds(run.results[0]->traffic, "gateway.log", "Logged");
    assert_file_holds(run.results[0]->traffic, "mocks.jsonl", "Asked");
    assert_file_holds(run.results[0]->traffic, "client.txt", "=== step 1: POST /plan");

    char *traffic = mem_strdup(run.results[0]->traffic);
    puppet_run(&run, SCENARIOS(PASSES));
    assert_false(file_exists(traffic));
    free(traffic);
    puppet_release(&run);
}

#define TRANSCRIBED(word)                                                                          \
    "agents: {shop: {kind: echo}}\n"                                                               \
    "steps: [{transcript: a.sse, plan: {bare: 1, do: [event: session, "                            \
    "{event: final, data: {at: '${agents.shop.url}', by: '${agents.shop.did}', is: " word "}}, "   \
    "event: done]}}]"

TEST(a_transcript_is_written_and_then_held_to)
{
    struct puppet_run run = {0};
    puppet_run(&run, SCENARIOS(TRANSCRIBED("old")));
    assert_contains(puppet_verdict(&run, "0"), "a.sse");

    run.options.update = true;
    puppet_run(&run, SCENARIOS(TRANSCRIBED("old")));
    assert_file_holds(run.folder, "a.sse", "\"http://<shop>/<run>\"");
    assert_file_holds(run.folder, "a.sse", ":shop:<id-1>\"");

    run.options.update = false;
    puppet_run(&run, SCENARIOS(TRANSCRIBED("old"), TRANSCRIBED("new")));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    assert_contains(puppet_verdict(&run, "1"), "frame 2 differs");
    assert_contains(puppet_verdict(&run, "1"), "a.sse:4)");
    puppet_release(&run);
}

TEST(what_a_gateway_asks_while_it_starts_counts_in_step_1)
{
    struct puppet_run run = {0};
    run_after(
        &run, "curl -s --noproxy '*' -d a=b \"$SINK\";",
        SCENARIOS(
            "services: {s: {kind: sink}}\nenv: {SINK: '${services.s.url}'}\n"
            "steps: [{plan: {}, requests: {s: [body: {a: b}]}}, {plan: {}, requests: {s: []}}]"));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    puppet_release(&run);
}

#define ASKS(question) "steps: [{plan: {do: [ask: " question "]}, llm: [reply: Ok]}]"

TEST(a_full_journal_fails_the_scenario)
{
    char *large = buf_format(ASKS("x%0*d"), 10000, 0);
    struct puppet_run run = {.options = {.max_journal_bytes = 10000}};
    puppet_run(&run, SCENARIOS(ASKS("small"), large));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    assert_contains(puppet_verdict(&run, "1"), "the mocks' traffic passed 10000 bytes");
    free(large);
    puppet_release(&run);
}

TEST(no_file_is_written_outside_the_gateways_folder)
{
    struct error error;
    char *scratch = file_make_scratch_folder("assay-test-", &error);
    char *work = file_join(scratch, "work"), *outside = file_join(scratch, "a");
    json_t *files = json_pack("{ss}", "b/../../a", "x");
    assert_false(setup_change_files(work, files, &error));
    assert_contains(error.message, "outside the gateway's folder");
    assert_false(file_exists(outside));
    assert_true(file_remove_tree(scratch, &error));
    json_decref(files);
    free(outside);
    free(work);
    free(scratch);
}

TEST(a_port_is_reserved_once)
{
    struct port first = {0}, second = {0};
    struct error error;
    assert_true(port_reserve(&first, &error));
    int number = first.number;
    assert_false(port_reserve_number(&second, number));
    port_release(&first);
    assert_true(port_reserve_number(&second, number));
    port_release(&second);
}

int main(int argc, char **argv)
{
    puppet_main(argc, argv);
    return testkit_run(NULL, NULL);
}
