/* Who is blamed for a finding. ci/peers/agent_checks.py does the same with the SDKs themselves. */
#include "harness/check/fake_testkit.h"
#include "harness/report/digest.h"

#define NOT_FOUND "'error':{'code':-32001,'message':'Task not found'}"
#define AS_PYTHON "{" NOT_FOUND ",'id':'x','jsonrpc':'2.0'}"
#define AS_ANOTHER "{'jsonrpc':'2.0','id':'x'," NOT_FOUND "}"
#define WITHOUT_ID "{'error':{'code':-32700,'message':'No'},'jsonrpc':'2.0'}"
#define WITH_WRONG_ID "{'error':{'code':-32700,'message':'No'},'id':0,'jsonrpc':'2.0'}"

/* How a 0.3 agent answers a get, and the rest; NULL is HTTP 500. */
struct site {
    const char *to_a_get, *to_the_rest;
};

/* Each check must fail. Returns the digest of the culprits, as a stored report gives it. */
static char *blame(struct site site, const char *check, const char *other_check)
{
    struct fake fake =
        fake_check((struct fake){CARD_0_3,
                                 {{"\"tasks/get\"", 200, .body = site.to_a_get},
                                  {"", site.to_the_rest ? 200 : 500, .body = site.to_the_rest}},
                                 {check, other_check}});
    assert_int_equal(report_count(&fake.report, RESULT_FAILED), other_check ? 2 : 1);
    struct error error;
    struct report stored = {0};
    struct buf text = {0};
    report_add_json(&text, &fake.report);
    assert_true(report_read_json(&stored, buf_span(&text), &error));
    buf_truncate(&text, 0);
    digest_add_culprits(&text, &stored);
    report_release(&stored);
    fake_release(&fake);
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
    return testkit_run(NULL, NULL);
}
