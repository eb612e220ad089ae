#include "mocks/x402/x402.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "mocks/x402/signature.h"
#include "src/base/crypto.h"
#include "src/base/ethereum.h"
#include "src/base/timestamp.h"

#define ASSET "0x036CbD53842c5426634e7929541eC2318f3dCF7e" /* USDC on the Base Sepolia testnet */
#define PAYEE "0x00000000000000000000000000000000000A55a1"
#define VALID_FOR_S 600

struct x402_seller {
    int version;
    char *resource;
    json_t *offer;
    bool is_adopted; /* the offer is another seller's */
    json_t *nonces;  /* the hash of each, the oldest first */
    uint64_t payments_made;
};

const char *x402_network(int version)
{
    return version == 1 ? "base-sepolia" : "eip155:84532";
}

static const char *amount_key(const struct x402_seller *seller)
{
    return seller->version == 1 ? "maxAmountRequired" : "amount";
}

struct x402_seller *x402_seller_new(int version, int64_t amount, const char *resource)
{
    struct x402_seller *seller = mem_alloc(sizeof *seller);
    seller->version = version;
    seller->resource = mem_strdup(resource);
    seller->nonces = json_object();
    seller->offer = json_pack(
        "{ss ss so ss ss si s{ss ss}}", "scheme", "exact", "network", x402_network(version),
        amount_key(seller), jsonx_format("%" PRId64, amount), "asset", ASSET, "payTo", PAYEE,
        "maxTimeoutSeconds", VALID_FOR_S, "extra", "name", "USDC", "version", "2");
    if (version == 1)
        json_object_update_new(seller->offer,
                               json_pack("{ss ss ss}", "resource", resource, "description",
                                         "One answer", "mimeType", "application/json"));
    return seller;
}

void x402_seller_free(struct x402_seller *seller)
{
    if (!seller)
        return;
    json_decref(seller->nonces);
    json_decref(seller->offer);
    free(seller->resource);
    free(seller);
}

json_t *x402_new_demand(const struct x402_seller *seller, const char *why)
{
    json_t *resource = seller->version == 1 ? NULL : json_pack("{ss}", "url", seller->resource);
    return json_pack("{si ss so* s[o]}", "x402Version", seller->version, "error", why, "resource",
                     resource, "accepts", json_deep_copy(seller->offer));
}

/* Paying */

/* Takes `usual`, and returns it unless the step has something else to say. */
static json_t *chosen(const json_t *step, const char *key, json_t *usual)
{
    char *text = jsonx_as_text(json_object_get(step, key));
    if (!text)
        return usual;
    json_t *value = jsonx_string(span_of(text));
    free(text);
    json_decref(usual);
    return value;
}

static json_t *new_hash(const char *label, struct span seed)
{
    char *text = buf_format("%s %.*s", label, SPAN_ARGS(seed));
    json_t *hash = jsonx_format("0x%s", crypto_sha256(span_of(text)).hex);
    free(text);
    return hash;
}

/* A step may name a nonce with any text, which stands for its hash. */
static json_t *new_nonce(struct x402_seller *seller, const json_t *step)
{
    struct uuid serial = crypto_uuid_from(span_of("payment"), ++seller->payments_made);
    json_t *name = chosen(step, "nonce", json_string(serial.text));
    struct ethereum_word word;
    if (!json_string_length(name) || ethereum_read_hex(jsonx_span(name), &word, sizeof word))
        return name;
    json_t *nonce = new_hash("nonce", jsonx_span(name));
    json_decref(name);
    return nonce;
}

static json_t *new_signed_payload(struct x402_seller *seller, const json_t *offer,
                                  const json_t *step)
{
    int64_t expiry_s = timestamp_now_ms() / 1000 + VALID_FOR_S;
    json_t *authorization =
        json_pack("{so so so so so}", "to", chosen(step, "pay_to", json_string(PAYEE)), "value",
                  chosen(step, "amount", jsonx_share(json_object_get(offer, amount_key(seller)))),
                  "validAfter", chosen(step, "valid_after", json_string("0")), "validBefore",
                  chosen(step, "valid_before", jsonx_format("%" PRId64, expiry_s)), "nonce",
                  new_nonce(seller, step));
    return x402_sign(offer, authorization);
}

