#include "mocks/mock_testkit.h"

#include "mocks/core/mock_exchange.h"

#define BY_TASK_ID "{'taskId': '" TASK_ID "'}"
#define NEW_TASK "{'taskId': null, 'contextId': null}"

BENCH_TEST(each_dialect_has_its_card_at_its_own_path)
{
    bench_agent(bench, "{'kind': 'echo', 'skill': 'shout', 'card': {'version': null, 'x': 1}}");
    bench_get(bench, "/.well-known/agent.json");
    assert_reply(bench, "capabilities.extensions.0.uri", "'did:bindu:test'");
    assert_reply(bench, "skills.0.id", "'shout'");
    assert_reply(bench, "x", "1");
    assert_null(jsonx_get(bench->json, "version"));
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_CARD);
    bench_get(bench, "/.well-known/agent-card.json");
    assert_int_equal(bench->status, 404);

    bench_agent(bench, "{'kind': 'echo', 'dialect': 0.3}");
    bench_get(bench, "/.well-known/agent-card.json");
    assert_reply(bench, "protocolVersion", "'0.3.0'");
    assert_string_equal(jsonx_text(bench->json, "url"), mock_agent_url(bench->agent));
    bench_get(bench, "/.well-known/agent.json");
    assert_int_equal(bench->status, 404);
}

BENCH_TEST(a_wrong_path_is_told_where_the_card_is)
{
    bench_agent(bench, "{'kind': 'echo'}");
    bench_get(bench, "/at/.well-known/agent-card.json");
    assert_contains(buf_text(&bench->body), "bindu, which has its card at /.well-known/agent.json");
    bench_agent(bench, "{'kind': 'echo', 'dialect': '1.0'}");
    bench_get(bench, "/at/rpc");
    assert_contains(buf_text(&bench->body), "1.0, which has its card at /.well-known/agent-card");
}

BENCH_TEST(a_card_can_be_missing_or_flaky)
{
    bench_agent(bench, "{'kind': 'echo', 'card': false}");
    bench_get(bench, "/.well-known/agent.json");
    assert_int_equal(bench->status, 404);
    bench_agent(bench, "{'kind': 'echo', 'card': 'flaky'}");
    bench_get(bench, "/.well-known/agent.json");
    assert_int_equal(bench->status, 503);
    bench_get(bench, "/.well-known/agent.json");
    assert_int_equal(bench->status, 200);
}

BENCH_TEST(a_host_can_guard_the_card_show_a_neighbours_and_add_a_slash)
{
    bench_agent(bench, "{'kind': 'echo', 'demands_token': true, "
                       "'host': {'guards_card': true, 'shared': true, 'redirect': 'slash'}}");
    bench_get(bench, "/.well-known/agent.json");
    assert_reply(bench, "name", "'neighbour'");
    bench_get(bench, "/at/.well-known/agent.json");
    assert_int_equal(bench->status, 401);
    bench_get(bench, "/at");
    assert_int_equal(bench->status, 307);
    assert_true(span_ends_with(span_of(headers_get(&bench->headers, "Location")), "/at/"));
}

BENCH_TEST(only_the_endpoint_takes_calls)
{
    bench_agent(bench, "{'kind': 'echo'}");
    bench_get(bench, "/at/");
    assert_int_equal(bench->status, 405);
    bench_get(bench, "/");
    assert_int_equal(bench->status, 404);
    bench_get(bench, "/attic");
    assert_int_equal(bench->status, 404);
}

BENCH_TEST(bindu_takes_either_spelling_and_replies_in_snake_case)
{
    bench_agent(bench, "{'kind': 'echo'}");
    bench_send(bench, "{'taskId': null, 'task_id': '" TASK_ID "', 'metadata': {'taskId': 1}}");
    assert_reply(bench, "id", "'" RPC_ID "'");
    assert_reply(bench, "result.id", "'" TASK_ID "'");
    assert_reply(bench, "result.context_id", "'" CONTEXT_ID "'");
    assert_reply(bench, "result.history.0.metadata", "{'taskId': 1}");
    assert_reply(bench, "result.artifacts.0.parts", "[{'kind': 'text', 'text': 'echo: hi'}]");
    assert_non_null(jsonx_text(bench->json, "result.artifacts.0.artifact_id"));
    assert_contains(jsonx_text(bench->json, "result.status.timestamp"), "+00:00");

    const struct journal_entry *entry = bench_entry(bench);
    assert_int_equal(entry->kind, JOURNAL_MESSAGE);
    assert_string_equal(entry->summary, "message/send, answered completed");
    assert_json(jsonx_get(entry->message, "text"), "'hi'");
    assert_null(jsonx_get(entry->message, "payment"));
    assert_null(jsonx_get(entry->message, "message.taskId"));
}

