#include "mocks/services/mcp/reply.h"

#include "mocks/mock_testkit.h"
#include "mocks/services/mcp/spec.h"

#define ACCEPT "application/json, text/event-stream"
#define INITIALIZE(version)                                                                        \
    "{'jsonrpc': '2.0', 'id': 1, 'method': 'initialize', 'params': {'protocolVersion': '" version  \
    "', 'capabilities': {}, 'clientInfo': {'name': 'me', 'version': '1'}}}"
#define INITIALIZED "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}"
#define READ(uri)                                                                                  \
    "{'jsonrpc': '2.0', 'id': 2, 'method': 'resources/read', 'params': {'uri': '" uri "'}}"

#define CALL(params) "{'jsonrpc': '2.0', 'id': 3, 'method': 'tools/call', 'params': " params "}"
#define CALL_A CALL("{'name': 'a'}")
#define META                                                                                       \
    "'_meta': {'io.modelcontextprotocol/protocolVersion': '2026-07-28', "                          \
    "'io.modelcontextprotocol/clientCapabilities': {}}"
#define TOOL_A(results) "{'kind': 'mcp', 'tools': {'a': {}}, 'results': {'a': " results "}}"

static struct mock_service *service;

static int teardown(void **state)
{
    mock_service_free(service);
    service = NULL;
    return bench_teardown(state);
}

static void set_headers(struct bench *bench, const char *accept, const char *type)
{
    headers_release(&bench->request_headers);
    headers_add(&bench->request_headers, "Accept", accept);
    headers_add(&bench->request_headers, "Content-Type", type);
}

/* Replaces the service, which is a catalog unless the spec has a kind. */
static void serve(struct bench *bench, const char *spec)
{
    json_t *json = testkit_json(spec);
    if (!json_object_get(json, "kind"))
        json_object_set_new(json, "kind", json_string("catalog"));
    const struct mock_service_options options = {"hub", json, .journal = bench->journal,
                                                 .wait_for = bench->wait_for};
    struct error error;
    mock_service_free(service);
    service = mock_service_new(bench->loop, &options, &error);
    assert_non_null(service);
    json_decref(json);
    set_headers(bench, ACCEPT, "application/json");
}

static void start(struct bench *bench, const char *message)
{
    json_t *json = testkit_json(message);
    char *body = jsonx_dump(json);
    bench_start(bench, mock_service_url(service), span_of(body));
    free(body);
    json_decref(json);
}

static int post(struct bench *bench, const char *message)
{
    start(bench, message);
    bench_finish(bench);
    return bench->status;
}

static void initialize(struct bench *bench)
{
    assert_int_equal(post(bench, INITIALIZE("2025-06-18")), 200);
    const char *session = headers_get(&bench->headers, "Mcp-Session-Id");
    assert_non_null(session);
    headers_add(&bench->request_headers, "Mcp-Session-Id", session);
}

static void serve_and_connect(struct bench *bench, const char *spec)
{
    serve(bench, spec);
    initialize(bench);
    assert_int_equal(post(bench, INITIALIZED), 202);
}

static void assert_index(struct bench *bench, const char *read, const char *path, const char *want)
{
    struct error error;
    post(bench, read);
    json_t *index = jsonx_parse(span_of(jsonx_text(bench->json, "result.contents.0.text")), &error);
    assert_json(jsonx_get(index, path), want);
    json_decref(index);
}

#define MCP_TEST(name) BENCH_TEST_WITH(name, bench_setup, teardown)

MCP_TEST(skills_get_defaults_and_their_bodies_are_served_apart)
{
    serve_and_connect(
        bench, "{'skills': [{'name': 'a', 'body': 'B', 'capability': null}], 'filler_skills': 2}");
    assert_index(
        bench, READ("skill://index.json"), "skills.0",
        "{'type': 'skill-md', 'description': '', 'url': 'skill://a/SKILL.md', 'name': 'a'}");
    assert_index(bench, READ("skill://index.json"), "skills.2.name", "'filler-00002'");
    assert_json(jsonx_get(bench_entry(bench)->message, "operation"), "'skills'");
    post(bench, READ("skill://a/SKILL.md"));
    assert_reply(bench, "result.contents", "[{'uri': 'skill://a/SKILL.md', 'text': 'B'}]");
    post(bench, READ("automation://index.json"));
    assert_reply(bench, "error.code", "-32002");
}

