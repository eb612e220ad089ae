/* Who is blamed for a finding. ci/peers/agent_checks.py does the same with the SDKs themselves. */
#include "harness/check/session.h"
#include "harness/report/digest.h"
#include "src/base/testkit.h"
#include "src/net/http_server.h"

#define NOT_FOUND "'error':{'code':-32001,'message':'Task not found'}"
#define AS_PYTHON "{" NOT_FOUND ",'id':'x','jsonrpc':'2.0'}"
#define AS_ANOTHER "{'jsonrpc':'2.0','id':'x'," NOT_FOUND "}"
#define WITHOUT_ID "{'error':{'code':-32700,'message':'No'},'jsonrpc':'2.0'}"
#define WITH_WRONG_ID "{'error':{'code':-32700,'message':'No'},'id':0,'jsonrpc':'2.0'}"

/* A 0.3 agent that knows no task. */
struct site {
    const char *to_a_get, *to_the_rest; /* with ' for "; NULL for HTTP 500 */
    struct http_server *server;
};

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    const struct site *site = arg;
    const char *answer = span_contains(buf_span(&request->body), "\"tasks/get\"")
                             ? site->to_a_get
                             : site->to_the_rest;
    json_t *body = answer ? testkit_json(answer) : NULL;
    if (span_contains(span_of(request->path), "well-known")) {
        json_decref(body);
        body = json_pack("{s[] so}", "skills", "url",
                         jsonx_format("http://127.0.0.1:%d/", http_server_port(site->server)));
    }
    if (body)
        http_respond_json(exchange, 200, body);
    else
        http_respond(exchange, 500, "text/plain", span_of("Oops"));
    json_decref(body);
}

/* Each check must fail. Returns the digest of the culprits, as a stored report gives it. */
static char *blame(struct site site, const char *check, const char *other_check)
{
    struct error error;
    struct loop *loop = loop_new();
    const struct http_server_options serving = {
        .max_body_bytes = 4096, .handler = serve, .arg = &site};
    site.server = http_server_new(loop, &serving, &error);
    char *url = buf_format("http://127.0.0.1:%d", http_server_port(site.server));
    const char *const only[] = {check, other_check};
    const struct session_options options = {url, .only = only, .only_count = other_check ? 2 : 1};
    struct report report = {0}, stored = {0};
    free(session_run(loop, &options, &report).idleness);
    assert_int_equal(report_count(&report, RESULT_FAILED), options.only_count);

    struct buf text = {0};
    report_add_json(&text, &report);
    assert_true(report_read_json(&stored, buf_span(&text), &error));
    buf_truncate(&text, 0);
    digest_add_culprits(&text, &stored);
    report_release(&stored);
    report_release(&report);
    free(url);
    http_server_free(site.server);
    loop_free(loop);
    return buf_take(&text);
}

static void expect_no_blame(char *digest)
{
    assert_string_equal(digest, "");
    free(digest);
}

TEST(a_known_fault_names_its_sdk_and_version_and_still_fails)
{
    char *digest = blame((struct site){AS_PYTHON, WITHOUT_ID}, "rpc.null-id", NULL);
    assert_contains(digest,
                    "a2a-sdk for Python leaves a null out of a JSON-RPC reply (seen in 0.3.26)");
    assert_contains(digest, "its own code could do the same\n  FAIL rpc.null-id");
    free(digest);
}

TEST(an_sdk_is_not_blamed_for_another_server_or_another_fault)
{
    expect_no_blame(blame((struct site){AS_ANOTHER, WITHOUT_ID}, "rpc.null-id", NULL));
    expect_no_blame(blame((struct site){AS_PYTHON, WITH_WRONG_ID}, "rpc.null-id", NULL));
}

TEST(findings_with_one_breakdown_stand_under_it)
{
    char *digest = blame((struct site){AS_ANOTHER}, "request.not-json", "request.unknown-method");
    assert_contains(digest, "(HTTP 500, not JSON)");
    assert_contains(digest, "caught\n  FAIL request.not-json");
    assert_contains(digest, "as such\n  FAIL request.unknown-method");
    free(digest);
    expect_no_blame(blame((struct site){AS_ANOTHER}, "request.not-json", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_fault_names_its_sdk_and_version_and_still_fails),
        cmocka_unit_test(an_sdk_is_not_blamed_for_another_server_or_another_fault),
        cmocka_unit_test(findings_with_one_breakdown_stand_under_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
