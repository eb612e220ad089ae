#include "src/base/crypto.h"
#include "src/base/testkit.h"
#include "src/proto/secrets.h"

#define SIGNATURE "0xabcdef0123456789"
#define PAYMENT                                                                                    \
    "{'network':'base-sepolia','payload':{'signature':'" SIGNATURE "','eight':'12341234',"         \
    "'seven':'7654321','authorization':{'from':'0x33333333','nonce':'0x0a0a0a0a'}}}"

/* Takes `value`. */
static json_t *redact(json_t *value)
{
    json_t *payment = testkit_json(PAYMENT);
    struct secrets secrets = {0};

    assert_int_equal(secrets_add_payment(&secrets, payment), 3);
    value = secrets_clean_json(&secrets, value);
    secrets_release(&secrets);
    json_decref(payment);
    return value;
}

TEST(secrets_go_from_strings_and_keys_and_public_facts_stay)
{
    json_t *value = redact(testkit_json("{'" SIGNATURE "':['a ABCDEF0123456789 b','0x0a0a0a0a',"
                                        "'12341234','7654321 0x33333333 base-sepolia',5]}"));
    assert_json(value, "{'[payment removed]':['a [payment removed] b','[payment removed]',"
                       "'[payment removed]','7654321 0x33333333 base-sepolia',5]}");
    json_decref(value);
}

TEST(a_secret_is_found_at_any_place_inside_base64)
{
    for (size_t skip = 0; skip < 3; skip++) {
        struct buf encoded = {0};
        crypto_base64_encode(&encoded, span_from(span_of("sig " SIGNATURE " end"), skip));

        json_t *value = redact(jsonx_string(buf_span(&encoded)));
        assert_contains(json_string_value(value), SECRETS_PAYMENT_REMOVED);
        json_decref(value);
        buf_release(&encoded);
    }
}

/* JSON is written with ' for ". */
static void assert_without_token(const char *token, const char *given, const char *wanted)
{
    struct secrets secrets = {0};
    secrets_add_token(&secrets, token);
    json_t *value = secrets_clean_json(&secrets, testkit_json(given));
    assert_json(value, wanted);
    json_decref(value);
    secrets_release(&secrets);
}

TEST(a_token_is_found_in_a_url_and_in_json_that_was_not_parsed)
{
    assert_without_token("ab/cd+ef==", "['?t=ab%2Fcd%2Bef%3D%3D&','{ab\\\\/cd+ef==','AB/CD+EF==']",
                         "['?t=[token removed]&','{[token removed]','[token removed]']");
    assert_without_token("7 bytes", "'7 bytes'", "'7 bytes'");
}

TEST(no_token_changes_the_protocols_own_words)
{
    static const char *const tokens[] = {
        "artifact",    "completed",  "contextId",    "ROLE_AGENT",   "00000000",
        "x402Version", "sufficient", "eip155:84532", "x402.payment", "required",
    };
    const char *reply =
        "{'result':{'id':'00000000-1','contextId':'00000000-2','artifacts':[],'status':{'state':"
        "'TASK_STATE_COMPLETED','message':{'role':'ROLE_AGENT','metadata':{'x402.payment.status':"
        "'payment-completed','x402.payment.receipts':[{'errorReason':'insufficient_funds'}],"
        "'x402.payment.required':{'x402Version':2,'accepts':[{'network':'eip155:84532',"
        "'maxAmountRequired':'100000000'}]}}}}}}";
    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        assert_without_token(tokens[i], reply, reply);
}

TEST(a_token_is_no_word_of_the_protocol_in_data_or_when_it_does_not_look_like_one)
{
    assert_without_token("completed",
                         "{'text':'completed','data':[{'state':'completed','completed':1}]}",
                         "{'text':'[token removed]','data':[{'state':'[token removed]',"
                         "'[token removed]':1}]}");
    assert_without_token(
        "sk-123456",
        "{'id':'sk-123456','state':'sk-123456','errorReason':'sk-123456','sk-123456':1}",
        "{'id':'[token removed]','state':'[token removed]','errorReason':'[token removed]',"
        "'[token removed]':1}");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
