/*
 * Walks every check: the reference agent gives no finding, and each check's fault is caught by that
 * check and by no other. A check's fault is the reference agent's fault of the same name, in the
 * first dialect that the check applies to.
 *
 * No timeout is shortened, and a long task runs until it is cancelled, so a busy machine changes no
 * verdict. A fault that only a wait can show takes that whole wait: each fault has a process of its
 * own, so that the waits overlap.
 *
 * ONLY=PATTERN walks the checks that --only would select. ONE_IN=N walks every Nth.
 */
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/check/rules/topics.h"
#include "harness/check/session.h"
#include "mocks/agent/agent.h"
#include "mocks/agent/faults/fault.h"
#include "src/base/testkit.h"

#define MAX_WALKERS 12
#define WORK_MS 600000
#define WEBHOOK_WAIT_MS 2000 /* the reference agent retries after 50 */
#define DEMANDING                                                                                  \
    "'demands_token': 'ann', 'other_token': 'bob', 'signs_card': true, 'strict_modes': true"

static const struct walk_case {
    const char *id; /* or a pattern for several */

    /* Other checks that may give a finding too: ids or globs, with spaces between. */
    const char *also;

    bool alone;     /* it runs with no other check, as it yields to a more exact one or must wait */
    bool waits;     /* for some seconds, so it starts before the rest */
    bool in_0_3;    /* its fault is put in 0.3 too */
    bool needs_tls; /* so ci/tests/check_test.sh sees it fail, where there are certificates */
} cases[] = {
    {"tls.hsts", .needs_tls = true},
    {"tls.modern", .needs_tls = true},
    {"tls.obsolete", .needs_tls = true},
    {"interface.dialect", "version.unsupported"},
    {"task.results-in-artifacts", "task.message-ids"},
    {"model.message-parts", "task.message-ids"},
    {"event.message-alone", "model.message-context"},
    {"subscribe.first", "model.message-context"},
    {"stream.closes", .waits = true},
    {"stream.interrupted", .waits = true},
    {"subscribe.closes", .waits = true},
    {"stream.live", .waits = true},
    {"webhook", .waits = true},
    {"grpc.media-type", "push.delete"},
    {"grpc.framing", "push.delete"},
    {"grpc.protobuf", "push.delete"},
    {"grpc.one-message", "push.delete"},
    {"grpc.trailers", "push.delete"},
    {"grpc.deadline", .waits = true},
    {"x402.status", "auth.task-state"},
    {"send.returns-at-once", .alone = true, .waits = true, .in_0_3 = true},
    {"bindings.same-operations", .alone = true},
    {"bindings.same-task", "chunk.sum"},
    {"bindings.same-auth", "auth.missing"},
    {"bindings.same-errors", .alone = true},
    {"cancel.takes-effect", .alone = true, .waits = true},
};

static const struct prompts prompts = {NULL, "assay:long", "assay:input", "assay:auth"};

/* The reference agent, with a fault or with none. */
static json_t *reference_spec(enum a2a_dialect dialect, const char *fault)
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
    if (jsonx_is(whole, "kind", "echo") && !json_object_get(whole, "work_ms"))
        json_object_set_new(whole, "work_ms", json_integer(WORK_MS));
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
    const struct mock_agent_options options = {
        .name = "reference", .spec = spec, .offers_everything = true};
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
    struct session_options options = {.prompts = prompts, .webhook.wait_ms = WEBHOOK_WAIT_MS};
    options.webhook.awaits_retry =
        !jsonx_text(spec, "fault") || jsonx_is(spec, "fault", "webhook.retried");
    if (walk->alone) {
        options.only = &walk->id;
        options.only_count = 1;
    }
    add_bearer(&options.first, jsonx_text(spec, "demands_token"));
    add_bearer(&options.second, jsonx_text(spec, "other_token"));
    bool is_paid = jsonx_is(spec, "kind", "payment"); /* so no message gets work done */
    struct mock_agent *agent = start_agent(loop, spec);
    options.url = mock_agent_url(agent);
    char *grpc_url = mock_agent_grpc_address(agent)
                         ? buf_format("http://%s", mock_agent_grpc_address(agent))
                         : NULL;
    options.grpc_url = grpc_url;
    struct report report = {0};
    struct session_end end = session_run(loop, &options, &report);
    mock_agent_free(agent);
    free(grpc_url);
    headers_release(&options.first.headers);
    headers_release(&options.second.headers);
    free(end.trouble);
    if (!walk->id && !is_paid)
        assert_null(end.idleness);
    free(end.idleness);
    assert_int_equal(end.messages_withheld, 0);
    return report;
}

