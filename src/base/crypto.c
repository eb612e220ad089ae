/*
 * Hashes use libcrypto's older functions, and random bytes come from the kernel. Its EVP and RAND
 * functions load their provider on first use, which takes longer than the rest of a first plan.
 */
#define OPENSSL_API_COMPAT 10101

#include "src/base/crypto.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

/* libcrypto fails at these only when it is out of memory or broken. */
static void require(int succeeded)
{
    if (succeeded != 1) {
        fputs("libcrypto failed\n", stderr);
        abort();
    }
}

void crypto_skip_clean_up(void)
{
    require(OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL));
}

struct sha256 crypto_sha256(struct span bytes)
{
    static const char digits[] = "0123456789abcdef";
    struct sha256 hash = {0};
    SHA256_CTX context;
    require(SHA256_Init(&context) && SHA256_Update(&context, bytes.data, bytes.size) &&
            SHA256_Final(hash.bytes, &context));
    for (size_t i = 0; i < SHA256_BYTES; i++) {
        hash.hex[2 * i] = digits[hash.bytes[i] >> 4];
        hash.hex[2 * i + 1] = digits[hash.bytes[i] & 15];
    }
    return hash;
}

bool crypto_secrets_equal(struct span a, struct span b)
{
    struct sha256 a_hash = crypto_sha256(a);
    struct sha256 b_hash = crypto_sha256(b);
    return CRYPTO_memcmp(a_hash.bytes, b_hash.bytes, SHA256_BYTES) == 0;
}

void crypto_random(void *bytes, size_t size)
{
    assert(size <= CRYPTO_MAX_RANDOM_BYTES);
    if (getentropy(bytes, size) != 0) {
        perror("getentropy");
        abort();
    }
}

struct uuid crypto_uuid(void)
{
    char seed[16];
    crypto_random(seed, sizeof seed);
    return crypto_uuid_from((struct span){seed, sizeof seed}, 0);
}

struct uuid crypto_uuid_from(struct span seed, uint64_t number)
{
    struct buf input = {0};
    buf_printf(&input, "%" PRIu64 ":", number);
    buf_add(&input, seed);
    struct sha256 hash = crypto_sha256(buf_span(&input));
    buf_release(&input);

    struct uuid uuid;
    const char *hex = hash.hex;
    char variant = "89ab"[hash.bytes[SHA256_BYTES - 1] & 3];
    snprintf(uuid.text, sizeof uuid.text, "%.8s-%.4s-4%.3s-%c%.3s-%.12s", hex, hex + 8, hex + 12,
             variant, hex + 15, hex + 18);
    return uuid;
}

static const unsigned char *bytes_of(struct span span)
{
    return (const unsigned char *)(span.data ? span.data : "");
}

static EVP_PKEY *private_key(struct span seed)
{
    assert(seed.size == ED25519_KEY_BYTES);
    return mem_check(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, bytes_of(seed), seed.size));
}

void crypto_ed25519_public_key(struct buf *out, struct span seed)
{
    unsigned char bytes[ED25519_KEY_BYTES];
    size_t size = sizeof bytes;
    EVP_PKEY *key = private_key(seed);
    require(EVP_PKEY_get_raw_public_key(key, bytes, &size));
    buf_add(out, (struct span){(const char *)bytes, size});
    EVP_PKEY_free(key);
}

void crypto_ed25519_sign(struct buf *out, struct span seed, struct span message)
{
    unsigned char signature[ED25519_SIGNATURE_BYTES];
    size_t size = sizeof signature;
    EVP_PKEY *key = private_key(seed);
    EVP_MD_CTX *context = mem_check(EVP_MD_CTX_new());
    require(EVP_DigestSignInit(context, NULL, NULL, NULL, key));
    require(EVP_DigestSign(context, signature, &size, bytes_of(message), message.size));
    buf_add(out, (struct span){(const char *)signature, size});
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
}

bool crypto_ed25519_verify(struct span public_key, struct span message, struct span signature)
{
    EVP_PKEY *key =
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, bytes_of(public_key), public_key.size);
    EVP_MD_CTX *context = mem_check(EVP_MD_CTX_new());
    bool valid = key && EVP_DigestVerifyInit(context, NULL, NULL, NULL, key) == 1 &&
                 EVP_DigestVerify(context, bytes_of(signature), signature.size, bytes_of(message),
                                  message.size) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    /* libcurl would take an error left on this thread's queue for one of its own. */
    ERR_clear_error();
    return valid;
}

static const char base58_alphabet[] = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

/* Appends the digits of a number in another base, most significant first, leading zeros kept. */
static void change_base(struct buf *out, struct span digits, unsigned from, unsigned to)
{
    struct buf reversed = {0};
    for (size_t i = 0; i < digits.size; i++) {
        unsigned carry = (unsigned char)digits.data[i];
        if (!carry && !reversed.size)
            buf_add_char(out, 0);
        for (size_t j = 0; j < reversed.size; j++, carry /= to) {
            carry += (unsigned char)reversed.data[j] * from;
            reversed.data[j] = (char)(carry % to);
        }
        for (; carry; carry /= to)
            buf_add_char(&reversed, (char)(carry % to));
    }
    for (size_t j = reversed.size; j--;)
        buf_add_char(out, reversed.data[j]);
    buf_release(&reversed);
}

void crypto_base58_encode(struct buf *out, struct span bytes)
{
    size_t start = out->size;
    change_base(out, bytes, 256, 58);
    for (size_t i = start; i < out->size; i++)
        out->data[i] = base58_alphabet[(unsigned char)out->data[i]];
}

bool crypto_base58_decode(struct buf *out, struct span text)
{
    char digits[BASE58_MAX_CHARS];
    if (text.size > sizeof digits)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = text.data[i] ? strchr(base58_alphabet, text.data[i]) : NULL;
        if (!digit)
            return false;
        digits[i] = (char)(digit - base58_alphabet);
    }
    change_base(out, (struct span){digits, text.size}, 58, 256);
    return true;
}

void crypto_base64_encode(struct buf *out, struct span bytes)
{
    enum {
        BLOCK_BYTES = 3 * 256
    };
    unsigned char text[BLOCK_BYTES / 3 * 4 + 1];
    for (; bytes.size; bytes = span_from(bytes, BLOCK_BYTES)) {
        struct span block = span_slice(bytes, 0, BLOCK_BYTES);
        EVP_EncodeBlock(text, (const unsigned char *)block.data, (int)block.size);
        buf_add_text(out, (const char *)text);
    }
}

void crypto_base64url_encode(struct buf *out, struct span bytes)
{
    size_t at = out->size;
    crypto_base64_encode(out, bytes);
    for (; at < out->size && out->data[at] != '='; at++) {
        if (out->data[at] == '+' || out->data[at] == '/')
            out->data[at] = out->data[at] == '+' ? '-' : '_';
    }
    buf_truncate(out, at);
}

/* EVP_DecodeBlock would count padding as data, and knows only one alphabet. */
bool crypto_base64_decode(struct buf *out, struct span text)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (int padding = 0; padding < 2 && span_ends_with(text, "="); padding++)
        text.size--;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        int c = text.data[i] == '-' ? '+' : text.data[i] == '_' ? '/' : text.data[i];
        const char *digit = c ? strchr(alphabet, c) : NULL;
        if (!digit)
            return false;
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            buf_add_char(out, (char)(bits >> bit_count));
        }
    }
    return text.size % 4 != 1;
}
