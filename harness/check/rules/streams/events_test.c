/* Streams that the reference agent never sends: those that are odd but right, and a few others. */
#include <string.h>

#include "harness/check/session.h"
#include "src/base/testkit.h"
#include "src/base/utf8.h"
#include "src/net/http_server.h"

#define IDS "'taskId':'t','contextId':'c'"
#define TASK(state) "{'task':{'id':'t','contextId':'c','status':{'state':'TASK_STATE_" state "'}}}"
#define STATUS(state) "{'statusUpdate':{" IDS ",'status':{'state':'TASK_STATE_" state "'}}}"
#define CHUNK(flags)                                                                               \
    "{'artifactUpdate':{" IDS ",'artifact':{'artifactId':'a','parts':[{'text':'x'}]}" flags "}}"
#define MESSAGE "{'message':{'messageId':'m','role':'ROLE_AGENT','parts':[{'text':'x'}]}}"
#define EVENT(data) "data: " data "\n\n"
#define START EVENT(TASK("WORKING"))
#define END EVENT(STATUS("COMPLETED"))

/* A 1.0 agent on HTTP+JSON that has one stream, knows no task, and takes :subscribe only by GET. */
struct site {
    struct http_server *server;
    struct buf stream;
};

static void respond(struct http_exchange *exchange, int status, json_t *body)
{
    http_respond_json(exchange, status, body);
    json_decref(body);
}

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    struct site *site = arg;
    struct span path = span_of(request->path);
    if (span_contains(path, "well-known"))
        respond(exchange, 200,
                json_pack("{s{sb} s[{so ss ss}]}", "capabilities", "streaming", true,
                          "supportedInterfaces", "url",
                          jsonx_format("http://127.0.0.1:%d", http_server_port(site->server)),
                          "protocolBinding", "HTTP+JSON", "protocolVersion", "1.0"));
    else if (span_ends_with(path, ":stream"))
        http_respond(exchange, 200, "text/event-stream; charset=utf-8", buf_span(&site->stream));
    else if (span_ends_with(path, ":subscribe") && strcmp(request->method, "GET") != 0)
        http_respond(exchange, 405, "text/plain", span_of("Method Not Allowed"));
    else
        respond(
            exchange, 404,
            testkit_json("{'error': {'code': 404, 'details': [{'reason': 'TASK_NOT_FOUND'}]}}"));
}

/* `stream` has ' for ". `findings` has a space after each id. */
static void expect(const char *stream, const char *findings)
{
    static const char *const only[] = {
        "stream.opens",      "stream.closes",      "event.framing",       "event.envelope",
        "event.one-payload", "event.updates-only", "event.message-alone", "event.last",
        "event.order",       "chunk.append",       "chunk.last",          "subscribe.unknown-task"};
    struct loop *loop = loop_new();
    struct site site = {0};
    for (const char *at = stream; *at; at++)
        buf_add_char(&site.stream, (char)(*at == '\'' ? '"' : *at));
    struct error error;
    const struct http_server_options serving = {
        .max_body_bytes = 4096, .handler = serve, .arg = &site};
    site.server = http_server_new(loop, &serving, &error);
    assert_non_null(site.server);
    char *url = buf_format("http://127.0.0.1:%d", http_server_port(site.server));
    const struct session_options options = {.url = url, .only = only, .only_count = COUNT_OF(only)};
    struct report report = {0};
    assert_null(session_run(loop, &options, &report).trouble);

    struct buf found = {0};
    for (size_t i = 0; i < report.count; i++) {
        if (report.results[i]->failure)
            buf_printf(&found, "%s ", report.results[i]->id);
    }
    assert_string_equal(buf_text(&found), findings);
    assert_true(report_count(&report, RESULT_PASSED) > 2);
    buf_release(&found);
    report_release(&report);
    free(url);
    buf_release(&site.stream);
    http_server_free(site.server);
    loop_free(loop);
}

TEST(all_that_sse_allows_is_accepted)
{
    expect(UTF8_BOM START END, "");
    expect("data:" TASK("WORKING") "\r\n\r\ndata:" STATUS("COMPLETED") "\r\r", "");
    expect(": hello\n\n" START "id: 1\nretry: 5\nnews: none\nevent: a\nevent: b\n" END ": bye", "");
    expect(
        "data: {\ndata: 'task': {'id': 't', 'status':\ndata: {'state': 'TASK_STATE_FAILED'}}}\n\n",
        "");
}

TEST(keep_alives_are_passed_over)
{
    expect("event: ping\n\n" START "data:\n\nevent: ping\ndata: 12:00\n\n" END, "");
}

TEST(each_sequence_that_a2a_allows_is_accepted)
{
    expect(EVENT(MESSAGE), "");
    expect(EVENT(TASK("COMPLETED")), "");
    expect(START END EVENT(TASK("COMPLETED")), "");
    expect(START EVENT(STATUS("INPUT_REQUIRED")), "");
    expect(START "event: error\ndata: out of memory\n\n", "");
    expect(START EVENT(CHUNK(",'lastChunk':true")) EVENT(CHUNK("")) EVENT(CHUNK(",'append':true"))
               END,
           "");
}

TEST(one_flaw_gives_one_finding)
{
    expect(START "data: " STATUS("COMPLETED") "\n", "event.framing ");
    expect(START EVENT("'\xC3'") END, "event.framing ");
    expect(START END EVENT("[DONE]"), "event.envelope ");
    expect(START EVENT("{'jsonrpc':'2.0','result':" STATUS("COMPLETED") "}"), "event.envelope ");
    expect(START EVENT("{'task':{},'message':{}}") END, "event.one-payload ");
    expect(START EVENT(MESSAGE) END, "event.updates-only ");
    expect(START END EVENT(STATUS("WORKING")), "event.order ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_sse_allows_is_accepted),
        cmocka_unit_test(keep_alives_are_passed_over),
        cmocka_unit_test(each_sequence_that_a2a_allows_is_accepted),
        cmocka_unit_test(one_flaw_gives_one_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
