#include "src/gateway/idempotency.h"

#include <assert.h>
#include <search.h>
#include <stdio.h>
#include <string.h>

static int compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct idempotency_key));
}

struct idempotency_key idempotency_key_of(size_t caller, const char *header, struct span body)
{
    char *text = header && *header ? buf_format("%zu header %s", caller, header)
                                   : buf_format("%zu body %s", caller, crypto_sha256(body).hex);
    struct sha256 hash = crypto_sha256(span_of(text));
    free(text);
    struct idempotency_key key;
    memcpy(key.bytes, hash.bytes, sizeof key.bytes);
    return key;
}

void idempotency_forget(struct idempotency *table, struct idempotency_entry *entry)
{
    tdelete(entry, &table->tree, compare_keys);
    table->count--;
    free(entry);
}

static void forget_oldest(struct idempotency *table)
{
    struct idempotency_entry *oldest = table->oldest_ended;
    table->oldest_ended = oldest->next_ended;
    idempotency_forget(table, oldest);
}

void idempotency_release(struct idempotency *table)
{
    while (table->oldest_ended)
        forget_oldest(table);
    assert(!table->tree);
}

const struct idempotency_entry *idempotency_find(struct idempotency *table,
                                                 const struct idempotency_key *key, uint64_t now_ms)
{
    /* All entries are kept equally long, so they expire in the order that they ended. */
    while (table->oldest_ended && table->oldest_ended->expires_ms <= now_ms)
        forget_oldest(table);
    struct idempotency_entry **node = tfind(key, &table->tree, compare_keys);
    return node ? *node : NULL;
}

uint64_t idempotency_wait_ms(const struct idempotency *table, uint64_t now_ms)
{
    return table->oldest_ended ? table->oldest_ended->expires_ms - now_ms : IDEMPOTENCY_KEEP_MS;
}

struct idempotency_entry *idempotency_begin(struct idempotency *table,
                                            const struct idempotency_key *key,
                                            const char *session_id)
{
    struct idempotency_entry *entry = mem_alloc(sizeof *entry);
    entry->key = *key;
    entry->in_flight = true;
    snprintf(entry->session_id.text, sizeof entry->session_id.text, "%s", session_id);
    mem_check(tsearch(entry, &table->tree, compare_keys));
    table->count++;
    return entry;
}

void idempotency_keep(struct idempotency *table, struct idempotency_entry *entry, uint64_t now_ms)
{
    entry->in_flight = false;
    entry->expires_ms = now_ms + IDEMPOTENCY_KEEP_MS;
    if (table->oldest_ended)
        table->newest_ended->next_ended = entry;
    else
        table->oldest_ended = entry;
    table->newest_ended = entry;
}
