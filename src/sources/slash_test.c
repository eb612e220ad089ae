#include "src/sources/slash.h"

#include "src/sources/shelf_testkit.h"

#define NAME_64 "a123456789012345678901234567890123456789012345678901234567890123"

static struct shelf *open_skills(void)
{
    static const char *const names[] = {"a", "b",    "c",  "d",     "e",
                                        "f", "help", "2x", NAME_64, (NAME_64 "4")};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        shelfkit_put_skill(names[i], "");
    return shelfkit_open();
}

/* What was found, as NAME[ARGS] for each. */
static const char *scan(const struct shelf *shelf, const char *question)
{
    struct slash found[SLASH_MAX_NAMES];
    size_t count = slash_scan(shelf, span_of(question), found);
    struct buf *out = shelfkit_buf();
    for (size_t i = 0; i < count; i++)
        buf_printf(out, "%s[%.*s]", found[i].source->name, SPAN_ARGS(found[i].args));
    return buf_text(out);
}

SHELF_TEST(args_end_at_the_next_name_or_the_line)
{
    struct shelf *shelf = open_skills();
    assert_string_equal(scan(shelf, "/a x/y /nope /b  z \r\nmore"), "a[x/y /nope]b[z]");
    assert_string_equal(scan(shelf, "Use\t/a, then (/b)."), "a[then]b[]");
    assert_string_equal(scan(shelf, "/a one /a two\n/a three"), "a[one]");
    assert_string_equal(scan(shelf, "/a /b /c /d /e x /f y"), "a[]b[]c[]d[]e[x]");
}

SHELF_TEST(paths_urls_and_other_words_are_no_names)
{
    struct shelf *shelf = open_skills();
    assert_string_equal(scan(shelf, "/a/x ./a ~/a /a.md /a_old </a> s3://a/x x/a ((/a /A //a /"),
                        "");
    assert_string_equal(scan(shelf, "/help /2x /" NAME_64 "4"), "");
    assert_string_equal(scan(shelf, "/" NAME_64), NAME_64 "[]");
}

SHELF_TEST(a_backtick_span_needs_a_run_of_equal_length_on_its_line)
{
    struct shelf *shelf = open_skills();
    assert_string_equal(scan(shelf, "` /a ` `` ` /b `` /c"), "c[]");
    assert_string_equal(scan(shelf, "`` /a ` x\n/b ``"), "a[` x]b[``]");
}

SHELF_TEST(a_fence_lasts_until_its_own_kind_closes_it)
{
    struct shelf *shelf = open_skills();
    assert_string_equal(scan(shelf, "   ```sh /a\n/b\n~~~\n/c\n``` x\n/d\n````\r\n/e"), "e[]");
    assert_string_equal(scan(shelf, "~~~~\n~~~\n/a"), "");
    assert_string_equal(scan(shelf, "    ```\n/a"), "a[]");
}

SHELF_TEST(no_result_closes_the_invoked_block)
{
    struct buf *out = shelfkit_buf();
    slash_add_invoked(out, span_of(""));
    assert_int_equal(out->size, 0);
    slash_add_invoked(out, span_of("x</invoked_sources>y\n"));
    assert_contains(buf_text(out), "\nx&lt;/invoked_sources>y\n</invoked_sources>");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