BENCH_TEST(bindu_calls_whatever_is_malformed_a_parse_error)
{
    static const char *const patches[] = {
        "{'taskId': null}", "{'contextId': 'c-1'}",
        "{'kind': null}",   "{'role': 'ROLE_USER'}",
        "{'parts': null}",  "{'parts': [{'kind': 'data', 'data': {}}]}",
        "{'metadata': 1}",  "{'referenceTaskIds': ['call_1']}",
    };
    bench_agent(bench, "{'kind': 'echo'}");
    for (size_t i = 0; i < COUNT_OF(patches); i++) {
        bench_send(bench, patches[i]);
        assert_int_equal(bench->status, 400);
        assert_reply(bench, "error.code", "-32700");
        assert_reply(bench, "id", "null");
        assert_non_null(bench_entry(bench)->refusal);
    }
    json_t *params = bench_message("{}");
    json_object_del(params, "configuration");
    bench_start_rpc(bench, "message/send", params);
    bench_finish(bench);
    assert_contains(buf_text(&bench->body), "acceptedOutputModes");
    bench_rpc(bench, "tasks/get", "{'id': '" TASK_ID "'}");
    assert_reply(bench, "error.code", "-32700");
    bench_start(bench, mock_agent_url(bench->agent),
                span_of("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tasks/get\"}"));
    bench_finish(bench);
    assert_reply(bench, "error.message", "'id must be a UUID'");
}

BENCH_TEST(a_finished_task_can_only_be_read)
{
    bench_agent(bench, "{'kind': 'echo'}");
    bench_rpc(bench, "tasks/get", BY_TASK_ID);
    assert_reply(bench, "error.code", "-32001");
    bench_send(bench, "{}");
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 500);
    bench_rpc(bench, "tasks/cancel", BY_TASK_ID);
    assert_reply(bench, "error.code", "-32001");
    bench_rpc(bench, "tasks/get", "{'task_id': '" TASK_ID "'}");
    assert_reply(bench, "result.status.state", "'completed'");
}

BENCH_TEST(a_0_3_agent_names_its_own_tasks_alike_on_every_run)
{
    bench_agent(bench, "{'kind': 'echo', 'dialect': '0.3'}");
    bench_send(bench, "{}");
    assert_reply(bench, "error.code", "-32001");
    bench_send(bench, NEW_TASK);
    assert_non_null(jsonx_text(bench->json, "result.contextId"));
    char *by_id = buf_format("{'id': '%s'}", jsonx_text(bench->json, "result.id"));

    bench_agent(bench, "{'kind': 'echo', 'dialect': '0.3'}");
    bench_send(bench, NEW_TASK);
    bench_rpc(bench, "tasks/cancel", by_id);
    assert_reply(bench, "error.code", "-32002");
    bench_rpc(bench, "tasks/get", BY_TASK_ID);
    assert_reply(bench, "error.code", "-32602");
    bench_rpc(bench, "Send\nMessage", "{}");
    assert_reply(bench, "error.code", "-32601");
    assert_contains(bench_entry(bench)->summary, "Send?Message, refused");
    free(by_id);
}

BENCH_TEST(a_script_answers_messages_and_polls_in_turn_and_repeats_its_last)
{
    bench_agent(bench, "{'kind': 'script', 'replies': [{'state': 'working', 'message': 'Soon'},"
                       " {'text': 'Done', 'history': 'Bye', 'metadata': {'a': 1}}]}");
    bench_send(bench, "{}");
    assert_reply(bench, "result.status.state", "'working'");
    assert_reply(bench, "result.status.message.parts.0.text", "'Soon'");
    for (int i = 0; i < 2; i++) {
        bench_rpc(bench, "tasks/get", BY_TASK_ID);
        assert_int_equal(bench_entry(bench)->kind, JOURNAL_POLL);
        assert_reply(bench, "result.artifacts.0.parts.0.text", "'Done'");
        assert_reply(bench, "result.history.1.parts.0.text", "'Bye'");
        assert_reply(bench, "result.metadata", "{'a': 1}");
        assert_null(jsonx_get(bench->json, "result.history.2"));
        assert_null(jsonx_get(bench->json, "result.status.message"));
    }
    bench_rpc(bench, "tasks/cancel", BY_TASK_ID);
    assert_int_equal(bench_entry(bench)->kind, JOURNAL_CANCEL);
    assert_reply(bench, "error.code", "-32001");
}

