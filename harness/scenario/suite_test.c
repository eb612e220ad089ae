#include "harness/scenario/suite.h"

#include <unistd.h>

#include "harness/scenario/testkit.h"

#define GOOD "name: n\nsteps: [{plan: {}}]\n"

/* `expected` is the ids, with ! before those of files with a mistake; or else the error. */
static void assert_selects(const char *path, const char *pattern, const char *expected)
{
    struct suite suite = {0};
    struct error error;
    struct buf ids = {0};
    suite_find(&suite, path, &error); /* and again below, which must change nothing */
    if (suite_find(&suite, path, &error) &&
        suite_load(&suite, &(struct scenario_checks){0}, &pattern, pattern ? 1 : 0, &error)) {
        for (size_t i = 0; i < suite.count; i++)
            buf_printf(&ids, "%s ", suite.scenarios[i]->id);
        for (size_t i = 0; i < suite.mistake_count; i++)
            buf_printf(&ids, "!%s ", suite.mistakes[i]->id);
        assert_span(span_trim(buf_span(&ids)), expected);
    } else {
        assert_contains(error.message, expected);
    }
    buf_release(&ids);
    suite_release(&suite);
}

static void write_suite(void)
{
    testkit_write("scenarios/pay/b.yml", GOOD "tags: [slow]");
    testkit_write("scenarios/pay/a.yaml", GOOD);
    testkit_write("scenarios/payment/a.yaml", GOOD);
    testkit_write("scenarios/pay/notes.txt", "");
    testkit_write("scenarios/pay/.draft.yaml", "");
    testkit_write("scenarios/.hidden/a.yaml", "");
}

SCRATCH_TEST(files_are_found_once_and_in_order)
{
    write_suite();
    assert_selects("scenarios", NULL, "pay/a pay/b payment/a");
    assert_selects("missing", NULL, "missing: No such file");
}

SCRATCH_TEST(an_id_does_not_depend_on_the_way_to_the_file)
{
    write_suite();
    testkit_write("mine/deep/c.yaml", GOOD);
    assert_selects("mine/../mine/deep/", NULL, "mine/deep/c");
    assert_int_equal(chdir("scenarios/pay"), 0);
    assert_selects("a.yaml", NULL, "pay/a");
    assert_selects("../../mine", NULL, "deep/c");
}

SCRATCH_TEST(two_files_may_not_share_an_id)
{
    testkit_write("a.yaml", GOOD);
    testkit_write("a.yml", GOOD);
    assert_selects(".", NULL, "have the same id, a;");
}

SCRATCH_TEST(a_pattern_is_an_id_a_folder_a_glob_or_a_tag)
{
    write_suite();
    assert_selects("scenarios", "pay/a", "pay/a");
    assert_selects("scenarios", "pay", "pay/a pay/b");
    assert_selects("scenarios", "pay/", "pay/a pay/b");
    assert_selects("scenarios", "*/a", "pay/a payment/a");
    assert_selects("scenarios", "slow", "pay/b");
    assert_selects("scenarios", "paymnet", "did you mean \"payment\"");
    assert_selects("scenarios", "", "selects no scenario");
}

SCRATCH_TEST(a_mistake_counts_unless_no_pattern_could_select_its_file)
{
    write_suite();
    testkit_write("scenarios/bad.yaml", "tags: [slow]");
    assert_selects("scenarios", "payment", "payment/a");
    assert_selects("scenarios", "slow", "pay/b !bad");
    testkit_write("scenarios/bad.yaml", "name: slow");
    assert_selects("scenarios", "slow", "pay/b");
    testkit_write("scenarios/bad.yaml", "tags: [slow");
    assert_selects("scenarios", "slow", "pay/b !bad");
}

SCRATCH_TEST(folders_nest_only_so_deep)
{
    struct buf path = {0};
    buf_add_text(&path, "top/");
    for (int i = 0; i < SUITE_MAX_DEPTH; i++)
        buf_add_text(&path, "scenarios/");
    buf_add_text(&path, "a.yaml");
    testkit_write(path.data, GOOD);
    assert_selects("top", NULL, "a");
    assert_selects(".", NULL, "deeper than the limit");
    buf_release(&path);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
