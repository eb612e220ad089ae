#include "src/proto/mcp.h"

#include <string.h>

#include "src/base/testkit.h"

#define GREETING "{\"id\":1,\"result\":{\"protocolVersion\":\"2025-03-26\"}}"
#define CONTENTS "\"result\":{\"contents\":[{\"uri\":\"a://b\",\"text\":\"é\"}]}}"
#define SESSION "{'mcp-session-id':'s1'}"
#define STREAM "{'content-type':'Text/Event-Stream; charset=utf-8'}"

static struct error error;

static enum mcp_result feed(struct mcp *mcp, int status, const char *headers, struct span bytes,
                            bool last)
{
    json_t *fields = testkit_json(headers);
    enum mcp_result result =
        mcp_feed(mcp, &(struct mcp_piece){status, fields, bytes, last}, &error);
    json_decref(fields);
    return result;
}

static enum mcp_result reply(struct mcp *mcp, int status, const char *headers, const char *body)
{
    return feed(mcp, status, headers, span_of(body), true);
}

static struct mcp *greeted(const char *headers)
{
    struct mcp *mcp = mcp_new("a://b", NULL);
    assert_int_equal(reply(mcp, 200, headers, GREETING), MCP_NEXT);
    assert_int_equal(reply(mcp, 202, "{}", ""), MCP_NEXT);
    return mcp;
}

static void assert_request(const struct mcp *mcp, const char *part, const char *headers)
{
    struct buf body = {0};
    mcp_write_request(&body, mcp);
    assert_contains(buf_text(&body), part);
    buf_release(&body);
    json_t *sent = mcp_headers(mcp);
    assert_string_equal(jsonx_text(sent, "Accept"), "application/json, text/event-stream");
    assert_string_equal(jsonx_text(sent, "Content-Type"), "application/json");
    json_object_del(sent, "Accept");
    json_object_del(sent, "Content-Type");
    assert_json(sent, headers);
    json_decref(sent);
}

TEST(three_requests_carry_the_agreed_version_and_the_session)
{
    const char *later = "{'X-Key':'k','MCP-Protocol-Version':'2025-03-26','Mcp-Session-Id':'s1'}";
    json_t *configured = testkit_json("{'X-Key':'k','accept':'text/html','mcp-session-id':'x'}");
    struct mcp *mcp = mcp_new("a://b", configured);
    assert_request(mcp,
                   "1,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\"",
                   "{'X-Key':'k'}");
    assert_int_equal(reply(mcp, 200, SESSION, GREETING), MCP_NEXT);
    assert_request(mcp, "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}", later);
    assert_int_equal(reply(mcp, 200, "{}", "anything"), MCP_NEXT);
    assert_request(mcp, "2,\"method\":\"resources/read\",\"params\":{\"uri\":\"a://b\"}", later);
    assert_int_equal(reply(mcp, 200, "{}",
                           "{\"id\":2,\"result\":{\"contents\":[{\"uri\":\"c\",\"text\":\"1\"},"
                           "{\"uri\":\"a://b\",\"blob\":\"2\"},{\"uri\":\"a://b\",\"text\":\"3\"},"
                           "{\"uri\":\"a://b\",\"text\":\"4\"}]}}"),
                     MCP_DONE);
    assert_span(mcp_text(mcp), "3");
    assert_true(mcp_has_session(mcp));
    mcp_free(mcp);
    json_decref(configured);
}

TEST(a_stream_cut_anywhere_is_read_up_to_its_answer)
{
    struct span stream =
        span_of(": hi\r\rdata: not json\n\ndata: {\"id\":2,\"method\":\"ping\"}\n\n"
                "data: {\"id\":7,\"result\":{}}\r\n\r\n"
                "data: {\"id\":2,\ndata: " CONTENTS "\n\n");
    for (size_t cut = 0; cut < stream.size; cut++) {
        struct mcp *mcp = greeted("{}");
        assert_int_equal(feed(mcp, 200, STREAM, span_slice(stream, 0, cut), false), MCP_MORE);
        assert_int_equal(feed(mcp, 200, STREAM, span_from(stream, cut), false), MCP_DONE);
        assert_span(mcp_text(mcp), "é");
        mcp_free(mcp);
    }
}

