#include "src/base/crypto.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <string.h>

/* libcrypto fails at these only when it is out of memory or broken. */
static void require(int succeeded)
{
    if (succeeded != 1) {
        fputs("libcrypto failed\n", stderr);
        abort();
    }
}

struct sha256 crypto_sha256(struct span bytes)
{
    static const char digits[] = "0123456789abcdef";
    struct sha256 hash = {0};
    require(EVP_Digest(bytes.data, bytes.size, hash.bytes, NULL, EVP_sha256(), NULL));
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
    assert(size <= INT_MAX);
    require(RAND_bytes(bytes, (int)size));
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
