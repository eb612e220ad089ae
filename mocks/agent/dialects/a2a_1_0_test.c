/* Shapes are those of specification/a2a.proto in A2A v1.0.1; numbers name its sections. */
#include "mocks/mock_testkit.h"

#include "mocks/x402/x402.h"

#define ECHO "{'kind': 'echo', 'dialect': '1.0'}"
#define SCRIPT(replies) "{'kind': 'script', 'dialect': '1.0', 'replies': [" replies "]}"
#define AT_ONCE "{'configuration': {'returnImmediately': true}}"
#define WITH_PART(part) "{'message': {'parts': [" part "]}}"
#define ASKS "{'state': 'input-required', 'task': {'id': 't1', 'contextId': 'c1'}}"

static void ask_for_version(struct bench *bench, const char *version)
{
    headers_release(&bench->request_headers);
    if (version)
        headers_add(&bench->request_headers, "A2A-Version", version);
}

static void start_agent(struct bench *bench, const char *spec)
{
    bench_agent(bench, spec);
    ask_for_version(bench, "1.0");
}

/* Sends "hi", with `patch` merged into the least params that the specification allows. */
static void send_hi(struct bench *bench, const char *patch)
{
    json_t *params = testkit_json(
        "{'message': {'messageId': 'm1', 'role': 'ROLE_USER', 'parts': [{'text': 'hi'}]}}");
    json_t *changes = testkit_json(patch);
    jsonx_merge(params, changes);
    json_decref(changes);
    bench_start_rpc(bench, "SendMessage", params);
    bench_finish(bench);
}

/* Asserts that the object at `path` has just these members, given with a space between. */
static void assert_members(const struct bench *bench, const char *path, const char *expected)
{
    json_t *object = *path ? jsonx_get(bench->json, path) : bench->json;
    struct buf names = {0};
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value)
        buf_printf(&names, "%s%s", names.size ? " " : "", name);
    assert_string_equal(buf_text(&names), expected);
    buf_release(&names);
}

/* 9.5: an error of A2A's own comes under HTTP 200, with an ErrorInfo in a list. */
static void assert_a2a_error(struct bench *bench, int code, const char *reason)
{
    assert_int_equal(bench->status, 200);
    assert_int_equal(jsonx_integer(bench->json, "error.code", 0), code);
    assert_reply(bench, "id", "'" RPC_ID "'");
    assert_reply(bench, "error.data.0.@type", "'type.googleapis.com/google.rpc.ErrorInfo'");
    assert_reply(bench, "error.data.0.domain", "'a2a-protocol.org'");
    assert_string_equal(jsonx_text(bench->json, "error.data.0.reason"), reason);
    assert_non_null(bench_entry(bench)->refusal);
}

BENCH_TEST(the_card_has_the_required_members_and_none_of_0_3)
{
    bench_agent(bench, ECHO);
    bench_get(bench, "/.well-known/agent-card.json");
    assert_members(bench, "",
                   "name description version provider defaultInputModes defaultOutputModes skills "
                   "capabilities supportedInterfaces");
    assert_members(bench, "skills.0", "id name description tags examples");
    assert_members(bench, "supportedInterfaces.0", "url protocolBinding protocolVersion");
    assert_reply(bench, "supportedInterfaces.0.protocolBinding", "'JSONRPC'");
    assert_reply(bench, "supportedInterfaces.0.protocolVersion", "'1.0'");
    assert_string_equal(jsonx_text(bench->json, "supportedInterfaces.0.url"),
                        mock_agent_url(bench->agent));
    bench_get(bench, "/.well-known/agent.json");
    assert_int_equal(bench->status, 404);
}

BENCH_TEST(a_send_wraps_its_task_and_a_poll_does_not)
{
    start_agent(bench, ECHO);
    send_hi(bench, "{}");
    assert_members(bench, "result", "task");
    assert_members(bench, "result.task", "id contextId status history artifacts");
    assert_members(bench, "result.task.artifacts.0", "artifactId name parts");
    assert_members(bench, "result.task.history.0", "messageId role parts taskId contextId");
    assert_reply(bench, "result.task.status.state", "'TASK_STATE_COMPLETED'");
    assert_reply(bench, "result.task.artifacts.0.parts", "[{'text': 'echo: hi'}]");
    assert_reply(bench, "result.task.history.0.role", "'ROLE_USER'");
    assert_true(
        span_ends_with(jsonx_span(jsonx_get(bench->json, "result.task.status.timestamp")), "Z"));
    assert_json(jsonx_get(bench_entry(bench)->message, "text"), "'hi'");

    json_t *task = json_incref(jsonx_get(bench->json, "result.task"));
    bench_start_rpc(bench, "GetTask", json_pack("{sO}", "id", json_object_get(task, "id")));
    bench_finish(bench);
    assert_true(jsonx_equal(jsonx_get(bench->json, "result"), task));
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_POLL);
    json_decref(task);
}

