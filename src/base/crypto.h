/* Hashes, randomness, UUIDs and base64, on libcrypto. */
#ifndef BASE_CRYPTO_H
#define BASE_CRYPTO_H

#include "src/base/buf.h"

#define SHA256_BYTES 32

struct sha256 {
    unsigned char bytes[SHA256_BYTES];
    char hex[2 * SHA256_BYTES + 1];
};

struct uuid {
    char text[37];
};

struct sha256 crypto_sha256(struct span bytes);

/* Compares in a time that says nothing about where the two differ. */
bool crypto_secrets_equal(struct span a, struct span b);

void crypto_random(void *bytes, size_t size);

/* Version 4 UUIDs: a random one, and one that is always the same for the same seed and number. */
struct uuid crypto_uuid(void);
struct uuid crypto_uuid_from(struct span seed, uint64_t number);

/* Standard base64 with padding. Decoding also takes the URL alphabet and no padding. */
void crypto_base64_encode(struct buf *out, struct span bytes);
bool crypto_base64_decode(struct buf *out, struct span text);

#endif