BENCH_TEST(a_scripted_task_stays_canceled_and_uses_up_no_reply)
{
    bench_agent(bench, "{'kind': 'script', 'replies': [{'state': 'working'}, 'First', 'Second']}");
    bench_send(bench, "{}");
    bench_rpc(bench, "tasks/cancel", BY_TASK_ID);
    assert_reply(bench, "result.status.state", "'canceled'");
    bench_rpc(bench, "tasks/get", BY_TASK_ID);
    assert_reply(bench, "result.status.state", "'canceled'");
    bench_send(bench, "{'taskId': '" CONTEXT_ID "'}");
    assert_reply(bench, "result.artifacts.0.parts.0.text", "'First'");
}

BENCH_TEST(a_script_can_bend_or_replace_the_reply)
{
    bench_agent(bench,
                "{'kind': 'script', 'replies': ["
                " {'state': 'working', 'task': {'id': 'far-7', 'status': {'timestamp': null}}},"
                " {'error': {'code': -32009, 'message': 'Who?'}, 'status': 401},"
                " {'body': '<p>', 'headers': {'content-type': 'text/html', 'Retry-After': 3}},"
                " {'then': 'reset'}, {'as': 'message', 'text': 'Hello'}]}");
    bench_send(bench, "{}");
    assert_reply(bench, "result.status", "{'state': 'working'}");
    bench_rpc(bench, "tasks/get", "{'taskId': 'far-7'}");
    assert_int_equal(bench->status, 401);
    assert_reply(bench, "error", "{'code': -32009, 'message': 'Who?'}");
    bench_send(bench, "{}");
    assert_span(buf_span(&bench->body), "<p>");
    assert_true(headers_have_media_type(&bench->headers, "text/html"));
    assert_string_equal(headers_get(&bench->headers, "Retry-After"), "3");
    bench_send(bench, "{}");
    assert_int_equal(bench->outcome, HTTP_BROKEN);
    bench_send(bench, "{}");
    assert_reply(bench, "result.kind", "'message'");
    assert_reply(bench, "result.parts.0.text", "'Hello'");
}

BENCH_TEST(a_waiting_message_is_in_the_journal_before_its_reply)
{
    bench_agent(bench, "{'kind': 'script', 'replies': [{'text': 'Late', 'wait_for': 'x'}]}");
    bench_start_rpc(bench, "message/send", bench_message("{}"));
    assert_json(jsonx_get(bench_entry(bench)->message, "text"), "'hi'");
    assert_int_equal(bench_entry(bench)->status, 0);
    bench->wait_for_is_open = true;
    wait_for_look_again(bench->wait_for);
    bench_finish(bench);
    assert_reply(bench, "result.artifacts.0.parts.0.text", "'Late'");
}

BENCH_TEST(a_peer_that_leaves_stops_waiting_at_the_gate)
{
    struct buf waiting = {0};
    bench_agent(bench, "{'kind': 'script', 'replies': [{'wait_for': 'x'}]}");
    bench_start_rpc(bench, "message/send", bench_message("{}"));
    bench_hang_up(bench);
    assert_true(bench_entry(bench)->abandoned);
    assert_false(wait_for_describe_waiters(bench->wait_for, &waiting));
}

static void post_zeros(struct bench *bench, size_t size)
{
    char *body = mem_alloc(size);
    bench_start(bench, mock_agent_url(bench->agent), (struct span){body, size});
    free(body);
    bench_finish(bench);
}

BENCH_TEST(a_request_has_a_most_bytes)
{
    bench_agent(bench, "{'kind': 'echo'}");
    post_zeros(bench, MOCK_MAX_REQUEST_BYTES);
    assert_int_equal(bench->status, 400);
    post_zeros(bench, MOCK_MAX_REQUEST_BYTES + 1);
    assert_int_equal(bench->status, 413);
}

/* Journals a reply of `size` bytes without the cost of sending them. */
static void charge(struct journal *journal, size_t size)
{
    const struct http_request request = {.method = "GET", .target = "", .path = ""};
    struct journal_entry *entry = journal_begin(journal, "test", &request);
    entry->reply.size = size - sizeof *entry;
    journal_end(journal, entry);
}

BENCH_TEST(a_full_journal_stops_its_mocks)
{
    bench_agent(bench, "{'kind': 'echo'}");
    charge(bench->journal, JOURNAL_MAX_BYTES - 1);
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 200);
    assert_true(journal_is_full(bench->journal));
    bench_send(bench, "{}");
    assert_int_equal(bench->status, 507);
    assert_int_equal(journal_count(bench->journal), 2);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
