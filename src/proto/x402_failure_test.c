#include "src/proto/x402_failure.h"

#include "src/base/testkit.h"

TEST(a_failure_is_final_only_for_a_known_reason_with_no_doubt_beside_it)
{
    static const struct {
        const char *receipt, *code, *said;
        bool is_final;
    } cases[] = {
        {"{}", NULL, NULL, false},
        {"{'errorReason':'insufficient_funds','transaction':''}", NULL, NULL, true},
        {"{'error_reason':'insufficient_funds','transaction':null}", NULL, NULL, true},
        {"{'errorReason':'insufficient_funds','transaction':'0x1'}", NULL, NULL, false},
        {"{'errorReason':'insufficient_funds','txHash':'0x1'}", NULL, NULL, false},
        {"{'errorReason':'unexpected_settle_error'}", NULL, NULL, false},
        {"{'errorReason':'invalid_exact_evm_transaction_failed'}", NULL, NULL, false},
        {"{'errorReason':'fetch failed'}", NULL, "Payment verification failed", false},
        {"{'errorReason':'Verification failed: timed out'}", "INVALID_SIGNATURE", NULL, true},
        {"{'errorReason':'Missing payment requirements'}", "INVALID_SIGNATURE", NULL, false},
        {"{}", "SETTLEMENT_FAILED", "Payment failed.", false},
        {"{}", "INVALID_AMOUNT", "Settle failed: settlement_pending", false},
        {"{}", NULL, "Invalid payment: invalid_network", true},
        {"{}", NULL, "This is not insufficient_funds", false},
        {"{}", NULL, "Payment nonce already used (replay)", false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *receipt = testkit_json(cases[i].receipt);
        struct x402_failure failure = {receipt, span_of(cases[i].code),
                                       .said = span_of(cases[i].said)};
        if (x402_failure_is_final(&failure) != cases[i].is_final)
            fail_msg("case %zu is wrong", i);
        json_decref(receipt);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
