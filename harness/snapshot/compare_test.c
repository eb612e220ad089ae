/* Snapshots that are written out by hand, through compare.c and change.c. */
#include "harness/snapshot/compare.h"

#include "src/base/testkit.h"

#define A "aaaaaaaa-0000-4000-8000-000000000001"
#define B "bbbbbbbb-0000-4000-8000-000000000002"
#define MAX_CHANGES 8

static struct {
    unsigned accepts; /* bit N is for change N */
    const char *ignore;
    size_t count;
    char ids[MAX_CHANGES][CHANGE_ID_CHARS + 1];
    struct buf told, written;
} run;

static bool on_change(void *arg, const struct change *change)
{
    (void)arg;
    assert_true(run.count < MAX_CHANGES);
    memcpy(run.ids[run.count], change->id, sizeof change->id);
    buf_printf(&run.told, "@%s\n%s", change->place, change->lines);
    return run.accepts >> run.count++ & 1;
}

/* In `text`, a bar stands between snapshots, and each starts with a line that is its title. */
static void add_snapshots(struct snapshots *snapshots, struct span text, struct snapshots *recorded)
{
    for (struct span one, title; span_split(&text, '|', &one) && span_split(&one, '\n', &title);) {
        struct snapshot *snapshot = snapshots_add(snapshots, title);
        buf_add(&snapshot->text, one);
        if (recorded)
            compare_pair(recorded, snapshot, snapshots->made_up);
    }
}

static void compare(const char *before, const char *after, unsigned accepts)
{
    struct error error;
    struct regex *regex = run.ignore ? regex_new(span_of(run.ignore), &error) : NULL;
    struct comparison comparison = {{&regex, regex != NULL, on_change}, .is_whole = true};
    struct snapshots recorded = {0}, actual = {.made_up = made_up_new(NULL)};
    made_up_begin_step(actual.made_up, 1, 0, json_null());
    made_up_reserve(actual.made_up, span_of(before));
    run.accepts = accepts;
    run.count = 0;
    buf_truncate(&run.told, 0);
    buf_truncate(&run.written, 0);
    add_snapshots(&recorded, span_of(before), NULL);
    add_snapshots(&actual, span_of(after), &recorded);
    compare_snapshots(&comparison, &recorded, &actual);
    snapshots_write(&recorded, &run.written);
    made_up_free(actual.made_up);
    snapshots_release(&recorded);
    snapshots_release(&actual);
    regex_free(regex);
    run.ignore = NULL;
}

TEST(a_reworded_phrase_is_one_change_wherever_it_stands)
{
    compare("a\nh\n  <d>Books a ferry crossing</d>\n|b\nh\n    - ferry: Books a ferry crossing\n",
            "a\nh\n  <d>Books a canal boat</d>\n|b\nh\n    - ferry: Books a canal boat\n", 0);
    assert_int_equal(run.count, 2);
    assert_string_equal(run.ids[0], run.ids[1]);
}

TEST(one_change_in_a_line_is_accepted_and_another_left)
{
    compare("a\nh\n  Be brief, and you must never pay twice.\n",
            "a\nh\n  Be short, and you must always pay twice.\n", 1);
    assert_int_equal(run.count, 2);
    assert_string_not_equal(run.ids[0], run.ids[1]);
    assert_string_equal(buf_text(&run.written),
                        "=== a\nh\n  Be short, and you must never pay twice.\n");
}

TEST(settings_that_change_alike_are_different_changes)
{
    compare("a\nh\n  x:\n    on: true\n  y:\n    on: true\n  old: 1\n",
            "a\nh\n  x:\n    on: false\n  y:\n    on: false\n  new: 1\n", 2 | 8);
    assert_string_equal(buf_text(&run.told), "@h, x\n-     on: true\n+     on: false\n"
                                             "@h, y\n-     on: true\n+     on: false\n"
                                             "@h\n-   old: 1\n@h\n+   new: 1\n");
    assert_string_not_equal(run.ids[0], run.ids[1]);
    assert_string_equal(buf_text(&run.written),
                        "=== a\nh\n  x:\n    on: true\n  y:\n    on: false\n  old: 1\n  new: 1\n");
}