MCP_TEST(automations_past_25_are_counted_as_omitted)
{
    struct buf spec = {0};
    buf_add_text(&spec, "{'omitted': 3, 'fetched_at': 5, 'automations': [{'id': 'a'}");
    for (int i = 1; i < 26; i++)
        buf_add_text(&spec, ", {'id': 'b'}");
    buf_add_text(&spec, "]}");
    serve_and_connect(bench, buf_text(&spec));
    assert_index(bench, READ("automation://index.json"), "total", "29");
    assert_index(bench, READ("automation://index.json"), "omitted", "4");
    assert_index(bench, READ("automation://index.json"), "fetchedAt", "5");
    assert_index(bench, READ("automation://index.json"), "automations.0.name", "'a'");
    buf_release(&spec);
}

MCP_TEST(a_resource_changes_in_turn)
{
    serve_and_connect(bench, "{'resources': {'x://': [{'n': 1}, {'n': 2}]}}");
    assert_index(bench, READ("x://"), "n", "1");
    assert_index(bench, READ("x://"), "n", "2");
    assert_index(bench, READ("x://"), "n", "2");
}

MCP_TEST(a_session_is_opened_confirmed_and_ended)
{
    serve(bench, "{'resources': {'x://': 'X'}}");
    assert_int_equal(post(bench, READ("x://")), 400);
    initialize(bench);
    post(bench, READ("x://"));
    assert_reply(bench, "error.code", "-32600");
    assert_int_equal(post(bench, INITIALIZED), 202);
    post(bench, READ("x://"));
    assert_reply(bench, "result.contents.0.text", "'X'");
    bench->method = "DELETE";
    assert_int_equal(post(bench, "{}"), 200);
    bench->method = NULL;
    assert_int_equal(post(bench, READ("x://")), 404);
}

MCP_TEST(the_version_is_agreed_and_then_held_to)
{
    serve(bench, "{}");
    post(bench, INITIALIZE("2025-03-26"));
    assert_reply(bench, "result.protocolVersion", "'2025-03-26'");
    post(bench, INITIALIZE("1999-01-01"));
    assert_reply(bench, "result.protocolVersion", "'2025-06-18'");
    serve(bench, "{'protocol': '2025-03-26', 'session': false}");
    post(bench, INITIALIZE("2025-06-18"));
    assert_reply(bench, "result.protocolVersion", "'2025-03-26'");
    assert_null(headers_get(&bench->headers, "Mcp-Session-Id"));
    headers_add(&bench->request_headers, "MCP-Protocol-Version", "2025-06-18");
    assert_int_equal(post(bench, INITIALIZED), 400);
}

MCP_TEST(a_malformed_request_is_refused)
{
    serve_and_connect(bench, "{}");
    assert_int_equal(post(bench, "{'id': 1, 'method': 'ping'}"), 400);
    assert_int_equal(post(bench, "{'jsonrpc': '2.0', 'id': null, 'method': 'ping'}"), 400);
    assert_int_equal(post(bench, "{'jsonrpc': '2.0', 'id': 1, 'method': 'ping', 'params': []}"),
                     400);
    assert_int_equal(post(bench, "{'jsonrpc': '2.0', 'id': 1}"), 400);
    assert_int_equal(post(bench, "{'jsonrpc': '2.0', 'id': 1, 'result': {}}"), 202);
    assert_null(bench_entry(bench)->refusal);
    assert_int_equal(post(bench, "{'jsonrpc': '2.0', 'method': 'resources/read'}"), 202);
    assert_string_equal(bench_entry(bench)->refusal, "a request needs an id");
    post(bench, "{'jsonrpc': '2.0', 'id': 1, 'method': 'notifications/initialized'}");
    assert_reply(bench, "error.code", "-32601");
    post(bench, "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/list', 'params': {'cursor': 1}}");
    assert_reply(bench, "error.code", "-32602");
    post(bench, "{'jsonrpc': '2.0', 'id': 1, 'method': 'initialize', 'params': {}}");
    assert_reply(bench, "error.code", "-32602");
    post(bench, "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/sharpen'}");
    assert_reply(bench, "error.code", "-32601");
    set_headers(bench, "application/json", "application/json");
    assert_int_equal(post(bench, INITIALIZE("2025-06-18")), 406);
    set_headers(bench, ACCEPT, "text/plain");
    assert_int_equal(post(bench, INITIALIZE("2025-06-18")), 415);
    assert_non_null(bench_entry(bench)->refusal);
    bench->method = "PUT";
    assert_int_equal(post(bench, "{}"), 405);
}

