#include "src/base/jwk.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

#include "src/base/crypto.h"

#define P256_BYTES ((size_t)32)
#define RSA_MAX_BYTES 2048

/* Appends a member's bytes, and says whether there were from `least` to `most` of them. */
static bool decode(struct buf *out, const json_t *key, const char *name, size_t least, size_t most)
{
    size_t before = out->size;
    return crypto_base64_decode(out, jsonx_span(json_object_get(key, name))) &&
           out->size - before >= least && out->size - before <= most;
}

static BIGNUM *new_number(struct span bytes)
{
    return mem_check(BN_bin2bn((const unsigned char *)bytes.data, (int)bytes.size, NULL));
}

static enum jwk_result verify_sha256(const char *kind, OSSL_PARAM_BLD *members, struct span message,
                                     struct span signature)
{
    OSSL_PARAM *params = mem_check(OSSL_PARAM_BLD_to_param(members));
    EVP_PKEY_CTX *maker = mem_check(EVP_PKEY_CTX_new_from_name(NULL, kind, NULL));
    EVP_MD_CTX *digest = mem_check(EVP_MD_CTX_new());
    EVP_PKEY *key = NULL;
    enum jwk_result result = JWK_UNUSABLE;
    if (EVP_PKEY_fromdata_init(maker) == 1 &&
        EVP_PKEY_fromdata(maker, &key, EVP_PKEY_PUBLIC_KEY, params) == 1 &&
        EVP_DigestVerifyInit(digest, NULL, EVP_sha256(), NULL, key) == 1)
        result = EVP_DigestVerify(digest, (const unsigned char *)signature.data, signature.size,
                                  (const unsigned char *)message.data, message.size) == 1
                     ? JWK_VALID
                     : JWK_INVALID;
    EVP_MD_CTX_free(digest);
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(maker);
    OSSL_PARAM_free(params);
    ERR_clear_error();
    return result;
}

/* JWS puts r and s side by side, where libcrypto wants DER. */
static enum jwk_result verify_on_p256(struct span point, struct span message, struct span signature)
{
    if (signature.size != 2 * P256_BYTES)
        return JWK_INVALID;
    ECDSA_SIG *pair = mem_check(ECDSA_SIG_new());
    ECDSA_SIG_set0(pair, new_number(span_slice(signature, 0, P256_BYTES)),
                   new_number(span_from(signature, P256_BYTES)));
    unsigned char *der = NULL;
    int size = i2d_ECDSA_SIG(pair, &der);
    OSSL_PARAM_BLD *members = mem_check(OSSL_PARAM_BLD_new());
    OSSL_PARAM_BLD_push_utf8_string(members, OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
    OSSL_PARAM_BLD_push_octet_string(members, OSSL_PKEY_PARAM_PUB_KEY, point.data, point.size);
    enum jwk_result result =
        verify_sha256("EC", members, message, (struct span){mem_check(der), (size_t)size});
    OSSL_PARAM_BLD_free(members);
    OPENSSL_free(der);
    ECDSA_SIG_free(pair);
    return result;
}

static enum jwk_result verify_es256(const json_t *key, struct span message, struct span signature)
{
    struct buf point = {0};
    buf_add_char(&point, POINT_CONVERSION_UNCOMPRESSED);
    enum jwk_result result = JWK_UNUSABLE;
    if (jsonx_is(key, "kty", "EC") && jsonx_is(key, "crv", "P-256") &&
        decode(&point, key, "x", P256_BYTES, P256_BYTES) &&
        decode(&point, key, "y", P256_BYTES, P256_BYTES))
        result = verify_on_p256(buf_span(&point), message, signature);
    buf_release(&point);
    return result;
}

static enum jwk_result verify_rs256(const json_t *key, struct span message, struct span signature)
{
    struct buf modulus = {0}, exponent = {0};
    enum jwk_result result = JWK_UNUSABLE;
    if (jsonx_is(key, "kty", "RSA") && decode(&modulus, key, "n", 1, RSA_MAX_BYTES) &&
        decode(&exponent, key, "e", 1, RSA_MAX_BYTES)) {
        BIGNUM *n = new_number(buf_span(&modulus)), *e = new_number(buf_span(&exponent));
        OSSL_PARAM_BLD *members = mem_check(OSSL_PARAM_BLD_new());
        OSSL_PARAM_BLD_push_BN(members, OSSL_PKEY_PARAM_RSA_N, n);
        OSSL_PARAM_BLD_push_BN(members, OSSL_PKEY_PARAM_RSA_E, e);
        result = verify_sha256("RSA", members, message, signature);
        OSSL_PARAM_BLD_free(members);
        BN_free(n);
        BN_free(e);
    }
    buf_release(&modulus);
    buf_release(&exponent);
    return result;
}

static enum jwk_result verify_eddsa(const json_t *key, struct span message, struct span signature)
{
    if (jsonx_is(key, "crv", "Ed448"))
        return JWK_UNKNOWN;
    struct buf point = {0};
    enum jwk_result result = JWK_UNUSABLE;
    if (jsonx_is(key, "kty", "OKP") && jsonx_is(key, "crv", "Ed25519") &&
        decode(&point, key, "x", ED25519_KEY_BYTES, ED25519_KEY_BYTES))
        result =
            crypto_ed25519_verify(buf_span(&point), message, signature) ? JWK_VALID : JWK_INVALID;
    buf_release(&point);
    return result;
}

enum jwk_result jwk_verify(const json_t *key, const char *algorithm, struct span message,
                           struct span signature)
{
    struct span name = span_of(algorithm);
    if (span_is(name, "ES256"))
        return verify_es256(key, message, signature);
    if (span_is(name, "RS256"))
        return verify_rs256(key, message, signature);
    if (span_is(name, "EdDSA") || span_is(name, "Ed25519"))
        return verify_eddsa(key, message, signature);
    return JWK_UNKNOWN;
}
