/*
 * All that carries a secret or a key: x402 headers and their removal, Hydra's tokens, and DIDs.
 * What is encoded reads back. A payment's signature and its header are removed whole. A token can
 * be sent in a header, and the text that is signed holds the body.
 */
#include "src/base/fuzz/testkit.h"
#include "src/proto/hydra.h"
#include "src/proto/secrets.h"
#include "src/proto/x402.h"

#define SEED "0123456789abcdef0123456789abcdef"

/* A header gives an object or nothing, and what is encoded reads back. */
static void check_headers(struct span input, const json_t *value)
{
    const char *name;
    json_t *headers = json_pack("{so}", "payment-required", jsonx_string(input));
    json_t *read = x402_read_demand(headers, NULL, &name);
    fuzz_require((!read || json_is_object(read)) && x402_is_payment_header(name));
    json_decref(read);

    if (json_is_object(value)) {
        struct buf encoded = {0};
        x402_encode_payment(&encoded, value);
        json_object_set_new(headers, "x-payment-response", jsonx_string(buf_span(&encoded)));
        read = x402_read_receipt(headers);
        fuzz_require(jsonx_equal(read, value));
        json_decref(read);
        buf_release(&encoded);
    }
    json_decref(headers);
}

static void require_removed(const struct secrets *secrets, struct span secret)
{
    json_t *clean = secrets_clean_json(secrets, jsonx_string(secret));
    fuzz_require(span_is(jsonx_span(clean), SECRETS_PAYMENT_REMOVED));
    json_decref(clean);
}

static void check_removal(const json_t *payment)
{
    struct span signature = jsonx_span(jsonx_get(payment, "payload.signature"));
    if (signature.size < SECRETS_MIN_BYTES)
        return;
    struct secrets secrets = {0};
    struct buf header = {0};
    fuzz_require(secrets_add_payment(&secrets, payment) > 0);
    x402_encode_payment(&header, payment);
    require_removed(&secrets, signature);
    require_removed(&secrets, buf_span(&header));

    /* Each of these is too short to be a secret. */
    json_t *innocent = json_pack("{s[s i n]}", "paid", "0x12345", 12345678);
    json_t *kept = secrets_clean_json(&secrets, json_incref(innocent));
    fuzz_require(jsonx_equal(kept, innocent));
    json_decref(kept);
    json_decref(innocent);
    buf_release(&header);
    secrets_release(&secrets);
}

static bool check_token(struct span body)
{
    struct hydra_token token;
    struct error error;
    fuzz_require(!hydra_read_token(401, body, &token, &error));
    fuzz_require(!error.message[strspn(error.message, "HTP 401()_abcdefghijklmnopqrstuvwxyz")]);
    if (!hydra_read_token(200, body, &token, &error))
        return false;
    fuzz_require(*token.text && !strpbrk(token.text, "\r\n"));
    fuzz_require(token.life_ms >= 0 && token.life_ms <= HYDRA_MAX_TOKEN_LIFE_S * INT64_C(1000));
    free(token.text);
    return true;
}

/* A key that is read is one that a document of ours would give back; and it signed nothing here. */
static bool check_document(const json_t *document)
{
    struct did_key key, again, ours;
    if (!did_document_read_key(document, &key))
        return false;
    json_t *written = did_document_new("did:a:b", &key);
    fuzz_require(did_document_read_key(written, &again) && !memcmp(&key, &again, sizeof key));
    ours = did_key_from_seed(span_of(SEED));
    fuzz_require(!did_verify_text(&ours, span_of("a"), jsonx_span(jsonx_get(document, "id"))));
    json_decref(written);
    return true;
}

/* The text under a signature is ASCII, and holds the body whole. */
static void check_signed_text(struct span body)
{
    struct buf text = {0};
    struct error error;
    did_add_signed_text(&text, body, "did:a:b", 1);
    json_t *read = jsonx_parse(buf_span(&text), &error), *wanted = jsonx_string(body);
    fuzz_require(span_count_ascii(buf_span(&text)) == text.size);
    fuzz_require(jsonx_equal(json_object_get(read, "body"), wanted));
    json_decref(wanted);
    json_decref(read);
    buf_release(&text);
}

static bool run(struct span input)
{
    struct error error;
    json_t *value = jsonx_parse(input, &error);
    check_headers(input, value);
    check_removal(value);
    check_signed_text(input);
    bool has_token = check_token(input), has_key = check_document(value);
    json_decref(value);
    return has_token || has_key;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples = FUZZ_LIST(
        "{\"x402Version\":2,\"payload\":{\"signature\":\"0xAbCdef012345é😀\",\"authorization\":"
        "{\"from\":\"0x33333333\",\"nonce\":[\"0x0a0a0a0a\"]}}}",
        "eyJ4NDAyVmVyc2lvbiI6MX0=",
        "{\"access_token\":\"ory_at.1\",\"expires_in\":3599,\"error\":\"invalid_client\"}",
        "{\"id\":\"2g\",\"authentication\":[\"#a\"],\"verificationMethod\":[{\"publicKeyBase58\":"
        "\"11111111111111111111111111111112\"}]}"),
    .words = FUZZ_LIST("\\u0000", "\\ud83d\\ude00", "\\r\\n", "0x", "1e300", "-", "null", "="),
};
