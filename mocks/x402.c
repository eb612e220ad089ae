#include "mocks/x402.h"

#include <ctype.h>
#include <inttypes.h>

#include "mocks/ethereum.h"
#include "mocks/loose.h"
#include "mocks/x402_signature.h"
#include "src/base/crypto.h"
#include "src/base/timestamp.h"

#define ASSET "0x036CbD53842c5426634e7929541eC2318f3dCF7e" /* USDC on the Base Sepolia testnet */
#define PAYEE "0x00000000000000000000000000000000000A55a1"
#define VALID_FOR_S 600

struct x402_seller {
    int version;
    int64_t amount;
    char *resource;
    const char *network;
    char *asset;
    char *payee;
    json_t *adopted; /* the offer of another seller, or NULL */
    json_t *nonces;  /* the hash of each, the oldest first */
    uint64_t payments_made;
};

const char *x402_network(int version)
{
    return version == 1 ? "base-sepolia" : "eip155:84532";
}

struct x402_seller *x402_seller_new(int version, int64_t amount, const char *resource)
{
    struct x402_seller *seller = mem_alloc(sizeof *seller);
    seller->version = version;
    seller->amount = amount;
    seller->resource = mem_strdup(resource);
    seller->network = x402_network(version);
    seller->asset = mem_strdup(ASSET);
    seller->payee = mem_strdup(PAYEE);
    seller->nonces = json_object();
    return seller;
}

void x402_seller_free(struct x402_seller *seller)
{
    if (!seller)
        return;
    json_decref(seller->nonces);
    json_decref(seller->adopted);
    free(seller->resource);
    free(seller->asset);
    free(seller->payee);
    free(seller);
}

/* The offer */

static json_t *new_offer(const struct x402_seller *seller)
{
    json_t *offer = json_pack(
        "{ss ss so ss ss si s{ss ss}}", "scheme", "exact", "network", seller->network,
        seller->version == 1 ? "maxAmountRequired" : "amount",
        jsonx_format("%" PRId64, seller->amount), "asset", seller->asset, "payTo", seller->payee,
        "maxTimeoutSeconds", VALID_FOR_S, "extra", "name", "USDC", "version", "2");
    if (seller->version == 1)
        json_object_update_new(offer,
                               json_pack("{ss ss ss}", "resource", seller->resource, "description",
                                         "One answer", "mimeType", "application/json"));
    return offer;
}

json_t *x402_new_demand(const struct x402_seller *seller, const char *why)
{
    json_t *resource = seller->version == 1 ? NULL : json_pack("{ss}", "url", seller->resource);
    return json_pack("{si ss so* s[o]}", "x402Version", seller->version, "error", why, "resource",
                     resource, "accepts", new_offer(seller));
}

/* Paying */

/* Takes `usual`, and returns it unless the step has something else to say. */
static json_t *chosen(const json_t *step, const char *key, json_t *usual)
{
    char *text = loose_text(json_object_get(step, key));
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
        json_pack("{so so so so so}", "to", chosen(step, "pay_to", json_string(seller->payee)),
                  "value", chosen(step, "amount", jsonx_format("%" PRId64, seller->amount)),
                  "validAfter", chosen(step, "valid_after", json_string("0")), "validBefore",
                  chosen(step, "valid_before", jsonx_format("%" PRId64, expiry_s)), "nonce",
                  new_nonce(seller, step));
    return x402_sign(offer, authorization);
}

