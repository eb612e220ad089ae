/*
 * Walks every check: the reference agent gives no finding, and each check's fault is caught by that
 * check and by no other. A check's fault is the reference agent's fault of the same name, in the
 * first dialect that the check applies to, unless `cases` says otherwise.
 *
 * ONLY=PATTERN walks the checks that --only would select.
 */
#include <string.h>

#include "harness/check/session.h"
#include "harness/check/subjects.h"
#include "mocks/agent.h"
#include "mocks/faults/fault.h"
#include "src/base/testkit.h"

#define WEBHOOK_WAIT_MS 300 /* the reference agent retries after 100 */
#define DEMANDING                                                                                  \
    "'demands_token': 'ann', 'other_token': 'bob', 'signs_card': true, 'strict_modes': true"

static const struct walk_case {
    const char *id; /* or a pattern for several */

    /* Other checks that may give a finding too: ids or globs, with spaces between. */
    const char *also;

    /* An agent to use in place of the fault. PEER stands for the URL of a clean 0.3 agent. */
    const char *spec;

    bool alone; /* it runs with no other check, as it yields to a more exact one or must wait */
    uint64_t timeout_ms; /* as --timeout, for a fault that only a wait can show */
    bool needs_tls;      /* so ci/tests/check_test.sh sees it fail, where there are certificates */
} cases[] = {
    {"tls.hsts", .needs_tls = true},
    {"tls.modern", .needs_tls = true},
    {"tls.obsolete", .needs_tls = true},
    {"interface.dialect", "version.unsupported"},
    {"event.message-alone", "model.message-context"},
    {"subscribe.first", "model.message-context"},
    {"stream.closes", .timeout_ms = 1000},
    {"stream.interrupted", .timeout_ms = 1000},
    {"subscribe.closes", .timeout_ms = 1000},
    {"x402",
     "list.answers card.max-age card.etag extended.undeclared auth.task-state"}, /* the paid agent
                                                                                    is no whole A2A
                                                                                    agent */
    {"send.returns-at-once", .alone = true, .timeout_ms = 1000},
    {"bindings.same-operations", .alone = true},
    {"bindings.same-task", "chunk.sum"},
    {"bindings.same-auth", "auth.missing"},
    {"bindings.same-errors", .alone = true},
    {"cancel.takes-effect", .alone = true, .timeout_ms = 1000},
};

static const struct prompts prompts = {NULL, "assay:long", "assay:input", "assay:auth"};

/* The reference agent, with a fault or with none. */
static json_t *reference_spec(enum dialect dialect, const char *fault)
{
    static const char *const dialects[] = {"1.0", "0.3", "bindu"};
    json_t *signs = dialect == DIALECT_BINDU && !fault ? json_true() : NULL;
    return json_pack("{ss ss ss* so*}", "kind", "echo", "dialect", dialects[dialect], "fault",
                     fault, "signs", signs);
}

/* Takes `spec`, and returns it with what its fault needs, which may be another dialect. */
static json_t *complete(json_t *spec)
{
    struct error error;
    json_t *whole = fault_complete_spec(spec, &error);
    if (!whole) {
        json_object_del(spec, "dialect");
        whole = fault_complete_spec(spec, &error);
    }
    json_decref(spec);
    if (!whole)
        fail_msg("%s", error.message);
    return whole;
}

static void add_bearer(struct credentials *credentials, const char *token)
{
    if (!token)
        return;
    char *value = buf_format("Bearer %s", token);
    headers_add(&credentials->headers, "Authorization", value);
    free(value);
}

/* Takes `spec`. */
static struct mock_agent *start_agent(struct loop *loop, json_t *spec)
{
    struct error error;
    const struct mock_agent_options options = {.name = "reference", .spec = spec};
    struct mock_agent *agent = mock_agent_new(loop, &options, &error);
    json_decref(spec);
    if (!agent)
        fail_msg("%s", error.message);
    return agent;
}

/* Runs every check against the agent. Takes `spec`. */
static struct report check_agent(struct loop *loop, json_t *spec, const struct walk_case *walk)
{
    spec = complete(spec);
    struct session_options options = {
        .prompts = prompts, .timeout_ms = walk->timeout_ms, .webhook.wait_ms = WEBHOOK_WAIT_MS};
    options.webhook.awaits_retry =
        !jsonx_text(spec, "fault") || jsonx_is(spec, "fault", "webhook.retried");
    if (walk->alone) {
        options.only = &walk->id;
        options.only_count = 1;
    }
    add_bearer(&options.first, jsonx_text(spec, "demands_token"));
    add_bearer(&options.second, jsonx_text(spec, "other_token"));
    struct mock_agent *agent = start_agent(loop, spec);
    options.url = mock_agent_url(agent);
    struct report report = {0};
    struct session_end end = session_run(loop, &options, &report);
    mock_agent_free(agent);
    headers_release(&options.first.headers);
    headers_release(&options.second.headers);
    free(end.trouble);
    assert_int_equal(end.messages_withheld, 0);
    return report;
}