BENCH_TEST(a_message_in_place_of_a_task_is_wrapped_as_one)
{
    start_agent(bench, SCRIPT("{'as': 'message', 'text': 'Noon'}"));
    send_hi(bench, "{}");
    assert_members(bench, "result", "message");
    assert_members(bench, "result.message", "role parts messageId contextId");
    assert_reply(bench, "result.message.role", "'ROLE_AGENT'");
    assert_reply(bench, "result.message.parts", "[{'text': 'Noon'}]");
}

BENCH_TEST(the_version_is_1_0_with_any_patch_number)
{
    static const char *const refused[] = {NULL, "0.3", "1", "1.1", "1.0.", "1.01"};
    bench_agent(bench, ECHO);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ask_for_version(bench, refused[i]);
        send_hi(bench, "{}");
        assert_a2a_error(bench, -32009, "VERSION_NOT_SUPPORTED");
    }
    ask_for_version(bench, "1.0.1");
    send_hi(bench, "{}");
    assert_members(bench, "result", "task");
}

BENCH_TEST(the_version_may_be_a_query_parameter)
{
    bench_agent(bench, ECHO);
    char *url = buf_format("%s?A2A-Version=1.0", mock_agent_url(bench->agent));
    bench_start(bench, url,
                span_of("{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"GetTask\","
                        " \"params\": {\"id\": \"t1\"}}"));
    bench_finish(bench);
    assert_reply(bench, "error.code", "-32001");
    free(url);
}

BENCH_TEST(the_methods_of_0_3_are_unknown)
{
    start_agent(bench, ECHO);
    bench_send(bench, "{}");
    assert_reply(bench, "error.code", "-32601");
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_MESSAGE);
}

BENCH_TEST(malformed_params_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"{'message': null}", "messageId"},
        {"{'message': {'messageId': ''}}", "messageId"},
        {"{'message': {'role': 'user'}}", "role"},
        {"{'message': {'taskId': 1}}", "taskId"},
        {"{'message': {'metadata': []}}", "metadata"},
        {"{'message': {'referenceTaskIds': [1]}}", "referenceTaskIds"},
        {WITH_PART(""), "needs a part"},
        {WITH_PART("{'text': 'a'}, {'text': 'a', 'url': 'b'}"), "parts[1] needs exactly one"},
        {WITH_PART("{'kind': 'file', 'file': {'uri': 'b'}}"), "exactly one"},
        {WITH_PART("{'text': 1}"), "strings"},
        {WITH_PART("{'raw': '?'}"), "base64"},
        {WITH_PART("{'text': 'a', 'metadata': 1}"), "metadata"},
        {"{'configuration': 1}", "configuration"},
        {"{'configuration': {'returnImmediately': 1}}", "returnImmediately"},
        {"{'configuration': {'acceptedOutputModes': 'text/plain'}}", "acceptedOutputModes"},
        {"{'configuration': {'historyLength': -1}}", "historyLength"},
        {"{'tenant': 'north'}", "tenant"},
    };
    start_agent(bench, ECHO);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        send_hi(bench, cases[i][0]);
        assert_reply(bench, "error.code", "-32602");
        assert_contains(bench_entry(bench)->refusal, cases[i][1]);
    }
    bench_rpc(bench, "GetTask", "{'taskId': 't1'}");
    assert_reply(bench, "error.code", "-32602");
}

BENCH_TEST(unknown_members_and_empty_ids_count_as_absent)
{
    start_agent(bench, ECHO);
    send_hi(bench, "{'later': 1, 'message': {'later': 1, 'taskId': '', 'contextId': ''}}");
    assert_reply(bench, "result.task.status.state", "'TASK_STATE_COMPLETED'");
    assert_true(json_string_length(jsonx_get(bench->json, "result.task.contextId")) > 0);
}

BENCH_TEST(every_kind_of_part_comes_back_in_the_history_as_it_was_sent)
{
#define PARTS                                                                                      \
    "{'text': 'a', 'mediaType': 'text/markdown', 'filename': 'a.md', 'metadata': {'kind': 1}},"    \
    "{'data': [1], 'mediaType': 'application/json'}, {'data': null},"                              \
    "{'raw': 'aGk=', 'filename': 'hi.txt'}, {'url': 'https://files.example/1', 'mediaType': "      \
    "'a/b'}"
    start_agent(bench, ECHO);
    send_hi(bench, WITH_PART(PARTS));
    assert_reply(bench, "result.task.history.0.parts", "[" PARTS "]");
}