MCP_TEST(a_token_can_be_demanded)
{
    serve(bench, "{'demands_token': 'sesame'}");
    assert_int_equal(post(bench, INITIALIZE("2025-06-18")), 401);
    headers_add(&bench->request_headers, "Authorization", "Bearer sesame");
    initialize(bench);
}

MCP_TEST(an_open_stream_has_the_reply_last_and_waits_for_the_client)
{
    serve(bench,
          "{'reply': 'sse-open', 'line_ends': 'cr', 'session': false, 'resources': {'x://': 'X'}}");
    start(bench, READ("x://"));
    while (!span_ends_with(buf_span(&bench->body), "]\rdata:   }\rdata: }\r\r"))
        bench_wait(bench);
    assert_true(span_contains(buf_span(&bench->body), "\"id\": 2,\rdata:   \"method\": \"ping\""));
    bench_hang_up(bench);
    assert_true(bench_entry(bench)->abandoned);
}

MCP_TEST(faults_come_in_turn)
{
    serve_and_connect(
        bench, "{'resources': {'x://': 'X'}, 'faults': {'read': [503, 'error', 'wrong-shape', "
               "'wrong-id', 'oversize', 'redirect', 'lost-session', 'ok']}}");
    assert_int_equal(post(bench, READ("x://")), 503);
    post(bench, READ("x://"));
    assert_reply(bench, "error.code", "-32603");
    post(bench, READ("x://"));
    assert_reply(bench, "result.0.contents.0.text", "'X'");
    post(bench, READ("x://"));
    assert_reply(bench, "id", "'another'");
    post(bench, READ("x://"));
    assert_true(bench_entry(bench)->reply.size > MCP_OVERSIZE_BYTES);
    assert_int_equal(post(bench, READ("x://")), 307);
    assert_string_equal(headers_get(&bench->headers, "Location"), "/moved");
    assert_int_equal(post(bench, READ("x://")), 404);
    assert_int_equal(post(bench, READ("x://")), 404);
}

static int post_alone(struct bench *bench, const char *method, const char *version,
                      const char *name)
{
    set_headers(bench, ACCEPT, "application/json");
    headers_add(&bench->request_headers, "MCP-Protocol-Version", version);
    headers_add(&bench->request_headers, "Mcp-Method", method);
    headers_add(&bench->request_headers, "Mcp-Name", name);
    char *message = buf_format("{'jsonrpc': '2.0', 'id': 1, 'method': '%s', 'params': {'uri': "
                               "'a://é', '_meta': {'io.modelcontextprotocol/protocolVersion': "
                               "'%s', 'io.modelcontextprotocol/clientCapabilities': {}}}}",
                               method, version);
    int status = post(bench, message);
    free(message);
    return status;
}

MCP_TEST(in_revision_2026_07_28_each_request_stands_alone)
{
    const char *name = "=?base64?YTovL8Op?=";
    serve(bench, "{'protocol': '2026-07-28', 'resources': {'a://é': 'text'}}");
    assert_int_equal(post(bench, INITIALIZE("2025-06-18")), 400);
    assert_int_equal(post_alone(bench, "resources/read", "2026-07-28", name), 200);
    assert_reply(bench, "result.contents.0.text", "'text'");
    assert_reply(bench, "result.resultType", "'complete'");
    assert_null(headers_get(&bench->headers, "Mcp-Session-Id"));
    assert_int_equal(post_alone(bench, "resources/read", "2026-07-28", "a://é"), 400);
    assert_reply(bench, "error.code", "-32020");
    assert_int_equal(post_alone(bench, "resources/read", "2027-01-01", name), 400);
    assert_reply(bench, "error.data.supported", "['2026-07-28']");
    assert_int_equal(post_alone(bench, "server/discover", "2026-07-28", name), 200);
    assert_reply(bench, "result.supportedVersions", "['2026-07-28']");
    assert_int_equal(post_alone(bench, "ping", "2026-07-28", name), 404);
}

