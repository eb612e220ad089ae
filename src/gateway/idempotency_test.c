#include "src/gateway/idempotency.h"

#include <string.h>

#include "src/base/testkit.h"

static bool same_key(struct idempotency_key a, struct idempotency_key b)
{
    return !memcmp(a.bytes, b.bytes, sizeof a.bytes);
}

TEST(the_header_decides_and_else_the_body)
{
    struct span one = span_of("one"), two = span_of("two");
    assert_true(same_key(idempotency_key_of(1, "k", one), idempotency_key_of(1, "k", two)));
    assert_true(same_key(idempotency_key_of(1, "", one), idempotency_key_of(1, NULL, one)));
    assert_false(same_key(idempotency_key_of(1, NULL, one), idempotency_key_of(1, NULL, two)));
    assert_false(same_key(idempotency_key_of(1, "k", one), idempotency_key_of(2, "k", one)));
    assert_false(same_key(idempotency_key_of(1, crypto_sha256(one).hex, two),
                          idempotency_key_of(1, NULL, one)));
}

TEST(an_entry_lives_while_it_runs_and_for_a_while_after)
{
    struct idempotency table = {0};
    struct idempotency_key key = {{1}};
    struct idempotency_entry *entry = idempotency_begin(&table, &key, "first");
    uint64_t end = (uint64_t)10 * IDEMPOTENCY_KEEP_MS;
    assert_true(idempotency_find(&table, &key, end)->in_flight);
    idempotency_keep(&table, entry, end);
    const struct idempotency_entry *found =
        idempotency_find(&table, &key, end + IDEMPOTENCY_KEEP_MS - 1);
    assert_false(found->in_flight);
    assert_string_equal(found->session_id.text, "first");
    assert_null(idempotency_find(&table, &key, end + IDEMPOTENCY_KEEP_MS));

    idempotency_forget(&table, idempotency_begin(&table, &key, "second"));
    assert_null(idempotency_find(&table, &key, end + IDEMPOTENCY_KEEP_MS));
    idempotency_release(&table);
}

TEST(room_comes_free_as_entries_expire_in_the_order_that_they_ended)
{
    struct idempotency table = {0};
    struct idempotency_key slow = {{1}}, quick = {{2}};
    struct idempotency_entry *running = idempotency_begin(&table, &slow, "");
    assert_int_equal(idempotency_wait_ms(&table, 0), IDEMPOTENCY_KEEP_MS);
    idempotency_keep(&table, idempotency_begin(&table, &quick, ""), 10);
    idempotency_keep(&table, running, 50);
    assert_int_equal(table.count, 2);
    assert_int_equal(idempotency_wait_ms(&table, 50), IDEMPOTENCY_KEEP_MS - 40);

    uint64_t now_ms = IDEMPOTENCY_KEEP_MS + 10;
    assert_non_null(idempotency_find(&table, &slow, now_ms));
    assert_int_equal(table.count, 1);
    assert_int_equal(idempotency_wait_ms(&table, now_ms), 40);
    idempotency_release(&table);
    assert_int_equal(table.count, 0);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
