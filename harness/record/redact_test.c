#include "harness/record/redact.h"

#include "mocks/fixture_testkit.h"
#include "src/base/crypto.h"

static struct fixture fixture;

static int forget(void **state __attribute__((unused)))
{
    fixture_release(&fixture);
    return 0;
}

/* Redacts one more exchange, whose request has the header. */
static struct fixture_exchange *with_header(const char *name, const char *value, const char *reply)
{
    struct fixture_exchange *exchange = testkit_exchange(&fixture, "POST /", "", reply);
    assert_true(headers_add(&exchange->request.headers, name, value));
    redact_fixture(&fixture, NULL, 0);
    return exchange;
}

static const char *value_left_in(const char *name)
{
    return with_header(name, "value", "")->request.headers.fields[0].value;
}

TEST(secret_headers_keep_only_their_names)
{
    static const char *const secret[] = {
        "authorization", "Proxy-Authorization", "Cookie",          "X-API-Key",
        "X-PAYMENT",     "PAYMENT-SIGNATURE",   "X-DID-Signature", "X-A2A-Notification-Token"};
    static const char *const open[] = {"Idempotency-Key",
                                       "WWW-Authenticate",
                                       "PAYMENT-REQUIRED",
                                       "X-PAYMENT-RESPONSE",
                                       "X-DID",
                                       "Access-Control-Allow-Credentials"};
    for (size_t i = 0; i < COUNT_OF(secret); i++)
        assert_string_equal(value_left_in(secret[i]), REDACTED);
    for (size_t i = 0; i < COUNT_OF(open); i++)
        assert_string_equal(value_left_in(open[i]), "value");
}

TEST(a_quoted_token_goes_across_chunks_escapes_and_exchanges)
{
    testkit_exchange(&fixture, "GET /sk-12/34567", "", "earlier: sk-12\\/34567.");
    struct fixture_exchange *exchange =
        with_header("Authorization", "Bearer sk-12/34567", "a|bad sk-1|2/34567 token|b");
    testkit_assert_reply(&exchange->response, "a|bad [redacted]| token|b");
    testkit_assert_reply(&fixture.exchanges[0].response, "earlier: [redacted].");
    assert_string_equal(fixture.exchanges[0].request.target, "/[redacted]");
    assert_true(fixture.exchanges[0].redacted);
}

TEST(a_token_goes_with_all_of_its_escapes)
{
    testkit_assert_reply(
        &with_header("X-API-Key", "/abc+defg", "'\\\\\\/abc\\\\u002bdefg' %2fabc%2Bdefg%")
             ->response,
        "'[redacted]' [redacted]%");
    testkit_assert_reply(&with_header("X-API-Key", "abcdefgh\\", "'abcdefgh\\\\'")->response,
                         "'[redacted]'");
}

TEST(a_short_value_is_not_hunted_elsewhere)
{
    testkit_assert_reply(&with_header("X-API-Key", "1234567", "1234567")->response, "1234567");
    testkit_assert_reply(&with_header("X-API-Key", "12345678", "12345678")->response, REDACTED);
}

TEST(passwords_and_cookies_are_found_inside_their_headers)
{
    testkit_assert_reply(
        &with_header("Authorization", "Basic dXNlcjpvcGVuLXNlc2FtZQ==", "open-sesame?")->response,
        "[redacted]?");
    testkit_assert_reply(&with_header("Cookie", "a=1; sid=abcdefgh", "sid abcdefgh")->response,
                         "sid [redacted]");
}

TEST(a_payment_in_a_header_cannot_be_rebuilt_from_its_echo)
{
    struct buf header = {0};
    crypto_base64_encode(&header, span_of("{\"payload\":{\"signature\":\"0xsignature\","
                                          "\"authorization\":{\"to\":\"0xthe-payee\","
                                          "\"nonce\":\"0xthe-nonce\"}}}"));
    testkit_assert_reply(
        &with_header("X-PAYMENT", buf_text(&header), "0xsignature 0xthe-payee 0xthe-nonce")
             ->response,
        "[redacted] 0xthe-payee [redacted]");
    buf_release(&header);
}

TEST(a_payment_in_metadata_goes_from_the_message_and_the_history)
{
    const char *message = "{'x402.payment.payload': {'signature':'0xsignature'}, 'n': 1.50}";
    struct fixture_exchange *exchange = testkit_exchange(&fixture, "POST /", message, message);
    redact_fixture(&fixture, NULL, 0);
    testkit_assert_reply(&exchange->response, "{'x402.payment.payload': '[redacted]', 'n': 1.50}");
    assert_span(buf_span(&exchange->request.body), buf_text(&exchange->response.body));
}

TEST(parameters_and_members_go_by_name)
{
    struct fixture_exchange *exchange =
        testkit_exchange(&fixture, "POST /t?page=1&api_key=a%2Bbcdefgh&pin=7",
                         "client_secret=s&x=1", "{'access_token':'t','pin':7,'said':'a+bcdefgh'}");
    headers_add(&exchange->request.headers, "Content-Type", "application/x-www-form-urlencoded");
    redact_fixture(&fixture, (const char *[]){"PIN"}, 1);
    assert_string_equal(exchange->request.target, "/t?page=1&api_key=[redacted]&pin=[redacted]");
    assert_span(buf_span(&exchange->request.body), "client_secret=[redacted]&x=1");
    testkit_assert_reply(&exchange->response,
                         "{'access_token':'[redacted]','pin':'[redacted]','said':'[redacted]'}");
}

TEST(schemes_signatures_and_currencies_are_no_secrets)
{
    const char *reply = "{'apiKey':{'in':'header'},'did.message.signature':'5kyvg2qwU2',"
                        "'token':'USDC','nextPageToken':'abcdefghi','publicKeyBase58':'7dNzT2Zz'}";
    struct fixture_exchange *exchange = with_header("Accept", "*/*", reply);
    testkit_assert_reply(&exchange->response, reply);
    assert_false(exchange->redacted);
}

#define FRESH(test) cmocka_unit_test_teardown(test, forget)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(secret_headers_keep_only_their_names),
        FRESH(a_quoted_token_goes_across_chunks_escapes_and_exchanges),
        FRESH(a_token_goes_with_all_of_its_escapes),
        FRESH(a_short_value_is_not_hunted_elsewhere),
        FRESH(passwords_and_cookies_are_found_inside_their_headers),
        FRESH(a_payment_in_a_header_cannot_be_rebuilt_from_its_echo),
        FRESH(a_payment_in_metadata_goes_from_the_message_and_the_history),
        FRESH(parameters_and_members_go_by_name),
        FRESH(schemes_signatures_and_currencies_are_no_secrets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
