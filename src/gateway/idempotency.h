/*
 * Remembers which plans have run, so that a request sent twice does its work once. An entry lives
 * while its plan runs and for a while after. Each operation is logarithmic in the entries.
 */
#ifndef GATEWAY_IDEMPOTENCY_H
#define GATEWAY_IDEMPOTENCY_H

#include "src/base/crypto.h"

#define IDEMPOTENCY_KEEP_MS 300000

struct idempotency_key {
    unsigned char bytes[SHA256_BYTES];
};

struct idempotency_entry {
    struct idempotency_key key; /* first, so that an entry compares as its key */
    struct uuid session_id;
    bool in_flight;
    uint64_t expires_ms;
    struct idempotency_entry *next_ended;
};

/* `struct idempotency table = {0}` is empty. */
struct idempotency {
    void *tree;
    struct idempotency_entry *oldest_ended, *newest_ended;
    size_t count; /* in flight and ended, as of the last idempotency_find. The user bounds it */
};

/* No entry may be in flight. */
void idempotency_release(struct idempotency *table);

/* The key of one caller's Idempotency-Key header or, if that is NULL or empty, of its body. */
struct idempotency_key idempotency_key_of(size_t caller, const char *header, struct span body);

/* The live entry under `key`, valid until the table is next used; or NULL. */
const struct idempotency_entry *
idempotency_find(struct idempotency *table, const struct idempotency_key *key, uint64_t now_ms);

/* How long until an entry expires, as of idempotency_find at `now_ms`. */
uint64_t idempotency_wait_ms(const struct idempotency *table, uint64_t now_ms);

/* Adds an entry in flight under a key that was not found. One of the next two must follow. */
struct idempotency_entry *idempotency_begin(struct idempotency *table,
                                            const struct idempotency_key *key,
                                            const char *session_id);
void idempotency_keep(struct idempotency *table, struct idempotency_entry *entry, uint64_t now_ms);
void idempotency_forget(struct idempotency *table, struct idempotency_entry *entry);

#endif