json_t *x402_new_payment(struct x402_seller *seller, const json_t *step)
{
    json_t *network = chosen(step, "network", json_string(x402_network(seller->version)));
    json_t *accepted = json_deep_copy(seller->offer);
    json_object_set_new(accepted, "network", network);
    json_t *payload = new_signed_payload(seller, accepted, step);
    json_t *payment = seller->version == 1
                          ? json_pack("{si ss sO so}", "x402Version", 1, "scheme", "exact",
                                      "network", network, "payload", payload)
                          : json_pack("{si s{ss} sO so}", "x402Version", 2, "resource", "url",
                                      seller->resource, "accepted", accepted, "payload", payload);
    json_decref(accepted);
    return payment;
}

/* Checking */

bool x402_refuse(struct x402_refusal *refusal, enum x402_flaw flaw, const char *why)
{
    /* The specification has no reason for a used nonce, so that is the official facilitator's. */
    static const char *const names[][2] = {
        [X402_BAD_PAYLOAD] = {X402_MALFORMED, "invalid_payload"},
        [X402_BAD_VERSION] = {X402_MALFORMED, "invalid_x402_version"},
        [X402_BAD_OFFER] = {X402_MALFORMED, "invalid_payment_requirements"},
        [X402_UNSUPPORTED_SCHEME] = {X402_MALFORMED, "unsupported_scheme"},
        [X402_WRONG_SCHEME] = {X402_MALFORMED, "invalid_scheme"},
        [X402_WRONG_NETWORK] = {"NETWORK_MISMATCH", "invalid_network"},
        [X402_WRONG_PAYEE] = {"INVALID_PAYEE", "invalid_exact_evm_payload_recipient_mismatch"},
        [X402_WRONG_AMOUNT] = {"INVALID_AMOUNT",
                               "invalid_exact_evm_payload_authorization_value_mismatch"},
        [X402_TOO_EARLY] = {"EXPIRED_PAYMENT",
                            "invalid_exact_evm_payload_authorization_valid_after"},
        [X402_TOO_LATE] = {"EXPIRED_PAYMENT",
                           "invalid_exact_evm_payload_authorization_valid_before"},
        [X402_BAD_SIGNATURE] = {"INVALID_SIGNATURE", "invalid_exact_evm_payload_signature"},
        [X402_NONCE_USED] = {"DUPLICATE_NONCE", "invalid_exact_evm_nonce_already_used"},
        [X402_NO_FUNDS] = {"INSUFFICIENT_FUNDS", "insufficient_funds"},
    };
    refusal->code = names[flaw][0];
    refusal->reason = names[flaw][1];
    return error_set(&refusal->error, "%s: %s", refusal->code, why);
}

static bool read_number(const json_t *object, const char *key, struct ethereum_word *number)
{
    return ethereum_read_number(jsonx_span(json_object_get(object, key)), number);
}

static bool has_amount(const struct x402_seller *seller, const json_t *object, const char *key)
{
    struct ethereum_word given, wanted;
    return read_number(object, key, &given) &&
           read_number(seller->offer, amount_key(seller), &wanted) &&
           memcmp(&given, &wanted, sizeof given) == 0;
}

/* The case of an address's letters is only a checksum. */
static bool is_address(const json_t *object, const char *key, const char *address)
{
    return span_is_ignoring_case(jsonx_span(json_object_get(object, key)), address);
}

bool x402_adopt_offer(struct x402_seller *seller, int64_t version, const json_t *offer,
                      struct x402_refusal *refusal)
{
    struct ethereum_word amount;
    if (version != 1 && version != 2)
        return x402_refuse(refusal, X402_BAD_VERSION, "x402Version must be 1 or 2");
    json_decref(seller->offer);
    seller->offer = jsonx_share(offer);
    seller->version = (int)version;
    seller->is_adopted = true;
    return (jsonx_text(offer, "scheme") && jsonx_text(offer, "network") &&
            jsonx_text(offer, "asset") && jsonx_text(offer, "payTo") &&
            read_number(offer, amount_key(seller), &amount)) ||
           x402_refuse(refusal, X402_BAD_OFFER,
                       "an offer needs a scheme, a network, an asset, a payee and an amount");
}

