#include "src/base/crypto.h"
#include "src/base/testkit.h"
#include "src/proto/x402_secrets.h"

#define SIGNATURE "0xabcdef0123456789"
#define PAYMENT                                                                                    \
    "{'network':'base-sepolia','payload':{'signature':'" SIGNATURE "','eight':'12341234',"         \
    "'seven':'7654321','authorization':{'from':'0x33333333','nonce':'0x0a0a0a0a'}}}"

/* Takes `value`. */
static json_t *redact(json_t *value)
{
    json_t *payment = testkit_json(PAYMENT);
    struct x402_secrets secrets = {0};

    assert_int_equal(x402_secrets_add(&secrets, payment), 3);
    value = x402_secrets_redact(&secrets, value);
    x402_secrets_release(&secrets);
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
        assert_contains(json_string_value(value), X402_REDACTED);
        json_decref(value);
        buf_release(&encoded);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(secrets_go_from_strings_and_keys_and_public_facts_stay),
        cmocka_unit_test(a_secret_is_found_at_any_place_inside_base64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
