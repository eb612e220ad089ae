/* What a session makes of servers that are no agents, and of streams. */
#include "harness/check/fake_testkit.h"

#define CARD                                                                                       \
    "{'skills': [], 'url': '@/', 'additionalInterfaces': [{'url': 'nowhere', 'transport': "        \
    "'GRPC'}]}"
#define PAGE .body = "<html>", .type = "text/html"
#define ENDLESS(text) .body = (text), .type = "text/event-stream", .is_endless = true

static void expect_trouble(const char *card, struct answer answer, const char *cause)
{
    struct fake fake = fake_check((struct fake){card, {answer}, {"interface"}});
    assert_non_null(fake.end.trouble);
    assert_contains(fake.end.trouble, cause);
    assert_int_equal(report_count(&fake.report, RESULT_PASSED), 0);
    fake_release(&fake);
}

TEST(what_stands_in_place_of_a_card_is_named)
{
    expect_trouble(NULL, (struct answer){"", 200, PAGE}, "HTTP 200, an HTML page");
    expect_trouble(NULL, (struct answer){"", 200, .body = "{}"}, "JSON that is not an agent card");
    expect_trouble(NULL, (struct answer){"", 401, PAGE}, "it wants credentials");
    expect_trouble(NULL, (struct answer){"", 302, .location = "/login"}, "may be a login page");
    expect_trouble(NULL, (struct answer){"", 200, ENDLESS(": hi\n")}, "an event stream came");
}

TEST(an_endless_stream_is_cut_off)
{
    expect_trouble(CARD, (struct answer){"", 200, ENDLESS("data: 1\n\n")},
                   "the stream does not end");
}

TEST(grpc_in_0_3_is_reported_as_not_checked)
{
    expect_trouble(CARD, (struct answer){"", 404, PAGE},
                   "GRPC at nowhere: this binding is checked only in A2A 1.0");
}

#define OTHER(n) "{'url': 'x:" #n "', 'transport': 'X'}"
#define FOUR(n) OTHER(n##1) "," OTHER(n##2) "," OTHER(n##3) "," OTHER(n##4)

TEST(interfaces_past_the_limit_are_reported_as_not_checked)
{
    struct fake fake = fake_check((struct fake){
        "{'skills': [], 'url': '@/', 'additionalInterfaces': [" FOUR(1) "," FOUR(2) "]}",
        .only = {"interface"}});
    assert_non_null(report_find(&fake.report, "interface.unchecked-rest"));
    fake_release(&fake);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
