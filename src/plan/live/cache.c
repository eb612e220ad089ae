#include "src/plan/live/cache.h"

#include <string.h>
#include <sys/queue.h>

#include "src/proto/live_index.h"

static const struct index {
    const char *uri;
    int64_t ttl_ms;
    json_t *(*read)(struct span text, struct error *error);
} indexes[] = {
    {LIVE_INDEX_SKILLS, LIVE_CACHE_SKILLS_MS, live_index_read_skills},
    {LIVE_INDEX_AUTOMATIONS, LIVE_CACHE_AUTOMATIONS_MS, live_index_read_automations},
};

/* What a fetch came to. A string, shared so that it outlasts its place in the cache. */
struct answer {
    json_t *text;
    bool failed; /* the text says why */
};

/* One index of one connection. */
struct slot {
    struct live_cache *cache;
    const struct index *index;
    size_t connection;
    struct answer answer; /* has no text until the first fetch ends */
    int64_t expires_ms;
    struct live_fetch *fetch; /* the one that readers share */
};

/* Waits for exactly one of `awaited`, `fetch` and `timer`. */
struct live_read {
    LIST_ENTRY(live_read) link;
    struct live_cache *cache;
    const struct index *index; /* NULL for a body */
    char *uri;
    size_t connection;
    bool fresh;
    struct slot *awaited;
    struct live_fetch *fetch;
    uint64_t timer; /* delivers the answer */
    struct answer answer;
    live_fetch_done *on_done;
    void *arg;
};

struct live_cache {
    struct io *io;
    const json_t *connections;
    live_cache_complaint *complain;
    struct slot *slots;
    size_t slot_count;
    LIST_HEAD(, live_read) reads;
};

struct live_cache *live_cache_new(struct io *io, const json_t *connections,
                                  live_cache_complaint *complain)
{
    struct live_cache *cache = mem_alloc(sizeof *cache);
    *cache = (struct live_cache){.io = io, .connections = connections, .complain = complain};
    for (size_t i = 0; i < json_array_size(connections) * COUNT_OF(indexes); i++) {
        cache->slots = mem_grow(cache->slots, i, sizeof *cache->slots);
        cache->slots[cache->slot_count++] =
            (struct slot){cache, &indexes[i % COUNT_OF(indexes)], i / COUNT_OF(indexes)};
    }
    return cache;
}

static struct slot *slot_of(const struct live_read *read)
{
    size_t index = (size_t)(read->index - indexes);
    return &read->cache->slots[read->connection * COUNT_OF(indexes) + index];
}

static struct answer failure(const char *error)
{
    return (struct answer){jsonx_string(span_of(error)), true};
}

static struct answer share(struct answer answer)
{
    return (struct answer){json_incref(answer.text), answer.failed};
}

/* Takes `answer`. */
static void replace(struct answer *place, struct answer answer)
{
    json_decref(place->text);
    *place = answer;
}

void live_cache_cancel(struct live_read *read)
{
    if (!read)
        return;
    LIST_REMOVE(read, link);
    io_cancel(read->cache->io, read->timer);
    live_fetch_free(read->fetch);
    json_decref(read->answer.text);
    free(read->uri);
    free(read);
}

static void deliver(void *arg)
{
    struct live_read ended = *(struct live_read *)arg;
    struct answer answer = share(ended.answer);
    live_cache_cancel(arg);
    if (answer.failed)
        ended.on_done(ended.arg, (struct span){0}, json_string_value(answer.text));
    else
        ended.on_done(ended.arg, jsonx_span(answer.text), NULL);
    json_decref(answer.text);
}

static void ask(struct live_read *read);

/* Takes one connection's answer. A timer delivers it, so no reader runs while the cache changes. */
static void hear(struct live_read *read, struct answer answer)
{
    replace(&read->answer, answer);
    read->awaited = NULL;
    if (answer.failed && read->index &&
        ++read->connection < json_array_size(read->cache->connections))
        ask(read);
    else
        read->timer = io_set_timer(read->cache->io, 0, deliver, read);
}

static struct answer answer_of_index(const struct slot *slot, struct span text, const char *error)
{
    struct error cause;
    json_t *index = error ? NULL : slot->index->read(text, &cause);
    if (!index) {
        error = error ? error : cause.message;
        slot->cache->complain(slot->connection, slot->index->uri, error);
        return failure(error);
    }
    json_object_set_new(index, "connection", json_integer((json_int_t)slot->connection));
    char *written = jsonx_dump(index);
    struct answer answer = {json_string(written), false};
    free(written);
    json_decref(index);
    return answer;
}

