/* Verifies JWS signatures (RFC 7515) with public JSON Web Keys (RFC 7517), on libcrypto. */
#ifndef BASE_JWK_H
#define BASE_JWK_H

#include "src/base/jsonx.h"

enum jwk_result {
    JWK_VALID,
    JWK_INVALID,  /* the signature is not this key's over these bytes */
    JWK_UNUSABLE, /* the key is malformed, or of another kind than the algorithm needs */
    JWK_UNKNOWN,  /* the algorithm is not ES256, RS256, or EdDSA on Ed25519 */
};

/* `signature` is raw bytes, as JWS lays them out. */
enum jwk_result jwk_verify(const json_t *key, const char *algorithm, struct span message,
                           struct span signature);

#endif
