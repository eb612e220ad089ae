#include "harness/profile/cause.h"

#include "harness/scenario/testkit.h"

/* `value` is JSON, or NULL. */
static void expect_cause(const char *title, const char *reason, const char *subject,
                         const char *value, const char *wanted)
{
    struct error error;
    struct result *result = result_new("a", "", NULL);
    struct failure *failure = result_fail(result, title, "%s", reason);
    failure->subject = mem_strdup(subject);
    failure->expectation = value ? mem_strdup(subject) : NULL;
    failure->value = value ? jsonx_parse(span_of(value), &error) : NULL;
    char *cause = cause_of(failure), *pattern = cause_with_any_value(failure);
    assert_string_equal(cause, wanted);
    assert_true(cause_fits(span_of(cause), cause));
    assert_true(cause_fits(span_of(pattern), cause));
    free(cause);
    free(pattern);
    result_free(result);
}

TEST(what_differs_between_runs_is_masked)
{
    static const char *const cases[][2] = {
        {"timed out after 7.5 s", "timed out after # s"},
        {"no reply from http://localhost:4312/a", "no reply from http:#:#"},
        {"task 0b9e6c1e-52f1-4a3b-9c1d-7d5e8f0a1b2c at 2026-12-30T00:07:24Z", "task # at #:#:#"},
        {"ids runabcdefab and qZxWvUtsRqPonMlkJi", "ids # and #"},
        {"in /tmp/assay--aBcDeF/work (a.sse:12)", "in # (#:#)"},
        {"none came after event 17 (text.delta)", "none came after event # (text.delta)"},
        {"tasks/get has no referenceTaskIds", "tasks/get has no referenceTaskIds"},
        {"a * and \xC3\xA9", "a ? and ??"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_cause(NULL, cases[i][0], NULL, NULL, cases[i][1]);
}

TEST(steps_statuses_and_codes_are_kept)
{
    expect_cause("step 2.1, LLM request 3", "the status was 500", NULL, NULL,
                 "step 2.1, LLM request 3: the status was 500");
    expect_cause("A2A 0.3 JSON-RPC", "gave -32602 in HTTP 400, found 0", NULL, NULL,
                 "A2A 0.3 JSON-RPC: gave -32602 in HTTP 400, found 0");
    expect_cause(NULL, "differs", "status", "422", "status: differs, got 422");
    expect_cause(NULL, "differs", "polls.a", "422", "polls.a: differs, got #");
    expect_cause(NULL, "differs", "polls.a", "0", "polls.a: differs, got 0");
}

TEST(limits_hold_at_their_edges)
{
    char *value = buf_format("\"%*s\"", CAUSE_MAX_VALUE_BYTES - 2, "");
    char *longer = buf_format("\"%*s\"", CAUSE_MAX_VALUE_BYTES - 1, "");
    char *wanted = buf_format("x: differs, got %s", value);
    expect_cause(NULL, "differs", "x", value, wanted);
    expect_cause(NULL, "differs", "x", longer, "x: differs");
    char *reason = buf_format("%*s", CAUSE_MAX_PART_BYTES + 1, "");
    expect_cause(NULL, reason, NULL, NULL, reason + 1);
    free(reason);
    free(wanted);
    free(longer);
    free(value);
}

TEST(only_a_star_is_special_in_a_pattern)
{
    assert_true(cause_fits(span_of("step 1: * [#]?\\"), "step 1: a/b [#]?\\"));
    assert_false(cause_fits(span_of("a?"), "ab"));
    assert_false(cause_fits(span_of("step 1"), "step 1: more"));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
