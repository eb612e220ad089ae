#include "harness/record/fair_copy.h"

#include "harness/record/signatures.h"

void fair_copy_release(struct fair_copy *copy)
{
    fixture_release(&copy->traffic);
    free(copy->raw_sizes);
    *copy = (struct fair_copy){0};
}

/* What `copy` has made of `raw` as it now stands, or NULL. *from moves on with the arrivals. */
static struct fixture_exchange *find(const struct fair_copy *copy, size_t *from,
                                     const struct fixture_exchange *raw)
{
    while (*from < copy->traffic.count && copy->traffic.exchanges[*from].arrival < raw->arrival)
        ++*from;
    if (*from == copy->traffic.count)
        return NULL;
    struct fixture_exchange *found = &copy->traffic.exchanges[*from];
    bool is_current = found->arrival == raw->arrival && found->response.cut == raw->response.cut &&
                      found->response.abandoned == raw->response.abandoned &&
                      copy->raw_sizes[*from] == raw->response.body.size;
    return is_current ? found : NULL;
}

/* Returns whether there is a new secret, which may also make sense of what came before it. */
static bool learn(struct fair_copy *copy, struct redactor *redactor, const struct fixture *raw)
{
    for (size_t i = 0, from = 0; i < raw->count; i++)
        if (!find(copy, &from, &raw->exchanges[i]))
            redactor_learn_exchange(redactor, &raw->exchanges[i]);
    if (copy->revision == redactor_revision(redactor))
        return false;
    copy->revision = redactor_revision(redactor);
    for (size_t i = 0; i < raw->count; i++)
        redactor_learn_exchange(redactor, &raw->exchanges[i]);
    return true;
}

static bool are_equal(const struct buf *a, const struct buf *b)
{
    return span_equal(buf_span(a), buf_span(b));
}

/* `old` is what was made of it before, or NULL. A new secret leaves most bodies as they were. */
static void add_clean(struct fixture *traffic, struct redactor *redactor,
                      const struct fixture_exchange *raw, const struct fixture_exchange *old)
{
    struct fixture_exchange *clean = fixture_add_copy(traffic, raw);
    redactor_clean_exchange(redactor, clean);
    clean->request_hash = old && are_equal(&old->request.body, &clean->request.body)
                              ? old->request_hash
                              : crypto_sha256(buf_span(&clean->request.body));
    clean->response_hash = old && are_equal(&old->response.body, &clean->response.body)
                               ? old->response_hash
                               : crypto_sha256(buf_span(&clean->response.body));
}

void fair_copy_update(struct fair_copy *copy, struct redactor *redactor, const struct fixture *raw)
{
    bool has_new_secret = learn(copy, redactor, raw);
    struct fair_copy next = {.revision = copy->revision};
    for (size_t i = 0, from = 0; i < raw->count; i++) {
        const struct fixture_exchange *exchange = &raw->exchanges[i];
        struct fixture_exchange *old = find(copy, &from, exchange);
        next.raw_sizes = mem_grow(next.raw_sizes, i, sizeof *next.raw_sizes);
        next.raw_sizes[i] = exchange->response.body.size;
        if (old && !has_new_secret) {
            old->ended = exchange->ended;
            old->ended_ms = exchange->ended_ms;
            *fixture_add(&next.traffic) = *old;
            *old = (struct fixture_exchange){0};
            continue;
        }
        add_clean(&next.traffic, redactor, exchange, old);
        if (old)
            fixture_exchange_release(old);
    }
    signatures_mend(&next.traffic, raw);
    fair_copy_release(copy);
    *copy = next;
}