static bool is_among(const char *globs, const char *id)
{
    bool found = false;
    for (struct span rest = span_of(globs), word; !found && span_split(&rest, ' ', &word);) {
        char *glob = span_copy(word);
        found = topics_select((const char *const[]){glob}, 1, id);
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

/* Takes `spec`. In 0.3, where blocking is a SHOULD, a script may answer with a running task. */
static void assert_no_finding(struct loop *loop, json_t *spec)
{
    bool runs = jsonx_is(spec, "dialect", "0.3") && jsonx_is(spec, "replies.0.state", "working");
    const struct walk_case clean = {.also = runs ? "send.blocks" : NULL};
    struct report report = check_agent(loop, spec, &clean);
    assert_true(report_count(&report, RESULT_PASSED) > 0);
    assert_int_equal(count_surprises(&report, &clean), 0);
    report_release(&report);
}

TEST(the_reference_agent_gives_no_finding)
{
    struct loop *loop = loop_new();
    for (enum a2a_dialect dialect = 0; dialect < DIALECT_COUNT; dialect++)
        assert_no_finding(loop, reference_spec(dialect, NULL));
    static const char *const variants[] = {
        "{'kind': 'echo', 'dialect': '1.0', 'binding': 'all', " DEMANDING ", 'tenant': 'acme'}",
        "{'kind': 'echo', 'dialect': '0.3', " DEMANDING "}",
        "{'kind': 'echo', 'dialect': '1.0', 'binding': 'all', 'streaming': false, 'push': false}",
        "{'kind': 'echo', 'dialect': '0.3', 'streaming': false, 'push': false}",
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        assert_no_finding(loop, testkit_json(variants[i]));
    loop_free(loop);
}

/* One binding at a time, so that none passes on the strength of another. */
TEST(no_kind_of_agent_gives_a_finding_in_either_version_on_any_binding)
{
    static const char *const kinds[] = {
        "{'kind': 'echo'}",
        "{'kind': 'script', 'replies': ['Noon']}",
        ("{'kind': 'script', 'replies': [{'state': 'working'}, 'Noon'], " DEMANDING "}"),
        "{'kind': 'script', 'replies': [{'chunks': ['No', {'message': 'Half way'}, 'on']}]}",
        "{'kind': 'payment', 'form': 'http-402', 'x402': 2}",
        "{'kind': 'payment', 'form': 'route'}",
        "{'kind': 'payment', 'form': 'a2a-x402', 'out_of_band': true}",
        "{'kind': 'payment', 'form': 'a2a-x402-executor'}",
        "{'kind': 'payment', 'form': 'a2a-x402-embedded'}",
    };
    struct loop *loop = loop_new();
    static const char *const ways[][2] = {
        {"0.3", "jsonrpc"}, {"0.3", "rest"}, {"1.0", "jsonrpc"}, {"1.0", "rest"}, {"1.0", "grpc"}};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(ways); i++) {
        json_t *spec = testkit_json(kinds[i / COUNT_OF(ways)]);
        json_object_set_new(spec, "dialect", json_string(ways[i % COUNT_OF(ways)][0]));
        json_object_set_new(spec, "binding", json_string(ways[i % COUNT_OF(ways)][1]));
        assert_no_finding(loop, spec);
    }
    loop_free(loop);
}

TEST(a_notification_is_held_to_the_data_model)
{
    struct loop *loop = loop_new();
    const struct walk_case expected = {"model.timestamp"};
    for (enum a2a_dialect dialect = DIALECT_1_0; dialect <= DIALECT_0_3; dialect++) {
        struct report report =
            check_agent(loop, reference_spec(dialect, "model.timestamp-in-webhook"), &expected);
        assert_int_equal(count_surprises(&report, &expected), 0);
        report_release(&report);
    }
    loop_free(loop);
}

TEST(what_only_grpc_does_wrong_is_found_there)
{
    static const char *const ids[] = {"version.unsupported",      "extension.required",
                                      "bindings.same-operations", "bindings.same-task",
                                      "bindings.same-errors",     "bindings.same-auth"};
    struct loop *loop = loop_new();
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        char *fault = buf_format("%s-in-grpc", ids[i]);
        const struct walk_case expected = {ids[i], .alone = true};
        struct report report = check_agent(loop, reference_spec(DIALECT_1_0, fault), &expected);
        assert_int_equal(count_surprises(&report, &expected), 0);
        assert_string_equal(report.results[0]->failure->title, "A2A 1.0 gRPC");
        assert_contains(report.results[0]->rerun, "grpcurl ");
        report_release(&report);
        free(fault);
    }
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

/* The whole life of a child process. */
static void walk_fault(const struct check *check)
{
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* or a failed assertion would go on to the next test */
    enum a2a_dialect dialect = 0;
    while (dialect < DIALECT_BINDU && check->rules[dialect].level == LEVEL_NONE)
        dialect++;
    struct loop *loop = loop_new();
    struct walk_case expected = case_of(check);
    struct report report = check_agent(loop, reference_spec(dialect, check->id), &expected);
    int surprises = count_surprises(&report, &expected);
    report_release(&report);
    if (expected.in_0_3) {
        report = check_agent(loop, reference_spec(DIALECT_0_3, check->id), &expected);
        surprises += count_surprises(&report, &expected);
        report_release(&report);
    }
    loop_free(loop);
    exit(surprises ? EXIT_FAILURE : EXIT_SUCCESS);
}

struct walkers {
    struct walker {
        pid_t pid;
        const char *id;
    } running[MAX_WALKERS];
    size_t count, passed, failed;
};

static void await_walker(struct walkers *walkers)
{
    int status;
    pid_t pid = wait(&status);
    assert_true(pid > 0);
    struct walker *walker = walkers->running;
    while (walker->pid != pid)
        walker++;
    if (status)
        print_error("the walk of %s failed\n", walker->id);
    *(status ? &walkers->failed : &walkers->passed) += 1;
    *walker = walkers->running[--walkers->count];
}

static void start_walker(struct walkers *walkers, const struct check *check)
{
    if (walkers->count == MAX_WALKERS)
        await_walker(walkers);
    fflush(NULL);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (!pid)
        walk_fault(check);
    walkers->running[walkers->count++] = (struct walker){pid, check->id};
}

static void start_walkers(struct walkers *walkers, bool those_that_wait)
{
    const char *only = getenv("ONLY"), *one_in = getenv("ONE_IN");
    size_t step = one_in ? strtoul(one_in, NULL, 10) : 1;
    assert_true(step > 0);
    const struct check *check;
    for (size_t i = 0; (check = topics_check_at(i)); i += step) {
        struct walk_case walk = case_of(check);
        if (walk.waits == those_that_wait && !walk.needs_tls &&
            topics_select(&only, only != NULL, check->id))
            start_walker(walkers, check);
    }
}

TEST(each_check_catches_its_fault)
{
    struct walkers walkers = {0};
    start_walkers(&walkers, true);
    start_walkers(&walkers, false);
    while (walkers.count)
        await_walker(&walkers);
    assert_int_equal(walkers.failed, 0);
    assert_true(walkers.passed > 0);
}

TEST(each_check_is_whole_and_has_an_id_of_its_own)
{
    const struct check *check;
    for (size_t i = 0; (check = topics_check_at(i)); i++) {
        int levels = 0;
        for (size_t j = 0; j < DIALECT_COUNT; j++) {
            levels += check->rules[j].level != LEVEL_NONE;
            assert_int_equal(check->rules[j].level != LEVEL_NONE, check->rules[j].section != NULL);
        }
        assert_true(levels && check->requirement && check->mend);
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(topics_check_at(j)->id, check->id);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
