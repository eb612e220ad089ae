/* The edges of the data model: what is unusual but right, and what is nearly right. */
#include "harness/check/session.h"
#include "src/base/testkit.h"
#include "src/net/http_server.h"

/* An agent that answers every call with one task. */
struct site {
    const char *version, *binding;
    json_t *task;
    struct http_server *server;
};

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    struct site *site = arg;
    json_t *body;
    if (span_contains(span_of(request->path), "well-known"))
        body = json_pack("{s[] s[{so ss ss}]}", "skills", "supportedInterfaces", "url",
                         jsonx_format("http://127.0.0.1:%d/", http_server_port(site->server)),
                         "protocolBinding", site->binding, "protocolVersion", site->version);
    else if (span_contains(buf_span(&request->body), "\"SendMessage\""))
        body = json_pack("{ss s{sO}}", "jsonrpc", "2.0", "result", "task", site->task);
    else if (span_is(span_of(site->binding), "JSONRPC"))
        body = json_pack("{ss sO}", "jsonrpc", "2.0", "result", site->task);
    else
        body = json_incref(site->task);
    http_respond_json(exchange, 200, body);
    json_decref(body);
}

/* `findings` are the ids of the checks that must give one, each followed by a space. */
static void expect(struct site site, const char *task, const char *findings)
{
    struct loop *loop = loop_new();
    struct error error;
    const struct http_server_options serving = {
        .max_body_bytes = 4096, .handler = serve, .arg = &site};
    site.task = testkit_json(task);
    site.server = http_server_new(loop, &serving, &error);
    assert_non_null(site.server);
    char *url = buf_format("http://127.0.0.1:%d", http_server_port(site.server));
    const char *only = "model";
    struct report report = {0};
    const struct session_options options = {.url = url, .only = &only, .only_count = 1};
    free(session_run(loop, &options, &report).trouble);
    struct buf found = {0};
    for (size_t i = 0; i < report.count; i++) {
        if (report.results[i]->failure)
            buf_printf(&found, "%s ", report.results[i]->id);
    }
    assert_string_equal(buf_text(&found), findings);
    assert_true(report_count(&report, RESULT_PASSED) > 0);
    buf_release(&found);
    report_release(&report);
    free(url);
    json_decref(site.task);
    http_server_free(site.server);
    loop_free(loop);
}

static const struct site rpc_1_0 = {"1.0", "JSONRPC"}, rpc_0_3 = {"0.3", "JSONRPC"},
                         rest_0_3 = {"0.3", "HTTP+JSON"};

#define PROTO(status, more) "{'id':'t','status':{'state':'TASK_STATE_FAILED'" status "}" more "}"
#define TAGGED(status, more)                                                                       \
    "{'kind':'task','id':'t','contextId':'c','status':{'state':'failed'" status "}" more "}"
#define AT(time) ",'timestamp':'" time "'"
#define PART(part) ",'artifacts':[{'artifactId':'a','parts':[" part "]}]"

TEST(a_timestamp_is_utc_only_in_1_0)
{
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00Z"), ""), "");
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00.123456789Z"), ""), "");
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00"), ""), "model.timestamp ");
    expect(rpc_1_0, PROTO(AT("2027-13-01T08:00:00Z"), ""), "model.timestamp ");
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00.Z"), ""), "model.timestamp ");
    expect(rpc_0_3, TAGGED(AT("2027-03-01T08:00:00.123456+05:30"), ""), "");
    expect(rpc_0_3, TAGGED(AT("2027-03-01T08:00:00"), ""), "");
    expect(rpc_0_3, TAGGED(AT("2027-03-01 08:00:00"), ""), "model.timestamp ");
}

TEST(null_is_absent_except_as_data)
{
    expect(rpc_1_0, PROTO(",'message':null", ",'history':null,'unknown':1"), "");
    expect(rpc_1_0, PROTO("", PART("{'data':null},{'text':'','data':null}")), "");
    expect(rpc_1_0, PROTO("", PART("{'text':null}")), "model.part-content ");
}

TEST(base64_may_be_url_safe_unpadded_or_empty)
{
    expect(rpc_1_0, PROTO("", PART("{'raw':'-_8'},{'raw':'+/8='},{'raw':''}")), "");
    expect(rpc_1_0, PROTO("", PART("{'raw':'no, not'}")), "model.base64 ");
}

TEST(metadata_and_data_are_free_in_their_names)
{
    expect(rpc_1_0, PROTO("", ",'metadata':{'task_id':1}" PART("{'data':{'media_type':1}}")), "");
    expect(rpc_1_0, PROTO("", PART("{'text':'a','media_type':'text/plain'}")), "model.camel-case ");
}

TEST(http_json_of_0_3_may_follow_the_proto_or_the_schema)
{
    expect(rest_0_3, PROTO("", PART("{'file':{'fileWithUri':'urn:a'}}")), "");
    expect(rest_0_3, TAGGED("", PART("{'kind':'text','text':'a'}")), "");
    expect(rest_0_3, "{'id':'t','status':{'state':'TASK_STATE_CANCELLED'}}", "");
    expect(rpc_1_0, "{'id':'t','status':{'state':'TASK_STATE_CANCELLED'}}", "model.state ");
}

TEST(a_malformed_message_of_ours_is_not_held_against_the_agent)
{
    expect(rpc_1_0, PROTO("", ",'history':[{'metadata':{'assayMalformed':true}}]"), "");
    expect(rpc_1_0, PROTO("", ",'history':[{}]"),
           "model.message-id model.role model.message-parts ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timestamp_is_utc_only_in_1_0),
        cmocka_unit_test(null_is_absent_except_as_data),
        cmocka_unit_test(base64_may_be_url_safe_unpadded_or_empty),
        cmocka_unit_test(metadata_and_data_are_free_in_their_names),
        cmocka_unit_test(http_json_of_0_3_may_follow_the_proto_or_the_schema),
        cmocka_unit_test(a_malformed_message_of_ours_is_not_held_against_the_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