json_t *x402_new_payment(struct x402_seller *seller, const json_t *step)
{
    json_t *network = chosen(step, "network", json_string(seller->network));
    json_t *accepted = new_offer(seller);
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

bool x402_refuse(struct x402_refusal *refusal, const char *code, const char *reason)
{
    refusal->code = code;
    return error_set(&refusal->error, "%s: %s", code, reason);
}

static bool read_number(const json_t *object, const char *key, int64_t *number)
{
    return span_to_integer(jsonx_span(json_object_get(object, key)), number);
}

static bool is_amount(const json_t *object, const char *key, int64_t amount)
{
    int64_t given;
    return read_number(object, key, &given) && given == amount;
}

/* The case of an address's letters is only a checksum. */
static bool is_address(const json_t *object, const char *key, const char *address)
{
    return span_is_ignoring_case(jsonx_span(json_object_get(object, key)), address);
}

bool x402_adopt_offer(struct x402_seller *seller, int64_t version, const json_t *offer,
                      struct x402_refusal *refusal)
{
    const char *asset = jsonx_text(offer, "asset"), *payee = jsonx_text(offer, "payTo");
    if (version != 1 && version != 2)
        return x402_refuse(refusal, X402_MALFORMED, "x402Version must be 1 or 2");
    seller->version = (int)version;
    seller->network = x402_network(seller->version);
    if (!jsonx_is(offer, "scheme", "exact") || !asset || !payee ||
        !read_number(offer, version == 1 ? "maxAmountRequired" : "amount", &seller->amount))
        return x402_refuse(refusal, X402_MALFORMED,
                           "an offer needs the scheme exact, an asset, a payee and an amount");
    free(seller->asset);
    free(seller->payee);
    seller->asset = mem_strdup(asset);
    seller->payee = mem_strdup(payee);
    json_decref(seller->adopted);
    seller->adopted = jsonx_share(offer);
    return jsonx_is(offer, "network", seller->network) ||
           x402_refuse(refusal, "NETWORK_MISMATCH", "the offer's network is not Base Sepolia");
}

static bool check_terms(const struct x402_seller *seller, const json_t *terms,
                        const json_t *authorization, struct x402_refusal *refusal)
{
    bool repeats_offer = seller->version == 2;
    if (!jsonx_is(terms, "network", seller->network))
        return x402_refuse(refusal, "NETWORK_MISMATCH", "the network is not the offer's");
    if (repeats_offer && !is_address(terms, "asset", seller->asset))
        return x402_refuse(refusal, X402_MALFORMED, "the asset is not the offer's");
    if (!is_address(authorization, "to", seller->payee) ||
        (repeats_offer && !is_address(terms, "payTo", seller->payee)))
        return x402_refuse(refusal, "INVALID_PAYEE", "the payee is not the offer's");
    if (!is_amount(authorization, "value", seller->amount) ||
        (repeats_offer && !is_amount(terms, "amount", seller->amount)))
        return x402_refuse(refusal, "INVALID_AMOUNT", "the amount is not the offer's");
    return true;
}

static bool check_validity(const json_t *authorization, int64_t now_s, struct x402_refusal *refusal)
{
    int64_t after_s, before_s;
    if (!read_number(authorization, "validAfter", &after_s) ||
        !read_number(authorization, "validBefore", &before_s))
        return x402_refuse(refusal, X402_MALFORMED,
                           "validAfter and validBefore must be decimal strings");
    if (now_s <= after_s)
        return x402_refuse(refusal, "EXPIRED_PAYMENT", "the payment is not valid yet");
    return now_s < before_s || x402_refuse(refusal, "EXPIRED_PAYMENT", "the payment has expired");
}

/* A seller finds the offer that a payment repeats by comparing all of it. A facilitator does not.
 */
static bool check_signed_offer(const struct x402_seller *seller, const json_t *payment,
                               struct x402_refusal *refusal)
{
    json_t *offer = seller->adopted ? json_incref(seller->adopted) : new_offer(seller);
    bool repeated = seller->version == 1 || seller->adopted ||
                    jsonx_equal(json_object_get(payment, "accepted"), offer);
    bool fits = x402_signature_fits(offer, json_object_get(payment, "payload"));
    json_decref(offer);
    if (!repeated)
        return x402_refuse(refusal, X402_MALFORMED, "accepted is not the offer");
    return fits || x402_refuse(refusal, "INVALID_SIGNATURE",
                               "the signature does not fit the authorization");
}

/* A nonce is hexadecimal, so changing its case does not make it a new one. */
static struct sha256 hash_nonce(const json_t *payment)
{
    struct span nonce = jsonx_span(jsonx_get(payment, "payload.authorization.nonce"));
    char *lower = span_copy(nonce);
    for (size_t i = 0; i < nonce.size; i++)
        lower[i] = (char)tolower((unsigned char)lower[i]);
    struct sha256 hash = crypto_sha256((struct span){lower, nonce.size});
    free(lower);
    return hash;
}

bool x402_verify(struct x402_seller *seller, const json_t *payment, int64_t now_s,
                 struct x402_refusal *refusal)
{
    const json_t *terms = seller->version == 1 ? payment : json_object_get(payment, "accepted");
    const json_t *authorization = jsonx_get(payment, "payload.authorization");
    struct span nonce = jsonx_span(json_object_get(authorization, "nonce"));
    if (jsonx_integer(payment, "x402Version", 0) != seller->version)
        return x402_refuse(refusal, X402_MALFORMED,
                           "this is no payment in the offer's x402Version");
    if (!jsonx_is(terms, "scheme", "exact"))
        return x402_refuse(refusal, X402_MALFORMED, "the scheme is not the offer's");
    if (!nonce.size || !jsonx_text(authorization, "from") ||
        !jsonx_span(jsonx_get(payment, "payload.signature")).size)
        return x402_refuse(refusal, X402_MALFORMED, "it needs a signature, a payer and a nonce");
    if (!check_terms(seller, terms, authorization, refusal) ||
        !check_validity(authorization, now_s, refusal) ||
        !check_signed_offer(seller, payment, refusal))
        return false;
    struct sha256 hash = hash_nonce(payment);
    return !json_object_get(seller->nonces, hash.hex) ||
           x402_refuse(refusal, "DUPLICATE_NONCE", "the nonce has paid before");
}

bool x402_accept(struct x402_seller *seller, const json_t *payment, int64_t now_s,
                 struct x402_refusal *refusal)
{
    if (!x402_verify(seller, payment, now_s, refusal))
        return false;
    x402_spend(seller, payment);
    return true;
}

void x402_spend(struct x402_seller *seller, const json_t *payment)
{
    if (json_object_size(seller->nonces) == X402_MAX_NONCES)
        json_object_del(seller->nonces, json_object_iter_key(json_object_iter(seller->nonces)));
    struct sha256 hash = hash_nonce(payment);
    json_object_set_new(seller->nonces, hash.hex, json_true());
}

json_t *x402_new_receipt(const struct x402_seller *seller, const json_t *payment)
{
    const json_t *authorization = jsonx_get(payment, "payload.authorization");
    struct span nonce = jsonx_span(json_object_get(authorization, "nonce"));
    return json_pack("{sb so ss sO}", "success", true, "transaction",
                     new_hash("transaction", nonce), "network", seller->network, "payer",
                     json_object_get(authorization, "from"));
}

json_t *x402_new_failed_receipt(const struct x402_seller *seller, const char *code)
{
    return json_pack("{sb ss ss ss}", "success", false, "errorReason", code, "transaction", "",
                     "network", seller->network);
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