TEST(a_lost_session_is_started_over_once)
{
    struct mcp *mcp = greeted(SESSION);
    assert_int_equal(reply(mcp, 404, "{}", ""), MCP_NEXT);
    assert_request(mcp, "\"initialize\"", "{}");
    assert_int_equal(reply(mcp, 200, SESSION, GREETING), MCP_NEXT);
    assert_int_equal(reply(mcp, 404, "{}", ""), MCP_FAILED);
    assert_false(mcp_has_session(mcp));
    mcp_free(mcp);
}

TEST(a_bad_reply_fails_with_its_cause_and_none_of_the_servers_words)
{
    static const struct {
        int status;
        const char *headers, *body, *cause;
    } cases[] = {
        {404, "{}", "secret", "HTTP 404"},
        {302, "{}", "{\"id\":2," CONTENTS, "HTTP 302"},
        {200, "{}", "secret", "no JSON-RPC answer"},
        {200, "{}", "{\"id\":1," CONTENTS, "with the id 2"},
        {200, STREAM, "data: {}\n\n", "no JSON-RPC answer"},
        {200, "{}", "{\"id\":2,\"error\":{\"code\":-7,\"message\":\"secret\"}}", "error -7"},
        {200, "{}", "{\"id\":2,\"result\":{\"contents\":[]}}", "`contents`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct mcp *mcp = greeted("{}");
        assert_int_equal(reply(mcp, cases[i].status, cases[i].headers, cases[i].body), MCP_FAILED);
        assert_contains(error.message, cases[i].cause);
        assert_lacks(error.message, "secret");
        mcp_free(mcp);
    }
}

static enum mcp_result greet(const char *session, const char *body)
{
    struct mcp *mcp = mcp_new("a://b", NULL);
    char *headers = buf_format("{'mcp-session-id':'%s'}", session);
    enum mcp_result result = reply(mcp, 200, headers, body);
    free(headers);
    mcp_free(mcp);
    return result;
}

TEST(a_greeting_needs_a_known_version_and_a_session_id_that_fits_a_header)
{
    assert_int_equal(greet("s", "{\"id\":1,\"result\":{\"protocolVersion\":\"2024-11-05\"}}"),
                     MCP_FAILED);
    assert_int_equal(greet("a b", GREETING), MCP_FAILED);
    char session[MCP_MAX_SESSION_BYTES + 2] = "";
    memset(session, 's', sizeof session - 1);
    assert_int_equal(greet(session, GREETING), MCP_FAILED);
    assert_int_equal(greet(session + 1, GREETING), MCP_NEXT);
}

TEST(a_server_with_no_initialize_is_read_in_one_request)
{
    static const struct {
        int status;
        const char *body, *uri, *name;
    } cases[] = {
        {400, "", "a://b", "a://b"},
        {404, "", "a\r\nb", "=?base64?YQ0KYg==?="},
        {200, "{\"id\":1,\"error\":{\"code\":-32601}}",
         "=?base64?literal?=", "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct mcp *mcp = mcp_new(cases[i].uri, NULL);
        assert_int_equal(reply(mcp, cases[i].status, "{}", cases[i].body), MCP_NEXT);
        char *headers = buf_format("{'MCP-Protocol-Version':'2026-07-28','Mcp-Method':"
                                   "'resources/read','Mcp-Name':'%s'}",
                                   cases[i].name);
        assert_request(mcp, "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\"",
                       headers);
        assert_int_equal(
            reply(mcp, 200, SESSION, "{\"id\":2,\"result\":{\"resultType\":\"input_required\"}}"),
            MCP_FAILED);
        assert_contains(error.message, "asks for input");
        assert_contains(error.message, "for initialize");
        assert_false(mcp_has_session(mcp));
        free(headers);
        mcp_free(mcp);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
