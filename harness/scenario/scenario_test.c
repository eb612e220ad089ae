#include "harness/scenario/scenario.h"

#include <string.h>

#include "harness/scenario/testkit.h"

#define STEP(keys) "name: n\nsteps: [{plan: {}, " keys "}]"
#define SHOP "agents: {shop: {kind: payment, form: state}, echo: {kind: echo}}\n"

static struct error error;

static bool file_loads(void)
{
    struct scenario *scenario = scenario_new("s", "s.yaml");
    bool ok = scenario_load(scenario, &(struct scenario_checks){0}, &error);
    scenario_free(scenario);
    return ok;
}

static void assert_loads(const char *text)
{
    testkit_write("s.yaml", text);
    if (!file_loads())
        fail_msg("%s: %s", text, error.message);
}

/* `marked` has a ~ just before the place that the error must name. */
static void assert_refused(const char *marked, const char *message)
{
    const char *mark = strchr(marked, '~');
    char *text = buf_format("%.*s%s", (int)(mark - marked), marked, mark + 1);
    int line = 1;
    int column = 1;
    for (const char *c = marked; c < mark; c++) {
        line += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    testkit_write("s.yaml", text);
    if (file_loads())
        fail_msg("%s was accepted", text);
    assert_contains(error.message, message);
    if (error.line != line || error.column != column)
        fail_msg("%s: refused at %d:%d", marked, error.line, error.column);
    free(text);
}

SCRATCH_TEST(an_unknown_word_gets_a_suggestion)
{
    assert_refused(STEP("~anwser: a"), "did you mean \"answer\"");
    assert_refused(STEP("events: [~task.finshed]"), "did you mean \"task.finished\"");
    assert_refused(STEP("frames: {~finale: []}"), "did you mean \"final\"");
    assert_refused("requires: [~pauses]\n" STEP("answer: a"), "did you mean \"pause\"");
    assert_refused(STEP("llm: [{reply: a, expect: {~sytem: a}}]"), "did you mean \"system\"");
    assert_refused(STEP("llm: [{reply: {text: [{wait_for: ~don}]}}]"), "did you mean \"done\"");
    assert_refused(STEP("capture: {a: ~events.fina}"), "did you mean \"final\"");
    assert_refused(STEP("capture: {a: ~answr}"), "did you mean \"answer\"");
}

SCRATCH_TEST(an_agent_must_be_declared)
{
    assert_refused(SHOP STEP("polls: {~shp: 1}"), "did you mean \"shop\"");
    assert_refused(SHOP STEP("leave_after: {polled: ~other}"), "known here: shop, echo");
    assert_refused(STEP("capture: {a: ~received.shop.0}"), "known here: none");
    assert_refused(SHOP STEP("answer: ~'${agents.shop.uri}'"), "\"agents.shop.url\"");
    assert_refused(SHOP "name: n\nsteps: [{pay: {agent: ~echo, as: p}}]", "kind: payment");
}

SCRATCH_TEST(a_capture_can_be_used_only_after_its_step)
{
    assert_loads(SHOP "name: n\nsteps: [{pay: {agent: shop, as: p}}, {plan: {a: '${p.x} $${b}'}}]");
    assert_refused(STEP("capture: {a: answer}, answer: ~'${a}'"), "unknown capture \"a\"");
    assert_refused("files: {a: ~'${HOME}'}\n" STEP("answer: a"), "unknown capture \"HOME\"");
    assert_refused(STEP("answer: ~'${run'"), "not closed");
    assert_refused(STEP("capture: {~run: answer}"), "built in");
    assert_refused(STEP("capture: {~a.b: answer}"), "letters");
}

SCRATCH_TEST(steps_that_cannot_run_are_refused)
{
    assert_refused("~name: n", "needs \"steps\"");
    assert_refused("name: n\n~steps: []", "empty");
    assert_refused("name: n\nsteps: [~{answer: a}]", "a step needs");
    assert_refused(STEP("~request: {}"), "not both");
    assert_refused(STEP("~meanwhile: [{plan: {}}]"), "never run");
    assert_refused(STEP("llm: [{reply: ~{text: a, wait_for: meanwhile}}]"), "has none");
    assert_refused(STEP("events: [{final: {a: 1}, ~done: {a: 1}}]"), "only one key");
    assert_refused(STEP("response: {headers: {~Allow: {absent: true}}}"), "lower case");
    assert_refused(STEP("headers: {~a: \"b\\r\\nc: d\"}"), "cannot carry");
}

SCRATCH_TEST(mistyped_data_is_refused_where_it_could_not_fail)
{
    assert_loads(STEP("never: [task.finished: {state: failed, my_own_member: 1}]"));
    assert_refused(STEP("never: [task.finished: {~stat: failed}]"), "did you mean \"state\"");
    assert_refused(STEP("never: [task.finished: {state: ~complete}]"), "\"completed\"");
    assert_refused(STEP("never: [final: {paused: {includes: [~agnt: a]}}]"), "\"agent\"");
    assert_refused(STEP("never: [error: {~contains: [a, b]}]"), "all of these");
    assert_refused(STEP("events: [final: {~pased: {absent: true}}]"), "\"paused\"");
    assert_refused(SHOP STEP("received: {echo: [~txt: {absent: true}]}"), "\"text\"");
    assert_refused(SHOP STEP("requests: {echo: {each: {headers: {~Cookie: a}}}}"), "lower case");
    assert_refused(SHOP STEP("received: {echo: [headers: {~lacks: authorization}]}"), "not names");
    assert_refused("name: n\nsteps: [plan: {preferences: {~max_step: 1}}]", "\"max_steps\"");
    assert_refused("config: {~permision: {}}\n" STEP("answer: a"), "\"permission\"");
    assert_refused("agents: {a: {kind: script, replies: [state: ~complted]}}\n" STEP("answer: a"),
                   "\"completed\"");
}

SCRATCH_TEST(the_mock_llm_cannot_be_taken_away)
{
    assert_refused("config: {provider: {openrouter: {~baseURL: x}}}\n" STEP("answer: a"), "public");
    assert_refused("config: {provider: {~openrouter: null}}\n" STEP("answer: a"), "public");
    assert_refused("config: {~provider: '${run}'}\n" STEP("answer: a"), "public");
    assert_refused("env: {~GATEWAY_CONFIG: null}\n" STEP("answer: a"), "public");
}

SCRATCH_TEST(services_signals_and_writes_are_checked)
{
    assert_refused(SHOP "services: {~shop: {kind: sink}}\n" STEP("answer: a"), "this name too");
    assert_refused("services: {s: {kind: sink}}\n" STEP("polls: {~s: 0}"), "unknown agent");
    assert_refused(STEP("requests: {~s: []}"), "unknown agent or service");
    assert_refused("name: n\nsteps: [{signal: HUP, ~answer: a}]", "may stand beside");
    assert_refused("name: n\nsteps: [write: {~../a: x}]", "stays inside");
    assert_refused(STEP("~refused: false"), "leave this out");
    assert_refused(STEP("~refused: true, status: 503"), "not both");
}

SCRATCH_TEST(a_path_must_stay_inside_its_folder)
{
    assert_loads("files: {a/..b/.c: x}\n" STEP("answer: a"));
    assert_refused("files: {~../a: x}\n" STEP("answer: a"), "stays inside");
    assert_refused("files: {~a/../../b: x}\n" STEP("answer: a"), "stays inside");
    assert_refused("files: {~/a: x}\n" STEP("answer: a"), "stays inside");
    assert_refused(STEP("transcript: ~../t.sse"), "stays inside");
}

SCRATCH_TEST(the_files_that_it_names_must_be_there)
{
    assert_refused(STEP("transcript: ~t.sse"), "--update");
    testkit_write("t.sse", "");
    assert_loads(STEP("transcript: t.sse"));
    assert_refused("agents: {a: {kind: replay, fixture: ~gone}}\n" STEP("answer: a"), "gone");
}

SCRATCH_TEST(a_later_format_is_refused_before_its_keys_are)
{
    assert_loads("format: 1\n" STEP("answer: a"));
    assert_refused("novelty: 1\nformat: ~2\n" STEP("answer: a"), "later than this Assay reads");
    assert_refused("format: ~0\n" STEP("answer: a"), "must be a version");
}

SCRATCH_TEST(limits_hold_at_their_edges)
{
    assert_loads(STEP("filler_history: {turns: 64, chars_each: 1048576}"));
    assert_refused(STEP("filler_history: ~{turns: 1, chars_each: 67108865}"), "limit");
    assert_loads(STEP("filler_history: {turns: 100000, chars_each: 20}"));
    assert_refused(STEP("filler_history: {turns: ~100001, chars_each: 20}"), "100000");
    testkit_write_padded("s.yaml", STEP("answer: a") "\n", SCENARIO_MAX_BYTES);
    assert_true(file_loads());
    testkit_write_padded("s.yaml", STEP("answer: a") "\n", SCENARIO_MAX_BYTES + 1);
    assert_false(file_loads());
    assert_contains(error.message, "limit");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
