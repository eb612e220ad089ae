/* Hashes, randomness, UUIDs, signatures and the text forms of bytes, on libcrypto. */
#ifndef BASE_CRYPTO_H
#define BASE_CRYPTO_H

#include "src/base/buf.h"

#define SHA256_BYTES 32

/* Keeps libcrypto from freeing its tables at exit, which only takes time. Call it before any use.
 */
void crypto_skip_clean_up(void);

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

#define CRYPTO_MAX_RANDOM_BYTES 256
void crypto_random(void *bytes, size_t size);

/* Version 4 UUIDs: a random one, and one that is always the same for the same seed and number. */
struct uuid crypto_uuid(void);
struct uuid crypto_uuid_from(struct span seed, uint64_t number);

/* Ed25519. A private key is its 32-byte seed. */
#define ED25519_KEY_BYTES 32
#define ED25519_SIGNATURE_BYTES 64

/* Both append raw bytes. `seed` must be ED25519_KEY_BYTES long. */
void crypto_ed25519_public_key(struct buf *out, struct span seed);
void crypto_ed25519_sign(struct buf *out, struct span seed, struct span message);

/* False also for a key or signature of the wrong size. */
bool crypto_ed25519_verify(struct span public_key, struct span message, struct span signature);

/* Base58 in Bitcoin's alphabet. Its cost is quadratic, so longer text than this is refused. */
#define BASE58_MAX_CHARS 256
void crypto_base58_encode(struct buf *out, struct span bytes);
bool crypto_base58_decode(struct buf *out, struct span text);

/* Standard base64 with padding. Decoding also takes the URL alphabet and no padding. */
void crypto_base64_encode(struct buf *out, struct span bytes);
void crypto_base64url_encode(struct buf *out, struct span bytes); /* with "-_", and unpadded */
bool crypto_base64_decode(struct buf *out, struct span text);

#endif
