/*
 * As much of Ethereum's cryptography as a payment needs: Keccak-256, and secp256k1 signatures from
 * which the signer's address is recovered. It is for test keys, and is not constant-time.
 */
#ifndef BASE_ETHEREUM_H
#define BASE_ETHEREUM_H

#include "src/base/span.h"

#define ETHEREUM_WORD_BYTES 32
#define ETHEREUM_ADDRESS_BYTES 20
#define ETHEREUM_SIGNATURE_BYTES 65

/* A hash, a key, a number or an address: big-endian, with zeros in front. */
struct ethereum_word {
    unsigned char bytes[ETHEREUM_WORD_BYTES];
};

struct ethereum_signature {
    struct ethereum_word r, s;
    unsigned char v; /* 27 or 28 */
};

struct ethereum_word ethereum_hash(struct span bytes);

struct ethereum_word ethereum_number(uint64_t number);

/* Reads "0x" and exactly `size` bytes in hexadecimal, of either case. */
bool ethereum_read_hex(struct span text, void *bytes, size_t size);

/* "0x" and lower-case hexadecimal, for the caller to free. */
char *ethereum_hex(const void *bytes, size_t size);

/* Both leave zero for text that is not an address, or a decimal number below 2^256. */
bool ethereum_read_address(struct span text, struct ethereum_word *address);
bool ethereum_read_number(struct span text, struct ethereum_word *number);

struct ethereum_word ethereum_address_of(struct ethereum_word key);

/* The same key and digest always give the same signature. */
struct ethereum_signature ethereum_sign(struct ethereum_word key, struct ethereum_word digest);

/* As token contracts do, this refuses the twin of a signature, with `s` in the upper half. */
bool ethereum_signed_by(struct ethereum_word address, struct ethereum_word digest,
                        const struct ethereum_signature *signature);

#endif
