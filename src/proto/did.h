/* Bindu's DIDs: names, documents, and signatures on requests and parts. Keys are Ed25519. */
#ifndef PROTO_DID_H
#define PROTO_DID_H

#include "src/base/crypto.h"
#include "src/base/jsonx.h"

#define DID_SIGNATURE_KEY "did.message.signature" /* in a part's metadata */
#define DID_KEY_TYPE "Ed25519VerificationKey2020"

/* A public key. */
struct did_key {
    char bytes[ED25519_KEY_BYTES];
};

/* `seed`, here and below, is a private key of ED25519_KEY_BYTES. */
struct did_key did_key_from_seed(struct span seed);

/* Keys as text are base58. Decoding fails unless the text holds exactly one key. */
bool did_key_decode(struct span text, struct did_key *key);
json_t *did_key_encode(const struct did_key *key);

/* A new string: did:bindu:AUTHOR:NAME:ID, where ID is a digest of the key. */
char *did_make(const char *author, const char *name, const struct did_key *key);

json_t *did_document_new(const char *did, const struct did_key *key);

/* The first key under `authentication`, or else under `verificationMethod`. */
bool did_document_read_key(const json_t *document, struct did_key *key);

/*
 * Appends what a request's signature covers: the bytes that Python's json.dumps(sort_keys=True)
 * gives for {body, did, timestamp}, since that is how an agent rebuilds them.
 */
void did_add_signed_text(struct buf *out, struct span body, const char *did, int64_t unix_s);

/* Sets X-DID, X-DID-Timestamp and X-DID-Signature in the object `headers`. */
void did_sign_request(json_t *headers, struct span seed, const char *did, struct span body,
                      int64_t unix_s);

/* Whether `signature`, in base58, is the key's over `text`. */
bool did_verify_text(const struct did_key *key, struct span text, struct span signature);

#endif
