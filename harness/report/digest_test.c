#include "harness/report/digest.h"

#include "src/base/testkit.h"

/* A NULL reason makes it a pass. */
static void add(struct report *report, const char *id, const char *reason)
{
    struct result *result = result_new(id, "name", NULL);
    if (reason)
        result_skip(result, "%s", reason);
    report_add(report, result);
}

TEST(passes_are_counted_by_topic_and_skips_by_reason)
{
    struct report report = {0};
    struct buf text = {0};
    add(&report, "get.a", NULL);
    add(&report, "tls.a", "no \x1b TLS");
    add(&report, "auth.a", "no login");
    add(&report, "card.a", NULL);
    add(&report, "get.b", NULL);
    add(&report, "list.a", "no login");
    add(&report, "auth.b", "no login");
    add(&report, "turn.a", "give --input-prompt");
    digest_add_passes(&text, &report);
    assert_int_equal(digest_add_skips(&text, &report), 0);
    assert_contains(buf_text(&text), "Passed: card 1, get 2\n"
                                     "Skipped:\n"
                                     "    1  give --input-prompt (turn.a)\n"
                                     "    3  no login (auth, list)\n"
                                     "    1  no ");
    assert_lacks(buf_text(&text), "\x1b");
    buf_release(&text);
    report_release(&report);
}

TEST(reasons_past_the_limit_are_only_counted)
{
    struct report report = {0};
    struct buf text = {0};
    for (int i = 0; i <= DIGEST_MAX_REASONS; i++)
        add(&report, "a.b", (char[]){(char)('a' + i), 0});
    digest_add_passes(&text, &report);
    assert_int_equal(text.size, 0);
    assert_int_equal(digest_add_skips(&text, &report), 1);
    buf_release(&text);
    report_release(&report);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