BENCH_TEST(scripted_states_are_respelled)
{
    static const char *const states[][2] = {
        {"submitted", "TASK_STATE_SUBMITTED"},
        {"working", "TASK_STATE_WORKING"},
        {"failed", "TASK_STATE_FAILED"},
        {"canceled", "TASK_STATE_CANCELED"},
        {"rejected", "TASK_STATE_REJECTED"},
        {"input-required", "TASK_STATE_INPUT_REQUIRED"},
        {"auth-required", "TASK_STATE_AUTH_REQUIRED"},
        {"payment-required", "TASK_STATE_INPUT_REQUIRED"},
        {"unknown", "TASK_STATE_UNSPECIFIED"},
    };
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        char *spec = buf_format(SCRIPT("{'state': '%s', 'message': 'So'}"), states[i][0]);
        start_agent(bench, spec);
        send_hi(bench, AT_ONCE);
        assert_string_equal(jsonx_text(bench->json, "result.task.status.state"), states[i][1]);
        assert_reply(bench, "result.task.status.message.role", "'ROLE_AGENT'");
        assert_reply(bench, "result.task.status.message.parts", "[{'text': 'So'}]");
        free(spec);
    }
}

BENCH_TEST(a_send_blocks_by_default)
{
    start_agent(bench, SCRIPT("{'state': 'submitted'}, {'state': 'working'}, 'Noon'"));
    send_hi(bench, "{}");
    assert_reply(bench, "result.task.artifacts.0.parts", "[{'text': 'Noon'}]");
}

BENCH_TEST(a_follow_up_keeps_to_the_context_that_the_agent_named)
{
    start_agent(bench, SCRIPT(ASKS ", 'Noon'"));
    send_hi(bench, "{'message': {'contextId': 'mine'}}");
    assert_reply(bench, "result.task.history.0.contextId", "'c1'");
    send_hi(bench, "{'message': {'taskId': 't1', 'contextId': 'mine'}}");
    assert_reply(bench, "error.code", "-32602");
    send_hi(bench, "{'message': {'taskId': 't1', 'contextId': 'c1'}}");
    assert_reply(bench, "result.task.status.state", "'TASK_STATE_COMPLETED'");
    assert_reply(bench, "result.task.contextId", "'c1'");
}

BENCH_TEST(history_length_keeps_the_latest_messages)
{
    start_agent(bench, SCRIPT(ASKS));
    send_hi(bench, "{'configuration': {'historyLength': 0}}");
    assert_null(jsonx_get(bench->json, "result.task.history"));
    send_hi(bench, "{'message': {'taskId': 't1', 'messageId': 'm2'}}");
    assert_reply(bench, "result.task.history.1.messageId", "'m2'");
    bench_rpc(bench, "GetTask", "{'id': 't1', 'historyLength': 1}");
    assert_reply(bench, "result.history.0.messageId", "'m2'");
    assert_null(jsonx_get(bench->json, "result.history.1"));
}

BENCH_TEST(a_task_that_is_unknown_or_has_ended_is_refused)
{
    start_agent(bench, SCRIPT(ASKS));
    send_hi(bench, "{'message': {'taskId': 't1'}}");
    assert_a2a_error(bench, -32001, "TASK_NOT_FOUND");
    send_hi(bench, "{}");
    bench_rpc(bench, "CancelTask", "{'id': 't1'}");
    assert_reply(bench, "result.status.state", "'TASK_STATE_CANCELED'");
    send_hi(bench, "{'message': {'taskId': 't1'}}");
    assert_a2a_error(bench, -32004, "UNSUPPORTED_OPERATION");

    start_agent(bench, ECHO);
    send_hi(bench, "{}");
    bench_start_rpc(bench, "CancelTask",
                    json_pack("{sO}", "id", jsonx_get(bench->json, "result.task.id")));
    bench_finish(bench);
    assert_a2a_error(bench, -32002, "TASK_NOT_CANCELABLE");
}

BENCH_TEST(every_call_repeats_the_cards_tenant)
{
    start_agent(bench, "{'kind': 'echo', 'dialect': 1.0, 'tenant': 'north'}");
    bench_get(bench, "/.well-known/agent-card.json");
    assert_reply(bench, "supportedInterfaces.0.tenant", "'north'");
    send_hi(bench, "{}");
    assert_reply(bench, "error.code", "-32602");
    bench_rpc(bench, "GetTask", "{'id': 't1', 'tenant': 'south'}");
    assert_reply(bench, "error.code", "-32602");
    send_hi(bench, "{'tenant': 'north'}");
    assert_members(bench, "result", "task");
}

BENCH_TEST(a_demand_has_the_extension_header_of_1_0_and_never_an_empty_list_of_parts)
{
    start_agent(
        bench, "{'kind': 'payment', 'dialect': '1.0', 'form': 'a2a-x402', 'prompt_in': 'history'}");
    headers_add(&bench->request_headers, "A2A-Extensions", X402_EXTENSION);
    send_hi(bench, "{}");
    assert_string_equal(headers_get(&bench->headers, "A2A-Extensions"), X402_EXTENSION);
    assert_reply(bench, "result.task.status.state", "'TASK_STATE_INPUT_REQUIRED'");
    assert_reply(bench, "result.task.status.message.parts", "[{'text': ''}]");
    assert_members(bench, "result.task.status.message.metadata",
                   "x402.payment.status x402.payment.required");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