TEST(a_value_in_place_of_a_block_is_one_change)
{
    compare("a\nh\n  x:\n    a: 1\n    b: 2\n", "a\nh\n  x: null\n", 0);
    assert_string_equal(buf_text(&run.told), "@h\n-   x:\n-     a: 1\n-     b: 2\n+   x: null\n");
}

TEST(reordered_tools_are_one_line_beside_other_changes)
{
    const char *before = "a\ntool x\n  Of x\ntool y\n  Of y\n\ntool z\n  Of z\nend\n";
    const char *after = "a\ntool z\n  Of z\ntool n\n  New\ntool x\n  Of x\ntool y\n  Of y\n\nend\n";
    compare(before, after, 2);
    assert_string_equal(buf_text(&run.told),
                        "@\n- tools: x, y, z\n+ tools: z, x, y\n@tool n\n+ tool n\n+   New\n");
    assert_string_equal(buf_text(&run.written),
                        "=== a\ntool x\n  Of x\ntool n\n  New\ntool y\n  Of y\n\n"
                        "tool z\n  Of z\nend\n");
    compare(before, after, 3);
    assert_string_equal(buf_text(&run.written) + strlen("=== "), after);
}

TEST(a_new_id_changes_only_its_own_line)
{
    compare("a\nh\n  In <id-1.1> now\n|b\nh\n  id: <id-1.1>\n|c\nh\n  id: <id-1.1>\n",
            "a\nh\n  In " A " today\n|b\nh\n  id: " A "\n|c\nh\n  id: " B "\n", 0);
    assert_string_equal(buf_text(&run.told), "@h\n-   In <id-1.1> now\n+   In <id-1.1> today\n"
                                             "@h\n-   id: <id-1.1>\n+   id: <id-1.2>\n");
}

TEST(a_new_message_does_not_take_the_place_of_a_changed_one)
{
    compare("message to a\nh\n  one\n  v: 1\n",
            "message to a\nh\n  two\n  v: 2\n|message to a\nh\n  one\n  v: 2\n", 3);
    assert_string_equal(buf_text(&run.told), "@\n+ h\n+   two\n+   v: 2\n@h\n-   v: 1\n+   v: 2\n");
    assert_string_equal(buf_text(&run.written), "=== message to a\nh\n  one\n  v: 2\n"
                                                "=== message to a\nh\n  two\n  v: 2\n");
}

TEST(a_card_fetch_may_come_or_go_but_not_change)
{
    compare("request to a: GET /x\nh\n|message to a\nh\n", "request to a: GET /y\nh\n", 1);
    assert_string_equal(buf_text(&run.told), "@\n- h\n");
    assert_string_equal(buf_text(&run.written), "=== request to a: GET /x\nh\n");
    compare("request to a: GET /x\nh\n  key: 1\n", "request to a: GET /x\nh\n", 0);
    assert_int_equal(run.count, 1);
}

TEST(a_pattern_ignores_what_it_matches_and_no_more)
{
    run.ignore = "build \\w+|^trace: .*";
    compare("a\nh\n  Is build a1 for <id-1.1>\n  x\n  Say yes in build a1\n",
            "a\nh\n  Is build b2 for " A "\n  trace: 7\n  x\n  Say no in build b2\n", 0);
    assert_string_equal(buf_text(&run.told),
                        "@h\n-   Say yes in <ignored>\n+   Say no in <ignored>\n");
}

TEST(long_lines_and_long_changes_are_shown_in_part)
{
    char *before = buf_format("a\nh\n  %01000d ferry %01000d\n", 0, 0);
    char *after = buf_format("a\nh\n  %01000d barge %01000d\n", 0, 0);
    compare(before, after, 0);
    assert_contains(buf_text(&run.told), "0 ferry 0");
    assert_contains(buf_text(&run.told), "0...\n+ ...0");
    assert_contains(buf_text(&run.told), "0 barge 0");
    free(before);
    free(after);

    struct buf many = {0};
    buf_add_repeated(&many, span_of("a\n"), 1 + CHANGE_MAX_SHOWN_LINES + 1);
    compare("", buf_text(&many), 0);
    assert_contains(buf_text(&run.told), "+ a\n+ [and 1 more lines]\n");
    buf_release(&many);
}

int main(void)
{
    int failures = testkit_run(NULL, NULL);
    buf_release(&run.told);
    buf_release(&run.written);
    return failures;
}