/* Takes `answer`. A shared fetch that is still under way is dropped, lest it bring older news. */
static void fill(struct slot *slot, struct answer answer)
{
    live_fetch_free(slot->fetch);
    slot->fetch = NULL;
    replace(&slot->answer, answer);
    slot->expires_ms = io_now_ms(slot->cache->io) + slot->index->ttl_ms;
    for (struct live_read *read = LIST_FIRST(&slot->cache->reads); read;
         read = LIST_NEXT(read, link)) {
        if (read->awaited == slot)
            hear(read, share(answer));
    }
}

static void on_shared_fetch(void *arg, struct span text, const char *error)
{
    fill(arg, answer_of_index(arg, text, error));
}

static struct answer answer_of_body(const struct live_read *read, struct span text,
                                    const char *error)
{
    if (!error && text.size <= LIVE_CACHE_MAX_BODY_BYTES)
        return (struct answer){jsonx_string(text), false};
    error = error ? error : "the skill is larger than 256 KiB";
    read->cache->complain(read->connection, read->uri, error);
    return failure(error);
}

static void on_own_fetch(void *arg, struct span text, const char *error)
{
    struct live_read *read = arg;
    struct answer answer = read->index ? answer_of_index(slot_of(read), text, error)
                                       : answer_of_body(read, text, error);
    live_fetch_free(read->fetch);
    read->fetch = NULL;
    if (read->index && !answer.failed)
        fill(slot_of(read), share(answer));
    hear(read, answer);
}

/* Whether a later connection may have this index: it had it last time, or has not been asked. */
static bool has_fallback(const struct slot *slot)
{
    const struct live_cache *cache = slot->cache;
    for (const struct slot *later = slot + 1; later < cache->slots + cache->slot_count; later++) {
        if (later->index == slot->index && !later->answer.failed)
            return true;
    }
    return false;
}

static void ask(struct live_read *read)
{
    struct io *io = read->cache->io;
    const json_t *connection = json_array_get(read->cache->connections, read->connection);
    if (!read->index || read->fresh) {
        read->fetch = live_fetch_start(io, connection, read->uri, on_own_fetch, read);
        return;
    }
    struct slot *slot = slot_of(read);
    if (slot->answer.text && io_now_ms(io) < slot->expires_ms) {
        hear(read, share(slot->answer));
        return;
    }
    if (!slot->fetch)
        slot->fetch = live_fetch_start(io, connection, read->uri, on_shared_fetch, slot);
    /* A connection that hung may hang again, for longer than a plan waits. */
    if (slot->answer.failed && has_fallback(slot))
        hear(read, share(slot->answer));
    else
        read->awaited = slot;
}

struct live_read *live_cache_read(struct live_cache *cache, const struct plan_call *call,
                                  live_fetch_done *on_done, void *arg)
{
    struct live_read *read = mem_alloc(sizeof *read);
    *read = (struct live_read){.cache = cache,
                               .uri = mem_strdup(call->url),
                               .fresh = json_object_get(call->headers, LIVE_CACHE_FRESH) != NULL,
                               .on_done = on_done,
                               .arg = arg};
    LIST_INSERT_HEAD(&cache->reads, read, link);

    int64_t connection = 0;
    bool wants_body = span_to_integer(
        jsonx_span(json_object_get(call->headers, LIVE_CACHE_CONNECTION)), &connection);
    read->connection = (size_t)connection;
    for (size_t i = 0; !wants_body && i < COUNT_OF(indexes); i++) {
        if (!strcmp(call->url, indexes[i].uri))
            read->index = &indexes[i];
    }
    if (read->connection < json_array_size(cache->connections))
        ask(read);
    else
        hear(read, failure("no catalog is configured"));
    return read;
}

void live_cache_free(struct live_cache *cache)
{
    if (!cache)
        return;
    for (struct live_read *read = LIST_FIRST(&cache->reads), *next; read; read = next) {
        next = LIST_NEXT(read, link);
        replace(&read->answer, failure("the gateway has stopped"));
        deliver(read);
    }
    for (size_t i = 0; i < cache->slot_count; i++) {
        live_fetch_free(cache->slots[i].fetch);
        json_decref(cache->slots[i].answer.text);
    }
    free(cache->slots);
    free(cache);
}
