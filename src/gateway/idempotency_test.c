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

TEST(a_full_table_forgets_its_oldest)
{
    struct idempotency table = {0};
    struct idempotency_key oldest = {{0}}, key = {{0}};
    for (uint32_t i = 0; i <= IDEMPOTENCY_MAX_ENDED; i++) {
        if (i == IDEMPOTENCY_MAX_ENDED)
            assert_non_null(idempotency_find(&table, &oldest, 0));
        memcpy(key.bytes, &i, sizeof i);
        idempotency_keep(&table, idempotency_begin(&table, &key, ""), 0);
    }
    assert_null(idempotency_find(&table, &oldest, 0));
    assert_non_null(idempotency_find(&table, &key, 0));
    idempotency_release(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_decides_and_else_the_body),
        cmocka_unit_test(an_entry_lives_while_it_runs_and_for_a_while_after),
        cmocka_unit_test(a_full_table_forgets_its_oldest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
