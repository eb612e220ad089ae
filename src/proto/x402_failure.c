#include "src/proto/x402_failure.h"

/* Each is found before any transaction is sent. Case does not count. */
static const char *const final_reasons[] = {
    /* The x402 specification, versions 1 and 2 */
    "insufficient_funds",
    "invalid_exact_evm_payload_authorization_valid_after",
    "invalid_exact_evm_payload_authorization_valid_before",
    "invalid_exact_evm_payload_authorization_value",
    "invalid_exact_evm_payload_authorization_value_mismatch",
    "invalid_exact_evm_payload_recipient_mismatch",
    "invalid_exact_evm_payload_signature",
    "invalid_network",
    "invalid_payload",
    "invalid_payment_requirements",
    "invalid_scheme",
    "invalid_x402_version",
    "unsupported_scheme",

    /* The official facilitator for EVM chains */
    "invalid_exact_evm_authorization_value",
    "invalid_exact_evm_eip3009_not_supported",
    "invalid_exact_evm_failed_to_parse_signature",
    "invalid_exact_evm_insufficient_balance",
    "invalid_exact_evm_missing_eip712_domain",
    "invalid_exact_evm_network_mismatch",
    "invalid_exact_evm_payload_undeployed_smart_wallet",
    "invalid_exact_evm_recipient_mismatch",
    "invalid_exact_evm_scheme",
    "invalid_exact_evm_signature",
    "invalid_exact_evm_token_name_mismatch",
    "invalid_exact_evm_token_version_mismatch",
    "invalid_permit2_recipient_mismatch",
    "invalid_permit2_signature",
    "invalid_permit2_spender",
    "invalid_upto_evm_network_mismatch",
    "invalid_upto_evm_scheme",
    "permit2_allowance_required",
    "permit2_amount_mismatch",
    "permit2_deadline_expired",
    "permit2_insufficient_balance",
    "permit2_not_yet_valid",
    "permit2_token_mismatch",
    "unsupported_payload_type",

    /* a2a-x402, which has INSUFFICIENT_FUNDS too */
    "EXPIRED_PAYMENT",
    "INVALID_AMOUNT",
    "INVALID_PAYEE",
    "INVALID_SIGNATURE",
    "NETWORK_MISMATCH",

    /* The official middleware and Bindu's, before they ask to settle */
    "Invalid X-PAYMENT header",
    "Invalid or malformed payment header",
    "Invalid payment header format",
    "No matching payment requirements",
    "No matching payment requirements found",
    "Payment payload missing nonce",
    "Payment verification failed",
    "Unable to find matching payment requirements",
    "x402 v1 payment payloads are no longer accepted",
    NULL,
};

/* The payment is on its way, or was sent before. Google's executor calls these INVALID_SIGNATURE.
 */
static const char *const doubtful_reasons[] = {
    "DUPLICATE_NONCE",      "Missing payment requirements",
    "duplicate_settlement", "invalid_exact_evm_nonce_already_used",
    "nonce_already_used",   "permit2_invalid_nonce",
    "settlement_pending",   NULL,
};

/* A reason must be a whole clause, as in "Invalid payment: insufficient_funds". */
static bool names(struct span text, const char *const *reasons)
{
    for (struct span sentence; span_split(&text, ';', &sentence);) {
        for (struct span clause; span_split(&sentence, ':', &clause);) {
            for (const char *const *reason = reasons; *reason; reason++) {
                if (span_is_ignoring_case(span_trim(clause), *reason))
                    return true;
            }
        }
    }
    return false;
}

/* Python sellers that forget their aliases write snake case. */
struct span x402_receipt_reason(const json_t *receipt)
{
    const json_t *reason = jsonx_given(receipt, "errorReason");
    return jsonx_span(reason ? reason : json_object_get(receipt, "error_reason"));
}

static bool has_transaction(const json_t *receipt)
{
    return jsonx_span(json_object_get(receipt, "transaction")).size > 0 ||
           jsonx_span(json_object_get(receipt, "txHash")).size > 0;
}

bool x402_failure_is_final(const struct x402_failure *failure)
{
    struct span reason = x402_receipt_reason(failure->receipt);
    struct span texts[] = {reason, failure->code,
                           jsonx_span(json_object_get(failure->terms, "error")), failure->said};
    /* The last two may be stock phrases, which must not overrule a receipt. */
    size_t deciding = reason.size > 0 ? 2 : COUNT_OF(texts);
    bool is_final = false;

    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (names(texts[i], doubtful_reasons))
            return false;
        is_final = is_final || (i < deciding && names(texts[i], final_reasons));
    }
    return is_final && !has_transaction(failure->receipt);
}
