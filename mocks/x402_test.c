#include "mocks/x402.h"

#include "mocks/loose.h"
#include "src/base/testkit.h"

#define NOW_S 1000

/* Pays as `step` says, with `patch` merged into the payment, and returns the refusal's code. */
static const char *verdict(struct x402_seller *seller, const char *step, const char *patch)
{
    json_t *step_json = testkit_json(step), *patch_json = testkit_json(patch);
    json_t *payment = x402_new_payment(seller, step_json);
    loose_merge(payment, patch_json);
    struct x402_refusal refusal;
    bool accepted = x402_accept(seller, payment, NOW_S, &refusal);
    json_decref(payment);
    json_decref(patch_json);
    json_decref(step_json);
    return accepted ? "accepted" : refusal.code;
}

TEST(each_fault_has_its_code_in_both_versions)
{
    static const char *const cases[][3] = {
        {"{}", "{}", "accepted"},
        {"{'amount': 9999}", "{}", "INVALID_AMOUNT"},
        {"{'amount': '10001'}", "{}", "INVALID_AMOUNT"},
        {"{'pay_to': '0x1'}", "{}", "INVALID_PAYEE"},
        {"{'network': 'base'}", "{}", "NETWORK_MISMATCH"},
        {"{'valid_after': 999, 'valid_before': 1001}", "{}", "accepted"},
        {"{'valid_after': 1000}", "{}", "EXPIRED_PAYMENT"},
        {"{'valid_before': 1000}", "{}", "EXPIRED_PAYMENT"},
        {"{'nonce': 7, 'amount': 1}", "{}", "INVALID_AMOUNT"},
        {"{'nonce': 7}", "{}", "accepted"},
        {"{'nonce': 7}", "{}", "DUPLICATE_NONCE"},
        {"{'nonce': ''}", "{}", X402_MALFORMED},
        {"{}", "{'x402Version': 3}", X402_MALFORMED},
        {"{}", "{'payload': {'signature': null}}", X402_MALFORMED},
        {"{}", "{'scheme': 'upto', 'accepted': {'scheme': 'upto'}}", X402_MALFORMED},
    };
    for (int version = 1; version <= 2; version++) {
        struct x402_seller *seller = x402_seller_new(version, 10000, "here");
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            assert_string_equal(verdict(seller, cases[i][0], cases[i][1]), cases[i][2]);
        x402_seller_free(seller);
    }
}

TEST(version_2_must_repeat_the_offer)
{
    struct x402_seller *seller = x402_seller_new(2, 10000, "here");
    assert_string_equal(verdict(seller, "{}", "{'accepted': {'amount': '1'}}"), "INVALID_AMOUNT");
    assert_string_equal(verdict(seller, "{}", "{'accepted': {'payTo': '0x1'}}"), "INVALID_PAYEE");
    assert_string_equal(verdict(seller, "{}", "{'accepted': {'asset': '0x1'}}"), X402_MALFORMED);
    x402_seller_free(seller);
}

TEST(the_oldest_nonce_is_forgotten_past_the_limit)
{
    struct x402_seller *seller = x402_seller_new(1, 1, "here");
    json_t *payment = x402_new_payment(seller, NULL);
    json_t *authorization = jsonx_get(payment, "payload.authorization");
    struct x402_refusal refusal;
    for (int i = 0; i < X402_MAX_NONCES; i++) {
        json_object_set_new(authorization, "nonce", jsonx_format("%d", i));
        assert_true(x402_accept(seller, payment, NOW_S, &refusal));
    }
    assert_string_equal(verdict(seller, "{'nonce': 0}", "{}"), "DUPLICATE_NONCE");
    assert_string_equal(verdict(seller, "{}", "{}"), "accepted");
    assert_string_equal(verdict(seller, "{'nonce': 0}", "{}"), "accepted");
    json_decref(payment);
    x402_seller_free(seller);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_has_its_code_in_both_versions),
        cmocka_unit_test(version_2_must_repeat_the_offer),
        cmocka_unit_test(the_oldest_nonce_is_forgotten_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