MCP_TEST(a_page_elsewhere_is_refused_and_wildcards_are_accepted)
{
    static const struct {
        const char *accept, *origin;
        int status;
    } cases[] = {
        {"*/*", "http://localhost:3000", 200},
        {"Application/*;q=0.5 , text/*", "http://[::1]", 200},
        {"application/*", "http://127.0.0.1", 406},
        {"*/*", "http://localhost.example", 403},
        {"*/*", "null", 403},
    };
    serve(bench, "{'kind': 'mcp'}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_headers(bench, cases[i].accept, "application/json");
        headers_add(&bench->request_headers, "Origin", cases[i].origin);
        assert_int_equal(post(bench, INITIALIZE("2025-06-18")), cases[i].status);
    }
}

MCP_TEST(tools_are_listed_as_mcp_spells_them)
{
    serve_and_connect(bench, "{'kind': 'mcp', 'tools': {'a': {}, 'b': {'description': 'B', "
                             "'input_schema': {'type': 'object'}, 'output_schema': {'n': 1}}}}");
    post(bench, "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/list'}");
    assert_reply(bench, "result",
                 "{'tools': [{'name': 'a', 'inputSchema': {'type': 'object', 'properties': {}}}, "
                 "{'name': 'b', 'description': 'B', 'inputSchema': {'type': 'object'}, "
                 "'outputSchema': {'n': 1}}]}");
}

MCP_TEST(results_come_in_turn_and_the_last_repeats)
{
    serve_and_connect(bench,
                      TOOL_A("['é', {'json': {'n': 1}}, {'content': [{'type': 'image'}]}, "
                             "{'rpc_error': {'code': 7, 'message': 'No'}}, {'error': 'Down'}]"));
    post(bench, CALL("{'name': 'a', 'arguments': {'city': 'Rome'}}"));
    assert_reply(bench, "result", "{'content': [{'type': 'text', 'text': 'é'}], 'isError': false}");
    assert_json(jsonx_get(bench_entry(bench)->message, "tool"), "'a'");
    assert_json(jsonx_get(bench_entry(bench)->message, "arguments"), "{'city': 'Rome'}");
    post(bench, CALL_A);
    assert_reply(bench, "result.structuredContent", "{'n': 1}");
    assert_string_equal(jsonx_text(bench->json, "result.content.0.text"), "{\"n\":1}");
    post(bench, CALL_A);
    assert_reply(bench, "result.content", "[{'type': 'image'}]");
    post(bench, CALL_A);
    assert_reply(bench, "error", "{'code': 7, 'message': 'No'}");
    for (int i = 0; i < 2; i++) {
        post(bench, CALL_A);
        assert_reply(bench, "result",
                     "{'content': [{'type': 'text', 'text': 'Down'}], 'isError': true}");
        assert_null(bench_entry(bench)->refusal);
    }
}

static void assert_tool_refuses(struct bench *bench, const char *call, const char *reason)
{
    assert_int_equal(post(bench, call), 200);
    assert_reply(bench, "result.isError", "true");
    assert_contains(jsonx_text(bench->json, "result.content.0.text"), reason);
    assert_contains(bench_entry(bench)->refusal, reason);
}

MCP_TEST(a_bad_call_is_refused_and_uses_up_no_result)
{
    serve_and_connect(bench, "{'kind': 'mcp', 'results': {'a': ['one', 'two']}, 'tools': {'b': {}, "
                             "'a': {'input_schema': {'type': 'object', 'required': ['n']}}}}");
    assert_tool_refuses(bench, CALL_A, "bad arguments for a: $.n is missing");
    assert_tool_refuses(bench, CALL("{'name': 'c'}"), "no tool named \"c\"");
    assert_tool_refuses(bench, CALL("{'name': 'b'}"), "\"results\" has nothing for it");
    post(bench, CALL("{'name': 'a', 'arguments': '{}'}"));
    assert_reply(bench, "error.code", "-32602");
    post(bench, CALL("{}"));
    assert_reply(bench, "error.code", "-32602");
    post(bench, CALL("{'name': 'a', 'arguments': {'n': 1}}"));
    assert_reply(bench, "result.content.0.text", "'one'");
}