/* A client may add to `extra`, and to nothing else. */
bool x402_repeats_offer(const struct x402_seller *seller, const json_t *payment)
{
    json_t *accepted = json_deep_copy(json_object_get(payment, "accepted"));
    json_t *extra = json_object_get(accepted, "extra"), *value;
    const char *key;
    void *next;
    json_object_foreach_safe(extra, next, key, value)
    {
        if (!json_object_get(json_object_get(seller->offer, "extra"), key))
            json_object_del(extra, key);
    }
    bool repeats = accepted && jsonx_equal(accepted, seller->offer);
    json_decref(accepted);
    return repeats;
}

/* What a payment says of the offer that it takes up. */
static bool check_terms(const struct x402_seller *seller, const json_t *payment,
                        struct x402_refusal *refusal)
{
    const json_t *offer = seller->offer;
    const json_t *terms = seller->version == 1 ? payment : json_object_get(payment, "accepted");
    if (jsonx_integer(payment, "x402Version", 0) != seller->version)
        return x402_refuse(refusal, X402_BAD_VERSION,
                           "this is no payment in the offer's x402Version");
    if (!jsonx_is(terms, "scheme", jsonx_text(offer, "scheme")))
        return x402_refuse(refusal, X402_WRONG_SCHEME, "the scheme is not the offer's");
    if (!jsonx_is(terms, "network", jsonx_text(offer, "network")))
        return x402_refuse(refusal, X402_WRONG_NETWORK, "the network is not the offer's");
    if (seller->version == 1)
        return true;
    if (!is_address(terms, "asset", jsonx_text(offer, "asset")))
        return x402_refuse(refusal, X402_BAD_PAYLOAD, "the asset is not the offer's");
    if (!is_address(terms, "payTo", jsonx_text(offer, "payTo")))
        return x402_refuse(refusal, X402_WRONG_PAYEE, "the payee is not the offer's");
    if (!has_amount(seller, terms, "amount"))
        return x402_refuse(refusal, X402_WRONG_AMOUNT, "the amount is not the offer's");
    return seller->is_adopted || x402_repeats_offer(seller, payment) ||
           x402_refuse(refusal, X402_BAD_PAYLOAD, "accepted is not the offer");
}

static bool check_validity(const json_t *authorization, int64_t now_s, struct x402_refusal *refusal)
{
    struct ethereum_word after, before, now = ethereum_number((uint64_t)now_s);
    if (!read_number(authorization, "validAfter", &after) ||
        !read_number(authorization, "validBefore", &before))
        return x402_refuse(refusal, X402_BAD_PAYLOAD,
                           "validAfter and validBefore must be decimal strings");
    if (memcmp(&now, &after, sizeof now) <= 0)
        return x402_refuse(refusal, X402_TOO_EARLY, "the payment is not valid yet");
    return memcmp(&now, &before, sizeof now) < 0 ||
           x402_refuse(refusal, X402_TOO_LATE, "the payment has expired");
}

static bool wants_authorization(const struct x402_seller *seller)
{
    return jsonx_is(seller->offer, "scheme", "exact") &&
           x402_chain_id(jsonx_text(seller->offer, "network"));
}

static bool check_payload(const struct x402_seller *seller, const json_t *payload, int64_t now_s,
                          struct x402_refusal *refusal)
{
    const json_t *authorization = json_object_get(payload, "authorization");
    if (!wants_authorization(seller))
        return json_object_size(payload) > 0 ||
               x402_refuse(refusal, X402_BAD_PAYLOAD, "it needs a payload");
    if (!jsonx_span(json_object_get(authorization, "nonce")).size ||
        !jsonx_text(authorization, "from") ||
        !jsonx_span(json_object_get(payload, "signature")).size)
        return x402_refuse(refusal, X402_BAD_PAYLOAD, "it needs a signature, a payer and a nonce");
    if (!is_address(authorization, "to", jsonx_text(seller->offer, "payTo")))
        return x402_refuse(refusal, X402_WRONG_PAYEE, "the payee is not the offer's");
    if (!has_amount(seller, authorization, "value"))
        return x402_refuse(refusal, X402_WRONG_AMOUNT, "the amount is not the offer's");
    return check_validity(authorization, now_s, refusal) &&
           (x402_signature_fits(seller->offer, payload) ||
            x402_refuse(refusal, X402_BAD_SIGNATURE,
                        "the signature does not fit the authorization"));
}

