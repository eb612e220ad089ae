#include "harness/record/diff.h"

#include "src/base/testkit.h"

static char *diff_of(const char *before, const char *after)
{
    struct buf out = {0};
    diff_write(&out, span_of(before), span_of(after));
    return buf_take(&out);
}

static void check(const char *before, const char *after, const char *wanted)
{
    char *diff = diff_of(before, after);
    assert_string_equal(diff, wanted);
    free(diff);
}

/* A new text of `count` lines, which starts and ends unlike one with another `mark`. */
static char *many_lines(size_t count, char mark)
{
    struct buf text = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&text, "%c%zu\n", i == 0 || i + 1 == count ? mark : ' ', i);
    return buf_take(&text);
}

TEST(equal_texts_have_no_diff)
{
    check("a\nb\n", "a\nb\n", "");
    check("", "", "");
}

TEST(each_change_comes_with_its_neighbours_and_its_heading)
{
    check("top\n 1\n 2\n 3\n 4\n 5\n 6\n 7\nnext\n 8\n",
          "top\n 1\n 2\n 3\n 5\n 6\n 7\nnext\n 8\n 9\n",
          "@@ top\n   2\n   3\n-  4\n   5\n   6\n@@ next\n  next\n   8\n+  9\n");
    check("", "new\n", "@@ new\n+ new\n");
}

TEST(a_long_line_is_shown_around_its_change)
{
    char *before = buf_format("%01000d ferry %01000d\n", 0, 0);
    char *after = buf_format("%01000d barge %01000d\n", 0, 0);
    char *diff = diff_of(before, after);
    assert_contains(diff, "0 ferry 0");
    assert_contains(diff, "0 barge 0");
    assert_contains(diff, "0...\n+ ...0");
    free(diff);
    free(after);
    free(before);
}

TEST(a_long_diff_says_how_much_it_leaves_out)
{
    char *text = many_lines(DIFF_MAX_SHOWN_LINES + 1, 'a');
    char *diff = diff_of(text, "");
    assert_contains(diff, "\nand 1 more changed lines\n");
    free(diff);
    free(text);
}

static size_t distance_at(size_t lines)
{
    char *before = many_lines(lines, 'a'), *after = many_lines(lines, 'b');
    size_t distance = diff_distance(span_of(before), span_of(after));
    free(after);
    free(before);
    return distance;
}

TEST(a_stretch_past_the_limit_counts_as_replaced)
{
    assert_int_equal(distance_at(2047), 4);
    assert_int_equal(distance_at(2048), 2 * 2048);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_texts_have_no_diff),
        cmocka_unit_test(each_change_comes_with_its_neighbours_and_its_heading),
        cmocka_unit_test(a_long_line_is_shown_around_its_change),
        cmocka_unit_test(a_long_diff_says_how_much_it_leaves_out),
        cmocka_unit_test(a_stretch_past_the_limit_counts_as_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
