#include "harness/traffic/redact.h"

#include "mocks/fixture/testkit.h"
#include "src/base/crypto.h"

static struct fixture fixture;

/* `name` is one of the user's own for a secret, or NULL. */
static void redact(const char *name)
{
    struct redactor *redactor = redactor_new();
    if (name)
        redactor_add_name(redactor, name);
    for (size_t i = 0; i < fixture.count; i++)
        redactor_learn_exchange(redactor, &fixture.exchanges[i]);
    for (size_t i = 0; i < fixture.count; i++)
        redactor_clean_exchange(redactor, &fixture.exchanges[i]);
    redactor_free(redactor);
}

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
    redact(NULL);
    return exchange;
}

static const char *value_left_in(const char *name)
{
    return with_header(name, "value", "")->request.headers.fields[0].value;
}

#define FRESH_TEST(name) TEST_WITH(name, NULL, forget)

FRESH_TEST(only_harmless_headers_keep_their_values)
{
    static const char *const secret[] = {
        "authorization",   "Proxy-Authorization", "Cookie",          "X-API-Key",
        "X-PAYMENT",       "PAYMENT-SIGNATURE",   "X-DID-Signature", "X-A2A-Notification-Token",
        "X-Never-Heard-Of"};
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

FRESH_TEST(a_quoted_token_goes_across_chunks_escapes_and_exchanges)
{
    testkit_exchange(&fixture, "GET /sk-12/34567", "", "earlier: sk-12\\/34567.");
    struct fixture_exchange *exchange =
        with_header("Authorization", "Bearer sk-12/34567", "a|bad sk-1|2/34567 token|b");
    testkit_assert_reply(&exchange->response, "a|bad [redacted]| token|b");
    testkit_assert_reply(&fixture.exchanges[0].response, "earlier: [redacted].");
    assert_string_equal(fixture.exchanges[0].request.target, "/[redacted]");
    assert_true(fixture.exchanges[0].redacted);
}

FRESH_TEST(a_token_goes_with_all_of_its_escapes)
{
    testkit_assert_reply(
        &with_header("X-API-Key", "/abc+defg", "'\\\\\\/abc\\\\u002bdefg' %2fabc%2Bdefg%")
             ->response,
        "'[redacted]' [redacted]%");
    testkit_assert_reply(&with_header("X-API-Key", "abcdefgh\\", "'abcdefgh\\\\'")->response,
                         "'[redacted]'");
}

FRESH_TEST(a_short_value_is_not_hunted_elsewhere)
{
    testkit_assert_reply(&with_header("X-API-Key", "1234567", "1234567")->response, "1234567");
    testkit_assert_reply(&with_header("X-API-Key", "12345678", "12345678")->response, REDACTED);
}

FRESH_TEST(passwords_and_cookies_are_found_inside_their_headers)
{
    testkit_assert_reply(
        &with_header("Authorization", "Basic dXNlcjpvcGVuLXNlc2FtZQ==", "open-sesame?")->response,
        "[redacted]?");
    testkit_assert_reply(&with_header("Cookie", "a=1; sid=abcdefgh", "sid abcdefgh")->response,
                         "sid [redacted]");
}

FRESH_TEST(a_payment_in_a_header_cannot_be_rebuilt_from_its_echo)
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

FRESH_TEST(a_payment_in_metadata_goes_from_the_message_and_the_history)
{
    const char *message = "{'x402.payment.payload': {'signature':'0xsignature'}, 'n': 1.50}";
    struct fixture_exchange *exchange = testkit_exchange(&fixture, "POST /", message, message);
    redact(NULL);
    testkit_assert_reply(&exchange->response, "{'x402.payment.payload': '[redacted]', 'n': 1.50}");
    assert_span(buf_span(&exchange->request.body), buf_text(&exchange->response.body));
}

FRESH_TEST(parameters_and_members_go_by_name)
{
    struct fixture_exchange *exchange =
        testkit_exchange(&fixture, "POST /t?page=1&api_key=a%2Bbcdefgh&pin=7",
                         "client_secret=s&x=1", "{'access_token':'t','pin':7,'said':'a+bcdefgh'}");
    headers_add(&exchange->request.headers, "Content-Type", "application/x-www-form-urlencoded");
    redact("PIN");
    assert_string_equal(exchange->request.target, "/t?page=1&api_key=[redacted]&pin=[redacted]");
    assert_span(buf_span(&exchange->request.body), "client_secret=[redacted]&x=1");
    testkit_assert_reply(&exchange->response,
                         "{'access_token':'[redacted]','pin':'[redacted]','said':'[redacted]'}");
}

FRESH_TEST(schemes_signatures_and_currencies_are_no_secrets)
{
    const char *reply = "{'apiKey':{'in':'header'},'did.message.signature':'5kyvg2qwU2',"
                        "'token':'USDC','nextPageToken':'abcdefghi','publicKeyBase58':'7dNzT2Zz'}";
    struct fixture_exchange *exchange = with_header("Accept", "*/*", reply);
    testkit_assert_reply(&exchange->response, reply);
    assert_false(exchange->redacted);
}

/* Cleans a reply in which ' stands for ". With no `after`, it must stay as it is. */
static void assert_cleaned(const char *before, const char *after)
{
    struct fixture_exchange *exchange = testkit_exchange(&fixture, "GET /", "", before);
    redact(NULL);
    testkit_assert_reply(&exchange->response, after ? after : before);
    redact(NULL);
    testkit_assert_reply(&exchange->response, after ? after : before);
    fixture_release(&fixture);
}

FRESH_TEST(members_go_by_their_names_and_by_what_they_lie_within)
{
    static const char *const cases[][2] = {
        {"{'github_token':'x1y2z3'}", "{'github_token':'[redacted]'}"},
        {"{'aws_secret_access_key' : 'a\\'b'}", "{'aws_secret_access_key' : '[redacted]'}"},
        {"{'password':123456,'n':7}", "{'password':'[redacted]','n':7}"},
        {"{'credentials':{'user':'ann','x':['sesame']}}",
         "{'credentials':{'user':'ann','x':['[redacted]']}}"},
        {"{'apiKeys':['one','two']}", "{'apiKeys':['[redacted]','[redacted]']}"},
        {"{'pushNotificationConfig':{'id':'a','token':'t'}}",
         "{'pushNotificationConfig':{'id':'a','token':'[redacted]'}}"},
        {"{'name':'Authorization','value':'abc'}", "{'name':'Authorization','value':'[redacted]'}"},
        {"{'headers':{'X-Odd':'a1B2c3D4e5F6g7'}}", "{'headers':{'X-Odd':'[redacted]'}}"},
        {"{'t':'{\\'password\\':\\'abc\\',\\'secret\\':1234}'}",
         "{'t':'{\\'password\\':\\'[redacted]\\',\\'secret\\':\\'[redacted]\\'}'}"},
        {"{'secret':'REJfUEFTU1dPUkQ9c2VzYW1lCg=='}", "{'secret':'[redacted]'}"},
        {"{'password':'cut sho", "{'password':'[redacted]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_cleaned(cases[i][0], cases[i][1]);
}

FRESH_TEST(a_text_loses_what_a_name_announces_or_a_shape_betrays)
{
    static const char *const cases[][2] = {
        {"Use sk-or-v1-0a1b2c3d4e5f6a7b.", "Use [redacted]."},
        {"a eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2lnbmF0dXJlLTE b", "a [redacted] b"},
        {"redis://:p@ss@db:6379/0", "redis://:[redacted]@db:6379/0"},
        {"curl -H 'Authorization: Bearer abc'", "curl -H 'Authorization: Bearer [redacted]'"},
        {"PGPASSWORD=sesame psql --api-key=k", "PGPASSWORD=[redacted] psql --api-key=[redacted]"},
        {"My password is hunter22.", "My password is [redacted]."},
        {"api_key: 'two words'", "api_key: '[redacted]'"},
        {"<token>abc</token>", "<token>[redacted]</token>"},
        {"Server=db;Pwd=abc;", "Server=db;Pwd=[redacted];"},
        {"/cb?code=4%2F0AbCdEf&lang=en#access_token=t",
         "/cb?code=[redacted]&lang=en#access_token=[redacted]"},
        {"?next=%2Fa%3Ftoken%3Dabc%26b%3D1", "?next=%2Fa%3Ftoken%3D[redacted]%26b%3D1"},
        {"{'k':'-----BEGIN EC PRIVATE KEY-----\\nMHcC\\nAQEE\\n-----END'}",
         "{'k':'-----BEGIN EC PRIVATE KEY-----\\n[redacted]\\n-----END'}"},
        {"{'bytes':'REJfUEFTU1dPUkQ9c2VzYW1lCg=='}",
         "{'bytes':'REJfUEFTU1dPUkQ9W3JlZGFjdGVkXQo='}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_cleaned(cases[i][0], cases[i][1]);
}

FRESH_TEST(talk_of_secrets_is_no_secret)
{
    static const char *const texts[] = {
        "{'password':'required','state':'input-required'}",
        "{'properties':{'password':{'type':'string','default':'x'}},'required':['password']}",
        "{'security':[{'apiKey':['read']}],'clientCredentials':{'tokenUrl':'http://a/t'}}",
        "{'password':['This field is too short.'],'max_tokens':100000,'token':'Hello'}",
        "{'sellToken':'0x036CbD53842c5426634e7929541eC2318f3dCF7e'}",
        "{'pinnedKey':'GyGKxMyg1p9SsHfm15MkNUu1u9TN2JtTspcdmrtGUdse','key':'reports/q3.pdf'}",
        "{'a':'password=','b':'x'}",
        "Enter your password: it is case-sensitive. The token is expired.",
        "connect(user=user, password=password, token=get_token(1))",
        "Send a Bearer token. Bearer realm='a'. Basic understanding of task-based-scheduling-1.",
        "export API_KEY=$KEY TOKEN=${OTHER} PWD=/home",
        "https://ann@example.com/a?code=US&pageToken=a1B2c3D4e5F6g7H8i9J0k1&max_tokens=100000",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_cleaned(texts[i], NULL);
}

FRESH_TEST(a_word_under_a_telling_name_goes_from_that_place_alone)
{
    assert_cleaned("{'password':'mandatory','note':'A name is mandatory'}",
                   "{'password':'[redacted]','note':'A name is mandatory'}");
}

FRESH_TEST(a_token_that_is_a_word_goes_only_where_it_stands_alone)
{
    testkit_assert_reply(
        &with_header("Authorization", "Bearer changeme", "{'changeme':'changeme, no-changeme'}")
             ->response,
        "{'changeme':'[redacted], no-changeme'}");
    testkit_assert_reply(&with_header("X-API-Key", "completed", "{'state':'completed'}")->response,
                         "{'state':'completed'}");
}

FRESH_TEST(a_token_is_found_in_base64_in_hexadecimal_and_cut_short)
{
    testkit_assert_reply(&with_header("X-API-Key", "k1-made-up-0123456789",
                                      "azEtbWFkZS11cC0wMTIzNDU2Nzg5 k1-made-up-012345... "
                                      "6B312D6D6164652D75702D30313233343536373839")
                              ->response,
                         "[redacted] [redacted]... [redacted]");
}

FRESH_TEST(the_pieces_of_a_stream_are_searched_as_one_text)
{
    assert_cleaned("data: {'delta':'Use sk-0a1b'}\n\n|data: {'delta':'2c3d4e5f6a7b now'}\n\n",
                   "data: {'delta':'Use [redacted]'}\n\n|data: {'delta':' now'}\n\n");
    assert_cleaned("data: {'artifact':{'text':'sk-0a1b2c3d4e5f6a7b'}}\n\n"
                   "data: {'artifact':{'text':'Done'}}\n\n",
                   "data: {'artifact':{'text':'[redacted]'}}\n\n"
                   "data: {'artifact':{'text':'Done'}}\n\n");
}

FRESH_TEST(a_command_gives_away_its_keys_and_made_up_ones_stay)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_command(redactor, "A_KEY='open sesame 1' gateway --token t0ken-77 --port 8080");
    redactor_learn_environment(redactor, (char *[]){(char[]){"SHOP_TOKEN=shop-1234"}, NULL});
    redactor_add_made_up_text(redactor, span_of("token: test-9876"));
    char *clean = redactor_clean(
        redactor, span_of("open sesame 1, t0ken-77, 8080, shop-1234, Bearer test-9876"));
    assert_string_equal(clean, "[redacted], [redacted], 8080, [redacted], Bearer test-9876");
    free(clean);
    redactor_free(redactor);
}

FRESH_TEST(layers_and_the_summary_are_limited)
{
    struct redactor *redactor = redactor_new();
    struct buf text = {0}, out = {0};
    buf_add_text(&text, "{\"a\":");
    buf_add_repeated(&text, span_of("["), 10000);
    for (int i = 0; i <= REDACT_MAX_PLACES; i++)
        buf_printf(&text, "{\"n%d_password\":\"x\"},", i);
    buf_add_text(&text, "\"%");
    buf_add_repeated(&text, span_of("25"), 10000);
    redactor_add_clean(redactor, buf_span(&text), &out);
    assert_lacks(buf_text(&out), "\"x\"");
    buf_truncate(&out, 0);
    redactor_add_summary(redactor, &out);
    assert_contains(buf_text(&out), "member n23_password, and more");
    buf_release(&text);
    buf_release(&out);
    redactor_free(redactor);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