static bool is_among(const char *globs, const char *id)
{
    bool found = false;
    for (struct span rest = span_of(globs), word; !found && span_split(&rest, ' ', &word);) {
        char *glob = span_copy(word);
        found = subjects_select((const char *const[]){glob}, 1, id);
        free(glob);
    }
    return found;
}

/* Prints what is amiss, and returns how many things are. A NULL id expects no finding. */
static int count_surprises(const struct report *report, const struct walk_case *expected)
{
    int surprises = 0;
    bool caught = !expected->id;
    for (size_t i = 0; i < report->count; i++) {
        const struct result *result = report->results[i];
        if (result->failure && expected->id && !strcmp(result->id, expected->id)) {
            caught = true;
        } else if (result->failure && !is_among(expected->also, result->id)) {
            print_error("%s gave a finding of %s: %s: %s\n",
                        expected->id ? expected->id : "the clean agent", result->id,
                        result->failure->title, result->failure->reason);
            surprises++;
        }
    }
    if (!caught)
        print_error("%s did not catch its fault, or has none\n", expected->id);
    return surprises + !caught;
}

/* Takes `spec`. */
static void assert_no_finding(struct loop *loop, json_t *spec)
{
    struct report report = check_agent(loop, spec, &(struct walk_case){0});
    assert_true(report_count(&report, RESULT_PASSED) > 0);
    assert_int_equal(count_surprises(&report, &(struct walk_case){0}), 0);
    report_release(&report);
}

TEST(the_reference_agent_gives_no_finding)
{
    struct loop *loop = loop_new();
    for (enum dialect dialect = 0; dialect < DIALECT_COUNT; dialect++)
        assert_no_finding(loop, reference_spec(dialect, NULL));
    static const char *const variants[] = {
        "{'kind': 'echo', 'dialect': '1.0', " DEMANDING ", 'tenant': 'acme'}",
        "{'kind': 'echo', 'dialect': '0.3', " DEMANDING "}",
        "{'kind': 'echo', 'dialect': '1.0', 'streaming': false, 'push': false}",
        "{'kind': 'echo', 'dialect': '0.3', 'streaming': false, 'push': false}",
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        assert_no_finding(loop, testkit_json(variants[i]));
    loop_free(loop);
}

static struct walk_case case_of(const struct check *check)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct walk_case found = cases[i];
        found.id = check->id;
        if (is_among(cases[i].id, check->id))
            return found;
    }
    return (struct walk_case){check->id};
}

static json_t *faulty_spec(const struct check *check, const char *spec, const char *peer_url)
{
    enum dialect dialect = 0;
    while (check->rules[dialect].level == LEVEL_NONE)
        dialect++;
    if (!spec)
        return reference_spec(dialect, check->id);
    const char *peer = strstr(spec, "PEER");
    char *text =
        peer ? buf_format("%.*s%s%s", (int)(peer - spec), spec, peer_url, peer + strlen("PEER"))
             : mem_strdup(spec);
    json_t *json = testkit_json(text);
    free(text);
    return json;
}

TEST(each_check_catches_its_fault)
{
    struct loop *loop = loop_new();
    struct mock_agent *peer = start_agent(loop, reference_spec(DIALECT_0_3, NULL));
    const char *only = getenv("ONLY");
    const struct check *check;
    int surprises = 0;
    for (size_t i = 0; (check = subjects_check_at(i)); i++) {
        if (!subjects_select(&only, only != NULL, check->id) || case_of(check).needs_tls)
            continue;
        struct walk_case expected = case_of(check);
        struct report report =
            check_agent(loop, faulty_spec(check, expected.spec, mock_agent_url(peer)), &expected);
        surprises += count_surprises(&report, &expected);
        report_release(&report);
    }
    mock_agent_free(peer);
    loop_free(loop);
    assert_int_equal(surprises, 0);
}

TEST(each_check_is_whole_and_has_an_id_of_its_own)
{
    const struct check *check;
    for (size_t i = 0; (check = subjects_check_at(i)); i++) {
        int levels = 0;
        for (size_t j = 0; j < DIALECT_COUNT; j++) {
            levels += check->rules[j].level != LEVEL_NONE;
            assert_int_equal(check->rules[j].level != LEVEL_NONE, check->rules[j].section != NULL);
        }
        assert_true(levels && check->requirement && check->mend);
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(subjects_check_at(j)->id, check->id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_check_is_whole_and_has_an_id_of_its_own),
        cmocka_unit_test(the_reference_agent_gives_no_finding),
        cmocka_unit_test(each_check_catches_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