/* What makes a payment one of its own. In hexadecimal, another case does not make a new one. */
static struct sha256 hash_nonce(const struct x402_seller *seller, const json_t *payment)
{
    const json_t *authorization = jsonx_get(payment, "payload.authorization");
    struct buf name = {0};
    if (wants_authorization(seller)) {
        buf_add(&name, jsonx_span(json_object_get(authorization, "from")));
        buf_add(&name, jsonx_span(json_object_get(authorization, "nonce")));
        for (size_t i = 0; i < name.size; i++)
            name.data[i] = (char)tolower((unsigned char)name.data[i]);
    } else {
        jsonx_write(&name, json_object_get(payment, "payload"));
    }
    struct sha256 hash = crypto_sha256(buf_span(&name));
    buf_release(&name);
    return hash;
}

bool x402_verify(struct x402_seller *seller, const json_t *payment, int64_t now_s,
                 struct x402_refusal *refusal)
{
    if (!check_terms(seller, payment, refusal) ||
        !check_payload(seller, json_object_get(payment, "payload"), now_s, refusal))
        return false;
    struct sha256 hash = hash_nonce(seller, payment);
    return !json_object_get(seller->nonces, hash.hex) ||
           x402_refuse(refusal, X402_NONCE_USED, "the nonce has paid before");
}

/* Settling */

void x402_spend(struct x402_seller *seller, const json_t *payment)
{
    if (json_object_size(seller->nonces) == X402_MAX_NONCES)
        json_object_del(seller->nonces, json_object_iter_key(json_object_iter(seller->nonces)));
    struct sha256 hash = hash_nonce(seller, payment);
    json_object_set_new(seller->nonces, hash.hex, json_true());
}

/* What a seller on the official packages is left with. The first row is for no mishap. */
static const struct settlement {
    const char *mishap;
    const char *reason;
    bool names_transaction;
    bool spends;
} settlements[] = {
    {"ok", NULL, true, true},
    {"pending", "settlement_pending", true, false},
    {"reverted", "invalid_exact_evm_transaction_failed", true, false},
    {"lost", "fetch failed", false, true},
    {"timeout", "Facilitator settle failed (504): Gateway Timeout", false, true},
    {"unfunded", "insufficient_funds", false, false},
};

json_t *x402_settle(struct x402_seller *seller, const json_t *payment, const char *mishap)
{
    const struct settlement *settlement = &settlements[0];
    for (size_t i = 0; i < COUNT_OF(settlements); i++) {
        if (span_is(span_of(mishap), settlements[i].mishap))
            settlement = &settlements[i];
    }
    if (settlement->spends)
        x402_spend(seller, payment);
    if (!settlement->names_transaction)
        return x402_new_failed_receipt(seller, settlement->reason);

    struct sha256 nonce = hash_nonce(seller, payment);
    return json_pack("{sb ss* so ss ss*}", "success", !settlement->reason, "errorReason",
                     settlement->reason, "transaction", new_hash("transaction", span_of(nonce.hex)),
                     "network", jsonx_text(seller->offer, "network"), "payer",
                     jsonx_text(payment, "payload.authorization.from"));
}

json_t *x402_new_failed_receipt(const struct x402_seller *seller, const char *reason)
{
    const char *network = jsonx_text(seller->offer, "network");
    return json_pack("{sb ss ss ss}", "success", false, "errorReason", reason, "transaction", "",
                     "network", network ? network : "");
}

/* On the wire */

char *x402_encode(const json_t *value)
{
    char *json = jsonx_dump(value);
    struct buf encoded = {0};
    crypto_base64_encode(&encoded, span_of(json));
    free(json);
    return buf_take(&encoded);
}

json_t *x402_decode(const char *value)
{
    struct buf text = {0};
    struct error not_json;
    json_t *json = crypto_base64_decode(&text, span_of(value))
                       ? jsonx_parse(buf_span(&text), &not_json)
                       : NULL;
    buf_release(&text);
    return json ? json : jsonx_string(span_of(value));
}

json_t *x402_find_payment(const json_t *message, const struct headers *headers)
{
    const json_t *payload = json_object_get(json_object_get(message, "metadata"), X402_PAYLOAD_KEY);
    if (payload)
        return jsonx_share(payload);
    const char *value = headers_get(headers, X402_V2_HEADER);
    if (!value)
        value = headers_get(headers, X402_V1_HEADER);
    return value ? x402_decode(value) : NULL;
}

bool x402_has_payment(const json_t *message, const struct headers *headers)
{
    json_t *payment = x402_find_payment(message, headers);
    bool has_one = payment != NULL;
    json_decref(payment);
    return has_one;
}
