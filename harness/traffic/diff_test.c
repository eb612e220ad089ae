#include "harness/traffic/diff.h"

#include "src/base/testkit.h"

static struct pieces letters_of(const char *text)
{
    struct pieces letters = {0};
    for (; *text; text++)
        pieces_add(&letters, (struct span){text, 1});
    return letters;
}

/* Writes `before` with each hunk as [removed|added]. */
static void check(const char *before, const char *after, const char *wanted)
{
    struct pieces a = letters_of(before), b = letters_of(after);
    struct hunks hunks = diff_compare(&a, &b, NULL, NULL);
    struct buf out = {0};
    for (size_t i = 0, done = 0; i < hunks.count; done = hunks.items[i++].before_end) {
        const struct hunk *hunk = &hunks.items[i];
        buf_add(&out, pieces_between(&a, done, hunk->before));
        if (i + 1 < hunks.count)
            buf_printf(&out, "[%.*s|%.*s]",
                       SPAN_ARGS(pieces_between(&a, hunk->before, hunk->before_end)),
                       SPAN_ARGS(pieces_between(&b, hunk->after, hunk->after_end)));
    }
    assert_string_equal(buf_text(&out), wanted);
    buf_release(&out);
    free(hunks.items);
    free(a.items);
    free(b.items);
}

TEST(hunks_are_the_shortest_edit)
{
    check("", "", "");
    check("ab", "ab", "ab");
    check("", "ab", "[|ab]");
    check("ab", "", "[ab|]");
    check("abcdef", "axcdfg", "a[b|x]cd[e|]f[|g]");
    check("abc", "xyz", "[abc|xyz]");
}

/* Of texts in which every second one of twice that many lines differs. */
static size_t distance_with(size_t changed)
{
    struct buf before = {0}, after = {0};
    for (size_t i = 0; i < changed; i++) {
        buf_printf(&before, "old %zu\nsame %zu\n", i, i);
        buf_printf(&after, "new %zu\nsame %zu\n", i, i);
    }
    size_t distance = diff_distance(buf_span(&before), buf_span(&after), NULL, NULL);
    buf_release(&before);
    buf_release(&after);
    return distance;
}

TEST(a_difference_past_the_limit_counts_as_replaced)
{
    assert_int_equal(distance_with(DIFF_MAX_DISTANCE / 2), DIFF_MAX_DISTANCE);
    assert_int_equal(distance_with(DIFF_MAX_DISTANCE / 2 + 1), 2 * (DIFF_MAX_DISTANCE + 1));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
