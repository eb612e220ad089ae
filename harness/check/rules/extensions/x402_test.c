/* A paid agent under all checks. walk_test.c has the faults. */
#include <string.h>

#include "harness/check/session.h"
#include "mocks/agent/agent.h"
#include "src/base/testkit.h"

#define PAID(dialect, more) "{'kind': 'payment', 'dialect': '" dialect "', " more "}"

static struct report check_agent(const char *text)
{
    struct loop *loop = loop_new();
    struct error error;
    json_t *spec = testkit_json(text);
    struct mock_agent *agent =
        mock_agent_new(loop, &(struct mock_agent_options){.name = "shop", .spec = spec}, &error);
    assert_non_null(agent);
    const struct session_options options = {.url = mock_agent_url(agent),
                                            .prompts = {NULL, "long", "input", "auth"}};
    struct report report = {0};
    free(session_run(loop, &options, &report).trouble);
    mock_agent_free(agent);
    json_decref(spec);
    loop_free(loop);
    return report;
}

static const struct result *result_of(const struct report *report, const char *id)
{
    assert_non_null(report_find(report, id));
    return report_find(report, id);
}

static void assert_skipped(const struct report *report, const char *id, const char *reason)
{
    const struct result *result = result_of(report, id);
    assert_int_equal(result->status, RESULT_SKIPPED);
    assert_non_null(strstr(result->reason, reason));
}

static int count_findings(const struct report *report, const char *spec)
{
    int count = 0;
    for (size_t i = 0; i < report->count; i++) {
        const struct result *result = report->results[i];
        if (!result->failure)
            continue;
        print_error("%s: %s: %s\n", spec, result->id, result->failure->reason);
        count++;
    }
    return count;
}

TEST(a_sound_demand_passes_and_what_it_blocks_is_skipped)
{
    static const char *const specs[] = {
        PAID("1.0", "'form': 'http-402', 'x402': 1"),
        PAID("1.0", "'form': 'http-402', 'x402': 2"),
        PAID("1.0", "'form': 'a2a-x402', 'x402': 2"),
        PAID("0.3", "'form': 'http-402', 'x402': 2"),
        PAID("0.3", "'form': 'a2a-x402', 'x402': 1"),
        PAID("bindu", "'form': 'http-402'"),
        PAID("bindu", "'form': 'state'"),
    };
    int findings = 0;
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        struct report report = check_agent(specs[i]);
        findings += count_findings(&report, specs[i]);
        assert_int_equal(result_of(&report, "x402.amount")->status, RESULT_PASSED);
        assert_skipped(&report, "get.current", "demands payment");
        assert_skipped(&report, "model.artifact-id", "demands payment");
        report_release(&report);
    }
    assert_int_equal(findings, 0);
}

TEST(a_402_with_no_sign_of_x402_is_not_held_to_it)
{
    struct report report = check_agent(
        "{'kind': 'script', 'dialect': '1.0', 'replies': [{'status': 402, 'body': {'quota': 0}}]}");
    assert_skipped(&report, "x402.demand", "no sign of x402");
    report_release(&report);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