MCP_TEST(a_result_waits_for_its_condition)
{
    serve_and_connect(bench, TOOL_A("{'text': 'Late', 'wait_for': 'go'}"));
    start(bench, CALL_A);
    while (journal_count(bench->journal) < 3)
        bench_wait(bench);
    assert_int_equal(bench_entry(bench)->status, 0);
    bench->wait_for_is_open = true;
    wait_for_look_again(bench->wait_for);
    bench_finish(bench);
    assert_reply(bench, "result.content.0.text", "'Late'");
}

MCP_TEST(a_session_outlasts_its_script)
{
    serve_and_connect(bench, TOOL_A("['one', 'two']"));
    post(bench, CALL_A);
    json_t *spec = testkit_json(TOOL_A("['three', 'four']"));
    mock_service_renew(service, spec, bench->journal, NULL);
    json_decref(spec);
    post(bench, CALL_A);
    assert_reply(bench, "result.content.0.text", "'three'");
}

/* `mirror` may be NULL. */
static int call_alone(struct bench *bench, const char *call, const char *name, const char *mirror)
{
    set_headers(bench, ACCEPT, "application/json");
    headers_add(&bench->request_headers, "MCP-Protocol-Version", "2026-07-28");
    headers_add(&bench->request_headers, "Mcp-Method", "tools/call");
    headers_add(&bench->request_headers, "Mcp-Name", name);
    if (mirror)
        headers_add(&bench->request_headers, "Mcp-Param-N", mirror);
    return post(bench, call);
}

MCP_TEST(the_kind_mcp_speaks_every_revision_at_once)
{
    const char *with = CALL("{'name': 'a', 'arguments': {'o': {'n': 1}}, " META "}");
    const char *without = CALL("{'name': 'a', " META "}");
    serve(bench, "{'kind': 'mcp', 'results': {'a': 'A'}, 'tools': {'a': {'input_schema': "
                 "{'properties': {'o': {'properties': {'n': {'x-mcp-header': 'N'}}}}}}}}");
    post(bench, INITIALIZE("2024-11-05"));
    assert_reply(bench, "result.protocolVersion", "'2024-11-05'");
    post(bench, INITIALIZE("2099-01-01"));
    assert_reply(bench, "result.protocolVersion", "'2025-11-25'");
    assert_int_equal(call_alone(bench, with, "a", "1"), 200);
    assert_reply(bench, "result.resultType", "'complete'");
    assert_int_equal(call_alone(bench, without, "a", NULL), 200);
    assert_int_equal(call_alone(bench, with, "b", "1"), 400);
    assert_int_equal(call_alone(bench, with, "a", "2"), 400);
    assert_int_equal(call_alone(bench, with, "a", NULL), 400);
    assert_int_equal(call_alone(bench, without, "a", "1"), 400);
    assert_reply(bench, "error.code", "-32020");
    assert_int_equal(call_alone(bench, "{'jsonrpc': '2.0', 'id': 1, 'result': {}}", "a", NULL),
                     400);
}

TEST(a_mistake_in_a_file_of_tools_is_named)
{
    static const char *const cases[][2] = {
        {"{tools: {forecast: {}}, results: {forcast: a}}", "did you mean \"forecast\"?"},
        {"results: {a: b}", "unknown tool \"a\"; add it to \"tools\""},
        {"tools: {a: {input_schema: {}}}", "needs \"type: object\""},
        {"tools: {a: {input_schema: {type: object, requird: [a]}}}", "did you mean \"required\"?"},
        {"{tools: {a: {}}, results: {a: []}}", "this list is empty"},
        {"{tools: {a: {}}, results: {a: {error: a, text: b}}}", "cannot be used with \"error\""},
        {"{tools: {a: {}}, results: {a: {wait_for: b}}}", "only inside a scenario"},
        {"{tools: {a: {}}, results: {a: [b, wait_for: c]}}", "only inside a scenario"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        struct yamlx *file = yamlx_parse(span_of(cases[i][0]), &error);
        assert_false(shape_check(&mcp_file_shape, file, &error));
        assert_contains(error.message, cases[i][1]);
        yamlx_free(file);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
