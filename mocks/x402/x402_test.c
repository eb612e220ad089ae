#include "mocks/x402/x402.h"

#include "src/base/ethereum.h"
#include "src/base/testkit.h"

#define NOW_S 1000
#define SIGNED(members) "{'payload': {'authorization': {" members "}}}"
#define OTHER_PAYER "0x8c5DA1eD6e4a7F414F4c9012C35DEF4ca65bf683"
#define NONCE "0x3333333333333333333333333333333333333333333333333333333333333333"

/* Pays as `step` says, with `patch` merged into the payment, and returns the refusal's code. */
static const char *verdict(struct x402_seller *seller, const char *step, const char *patch)
{
    json_t *step_json = testkit_json(step), *patch_json = testkit_json(patch);
    json_t *payment = x402_new_payment(seller, step_json);
    jsonx_merge(payment, patch_json);
    struct x402_refusal refusal;
    bool accepted = x402_verify(seller, payment, NOW_S, &refusal);
    if (accepted)
        x402_spend(seller, payment);
    json_decref(payment);
    json_decref(patch_json);
    json_decref(step_json);
    return accepted ? "accepted" : refusal.code;
}

TEST(each_flaw_has_its_code_in_both_versions)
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
        {"{}", "{'payload': {'signature': 'garbage'}}", "INVALID_SIGNATURE"},
        {"{}", SIGNED("'validAfter': '1'"), "INVALID_SIGNATURE"},
        {"{}", SIGNED("'validBefore': '9999999999'"), "INVALID_SIGNATURE"},
        {"{}", SIGNED("'from': '" OTHER_PAYER "'"), "INVALID_SIGNATURE"},
        {"{}", SIGNED("'nonce': '" NONCE "'"), "INVALID_SIGNATURE"},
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
    assert_string_equal(verdict(seller, "{}", "{'accepted': {'maxTimeoutSeconds': 1}}"),
                        X402_MALFORMED);
    assert_string_equal(verdict(seller, "{}", "{'accepted': {'extra': {'name': 'DAI'}}}"),
                        X402_MALFORMED);
    assert_string_equal(verdict(seller, "{}", "{'accepted': {'extra': {'memo': 'x'}}}"),
                        "accepted");
    x402_seller_free(seller);
}

/* The file was signed with Python's eth-account. */
TEST(a_signature_from_another_wallet_fits_until_a_digit_changes)
{
    struct x402_seller *seller = x402_seller_new(1, 10000, "here");
    json_t *payment = x402_new_payment(seller, NULL);
    json_t *payload = json_load_file("ci/tests/signed/payment.json", 0, NULL);
    json_object_set_new(payment, "payload", payload);
    struct x402_refusal refusal;
    char *signature = mem_strdup(jsonx_text(payload, "signature"));
    for (size_t i = 0; signature[i]; i += i < 128 ? 8 : 1) {
        char digit = signature[i];
        signature[i] = digit == 'b' ? 'c' : 'b';
        json_object_set_new(payload, "signature", json_string(signature));
        assert_false(x402_verify(seller, payment, NOW_S, &refusal));
        signature[i] = digit;
    }
    json_object_set_new(payload, "signature", json_string(signature));
    assert_true(x402_verify(seller, payment, NOW_S, &refusal));
    free(signature);
    json_decref(payment);
    x402_seller_free(seller);
}

TEST(a_hash_may_take_more_than_one_block)
{
    char block[136];
    memset(block, 'a', sizeof block);
    struct ethereum_word hash = ethereum_hash((struct span){block, sizeof block});
    char *hex = ethereum_hex(&hash, sizeof hash);
    assert_string_equal(hex, "0xa6c4d403279fe3e0af03729caada8374b5ca54d8065329a3ebcaeb4b60aa386e");
    free(hex);
}

TEST(the_oldest_nonce_is_forgotten_past_the_limit)
{
    struct x402_seller *seller = x402_seller_new(1, 1, "here");
    json_t *payment = x402_new_payment(seller, NULL);
    json_t *authorization = jsonx_get(payment, "payload.authorization");
    assert_string_equal(verdict(seller, "{'nonce': 0}", "{}"), "accepted");
    for (int i = 1; i < X402_MAX_NONCES; i++) {
        json_object_set_new(authorization, "nonce", jsonx_format("%d", i));
        x402_spend(seller, payment);
    }
    assert_string_equal(verdict(seller, "{'nonce': 0}", "{}"), "DUPLICATE_NONCE");
    assert_string_equal(verdict(seller, "{}", "{}"), "accepted");
    assert_string_equal(verdict(seller, "{'nonce': 0}", "{}"), "accepted");
    json_decref(payment);
    x402_seller_free(seller);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
