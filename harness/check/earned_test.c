/* Agents that are wrong in more than one way, and so could get passes that they have not earned. */
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/check/fake_testkit.h"

#define TASK(state)                                                                                \
    "{'id': 't', 'contextId': 'c', 'status': {'state': 'TASK_STATE_" state "', 'message': "        \
    "{'messageId': 'm', 'role': 'ROLE_AGENT', 'parts': [{'text': 'no API key'}]}}}"
#define SENT(state) "'result': {'task': " TASK(state) "}"

static const struct result *expect(const struct fake *fake, const char *id,
                                   enum result_status status)
{
    const struct result *found = report_find(&fake->report, id);
    if (!found || found->status != status)
        fail_msg("%s is %s", id, found ? result_status_name(found->status) : "missing");
    return found;
}

/* Work */

TEST(an_agent_that_does_no_work_is_told_from_one_that_asks_or_charges)
{
    static const struct {
        struct answer answer;
        const char *idleness;
    } cases[] = {
        {{"SendMessage", 403, ERROR(1)}, "HTTP 403 (Forbidden): no; it wants credentials"},
        {{"SendMessage", 429, ERROR(1)}, "HTTP 429"},
        {{"SendMessage", 500}, "a valid message got HTTP 500"},
        {{"SendMessage", 200, ERROR(-32005)}, "ContentTypeNotSupported"},
        {{"SendMessage", 200, SENT("FAILED")}, "a task ended as failed: no API key"},
        {{"SendMessage", 200, SENT("REJECTED")}, "a task ended as rejected"},
        {{"SendMessage", 200, SENT("WORKING")}, "a task was still working"},
        {{"SendMessage", 200, SENT("COMPLETED")}},
        {{"SendMessage", 200, SENT("INPUT_REQUIRED")}},
        {{"SendMessage", 200, SENT("AUTH_REQUIRED")}},
        {{"SendMessage", 200, "'result': {'message': {'parts': [{'text': 'Hi'}]}}"}},
        {{"SendMessage", 402, ERROR(1)}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fake fake = fake_check((struct fake){CARD_1_0, {cases[i].answer}});
        if (cases[i].idleness)
            assert_contains(fake.end.idleness ? fake.end.idleness : "", cases[i].idleness);
        else
            assert_null(fake.end.idleness);
        fake_release(&fake);
    }
}

TEST(a_task_is_followed_to_its_end_and_each_interface_must_work)
{
    struct fake fake = fake_check(
        (struct fake){"{'supportedInterfaces': [" LISTED("JSONRPC", "1.0", "/a") "," LISTED(
                          "JSONRPC", "1.0", "/b") "]}",
                      {{"\"id\":\"t\"", 200, "'result': " TASK("COMPLETED")},
                       {"\"parts\"", 200, SENT("WORKING"), .times = 1},
                       {"\"parts\"", 403, ERROR(1)}},
                      {"send.answered"}});
    assert_non_null(fake.end.idleness);
    assert_contains(fake.end.idleness, "/b: a valid message got HTTP 403");
    assert_null(strstr(fake.end.idleness, "/a:"));
    fake_release(&fake);
}

/* Twins */

TEST(no_refusal_passes_where_every_message_is_refused)
{
    static const struct answer refusals[] = {{"\"SendMessage\"", 500},
                                             {"\"SendMessage\"", 200, ERROR(-32602)}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        struct fake fake =
            fake_check((struct fake){CARD_1_0, {refusals[i]}, {"request", "*.unknown"}});
        const struct result *result = expect(&fake, "request.bad-part", RESULT_SKIPPED);
        assert_contains(result->reason, "the valid form of the request failed too");
        expect(&fake, "request.no-params", RESULT_PASSED); /* which judges no refusal */
        assert_int_equal(report_count(&fake.report, RESULT_PASSED), 1);
        fake_release(&fake);
    }
}

TEST(a_crash_on_a_bad_message_is_a_wrong_error_if_the_twin_is_taken)
{
    struct fake fake = fake_check((struct fake){CARD_1_0,
                                                {{"ROLE_ASSAY", 500},
                                                 {"\"role\"", 200, SENT("COMPLETED")},
                                                 {"SendMessage", 200, ERROR(-32602)}},
                                                {"request"}});
    expect(&fake, "request.unknown-role", RESULT_PASSED);
    assert_contains(expect(&fake, "request.params-code", RESULT_FAILED)->failure->reason,
                    "ROLE_ASSAY gave HTTP 500");
    fake_release(&fake);
}

TEST(task_not_found_counts_only_if_some_task_is_found)
{
    struct fake fake =
        fake_check((struct fake){CARD_1_0, {{"SendMessage", 200, SENT("COMPLETED")}}});
    expect(&fake, "get.unknown", RESULT_SKIPPED);
    fake_release(&fake);

    const struct answer found = {"GetTask\",\"params\":{\"id\":\"t\"", 200,
                                 "'result': " TASK("COMPLETED")};
    fake = fake_check((struct fake){CARD_1_0, {{"SendMessage", 200, SENT("COMPLETED")}, found}});
    expect(&fake, "get.unknown", RESULT_PASSED);
    expect(&fake, "cancel.unknown", RESULT_SKIPPED);
    expect(&fake, "cancel.terminal-refused", RESULT_SKIPPED);
    fake_release(&fake);
}

TEST(a_bad_filter_counts_only_if_a_good_one_is_taken)
{
    struct fake fake = fake_check((struct fake){CARD_1_0,
                                                {{"\"pageSize\"", 200, ERROR(-32602)},
                                                 {"ASLEEP", 200, ERROR(-32602)},
                                                 {"ListTasks", 200, "'result': {'tasks': []}"}},
                                                {"list"}});
    expect(&fake, "list.bad-page-size", RESULT_SKIPPED);
    expect(&fake, "list.bad-status", RESULT_PASSED);
    fake_release(&fake);
}

TEST(a_finding_states_the_rule_of_its_binding)
{
    struct fake fake =
        fake_check((struct fake){CARD_0_3, {{"{\"id\": ", 400}}, {"request.not-json"}});
    assert_string_equal(expect(&fake, "request.not-json", RESULT_FAILED)->failure->notes[0],
                        "the rule: A body that is not JSON gives a JSON-RPC error with the code "
                        "-32700 (MUST; A2A 0.3, sections 8.1, 11.1.5)");
    fake_release(&fake);

    fake = fake_check((struct fake){"{'supportedInterfaces': [" LISTED("HTTP+JSON", "0.3", "") "]}",
                                    {{"/v1/tasks/", 500, ERROR(1)}},
                                    {"get.unknown"}});
    assert_contains(expect(&fake, "get.unknown", RESULT_FAILED)->failure->notes[0],
                    "A2A 0.3, section 3.2.3");
    fake_release(&fake);
}

/* Interfaces */

/* Returns whether interface.dialect failed. `labels` are those of the interfaces that are checked.
 */
static bool expect_checked(struct fake fake, const char *labels)
{
    fake.only[0] = "interface";
    fake = fake_check(fake);
    struct buf checked = {0};
    for (struct span rest = span_of(fake_plan), line; span_split(&rest, '\n', &line);) {
        if (span_skip(&line, "Interface: A2A ") && !span_contains(line, "(not checked)"))
            buf_printf(&checked, "[%.*s]", (int)span_find(line, span_of(" at ")), line.data);
    }
    assert_string_equal(buf_text(&checked), labels);
    buf_release(&checked);
    bool failed = report_count(&fake.report, RESULT_FAILED) > 0;
    fake_release(&fake);
    return failed;
}

TEST(one_url_in_the_members_of_both_versions_is_one_interface)
{
#define BOTH(members) "{'supportedInterfaces': [" LISTED("JSONRPC", "1.0", "/") "], " members "}"
    const struct answer only_1_0 = {"tasks/get", 200, ERROR(-32601)};
    assert_false(expect_checked((struct fake){BOTH("'url': '@'"), {only_1_0}}, "[1.0 JSON-RPC]"));
    assert_false(expect_checked(
        (struct fake){BOTH("'additionalInterfaces': [{'url': '@/', 'transport': 'JSONRPC'}]")},
        "[1.0 JSON-RPC]"));
    assert_false(
        expect_checked((struct fake){BOTH("'url': '@/old'")}, "[1.0 JSON-RPC][0.3 JSON-RPC]"));

    const char *twice = "{'supportedInterfaces': [" LISTED("JSONRPC", "0.3", "/") "," LISTED(
        "JSONRPC", "1.0", "/") "]}";
    assert_false(expect_checked((struct fake){twice}, "[0.3 JSON-RPC][1.0 JSON-RPC]"));
    assert_true(expect_checked((struct fake){twice, {only_1_0}}, "[1.0 JSON-RPC]"));
}

TEST(a_refused_version_does_not_make_an_interface_one_of_0_3)
{
    const char *no = ERROR(-32009), *yes = ERROR(-32001);
    const char *patched = "{'supportedInterfaces': [" LISTED("JSONRPC", "1.0.0", "/") "]}";
    const struct {
        struct fake fake;
        const char *checked;
    } cases[] = {
        {{CARD_1_0, {{"", 200, no, .times = 1}}}, "[1.0 JSON-RPC]"},
        {{CARD_1_0, {{"<1.0>", 200, no}}}, "[1.0 JSON-RPC]"},
        {{patched, {{"<1.0.0>", 200, yes}, {"", 200, no}}}, "[1.0 JSON-RPC]"},
        {{CARD_1_0, {{"", 200, no}}}, ""},
        {{CARD_1_0, {{"GetTask", 200, no}, {"", 200, ERROR(-32600)}}}, ""},
        {{CARD_1_0, {{"GetTask", 200, no}}}, "[0.3 JSON-RPC]"},
        {{CARD_0_3, {{"<>", 200, no}}}, "[1.0 JSON-RPC]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(expect_checked(cases[i].fake, cases[i].checked));
}

/* Connections */

/* Loses a message that is not the first request of its connection, as a close in flight would. */
static void serve_connection(int fd, int port)
{
    char text[4096];
    for (size_t size = 0, requests = 0;;) {
        ssize_t got = read(fd, text + size, sizeof text - size - 1);
        if (got <= 0)
            return;
        size += (size_t)got;
        text[size] = '\0';
        bool is_card = text[0] == 'G', is_message = strstr(text, "message/send");
        if (!span_ends_with(span_of(text), is_card ? "\r\n\r\n" : "}"))
            continue;
        if (requests++ && is_message)
            return;
        size = 0;
        int length = is_card ? snprintf(text, sizeof text,
                                        "{\"skills\": [], \"url\": \"http://127.0.0.1:%d\"}", port)
                             : snprintf(text, sizeof text, "{\"result\": {\"parts\": []}}");
        dprintf(fd, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s", length, text);
    }
}

TEST(a_message_is_never_sent_on_a_connection_that_may_be_closing)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_true(listener >= 0 && !bind(listener, (struct sockaddr *)&address, size) &&
                !listen(listener, 8) && !getsockname(listener, (struct sockaddr *)&address, &size));
    pid_t server = fork();
    assert_true(server >= 0);
    while (!server) {
        int fd = accept(listener, NULL, NULL);
        if (fd < 0 || !fork()) {
            serve_connection(fd, ntohs(address.sin_port));
            _exit(EXIT_SUCCESS);
        }
        close(fd);
    }
    close(listener);
    struct loop *loop = loop_new();
    struct fake fake = {.only = {"send.answered"}};
    fake_check_port(loop, ntohs(address.sin_port), &fake);
    loop_free(loop);
    kill(server, SIGKILL);
    waitpid(server, NULL, 0);
    expect(&fake, "send.answered", RESULT_PASSED);
    fake_release(&fake);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
