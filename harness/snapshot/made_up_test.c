#include "harness/snapshot/made_up.h"

#include <time.h>

#include "src/base/testkit.h"
#include "src/base/timestamp.h"

#define A "aaaaaaaa-0000-4000-8000-000000000001"
#define B "bbbbbbbb-0000-4000-8000-000000000002"
#define C "cccccccc-0000-4000-8000-000000000003"
#define D "dddddddd-0000-4000-8000-000000000004"
#define RECORDED_AT "2027-01-01T09:30:00Z"
#define REPLAYED_AT "2027-03-22T17:05:00Z"

static struct made_up *made_up;

/* Takes `names`. */
static void begin(const char *file, const char *time, json_t *names)
{
    int64_t ms;
    assert_true(timestamp_parse(time, &ms));
    json_t *setup = json_pack("{s{ss}}", "files", "recipe.md", file);
    made_up_free(made_up);
    made_up = made_up_new(setup);
    made_up_begin_step(made_up, 1, ms, names);
    json_decref(setup);
    json_decref(names);
}

static void begin_replay(const char *file)
{
    begin(file, REPLAYED_AT, made_up_take_names(made_up));
}

static void check_mask(const char *sent, const char *wanted)
{
    struct buf masked = {0};
    made_up_note_sent(made_up, span_of(sent));
    made_up_mask(made_up, span_of(sent), &masked);
    assert_string_equal(buf_text(&masked), wanted);
    buf_release(&masked);
}

static bool binds(const char *expected, const char *actual)
{
    return made_up_bind(made_up, span_of(expected), span_of(actual));
}

TEST(only_what_the_gateway_says_first_is_masked)
{
    begin("Pay " A " by 2027-01-01T09:31:00Z, or 2027-01-01 17:00", RECORDED_AT, NULL);
    check_mask(B " " C " " B, "<id-1.1> <id-1.2> <id-1.1>");
    made_up_note_given(made_up, span_of(B D));
    check_mask(A " " B " " D, A " <id-1.1> " D);
    check_mask("2027-01-01T09:31:00Z 2027-01-01 17:00 2027-01-01T09:30:01.5Z",
               "2027-01-01T09:31:00Z 2027-01-01 17:00 <now>");
}

TEST(sameness_and_difference_are_compared)
{
    begin("", RECORDED_AT, json_object());
    assert_false(binds("<id-1.1> <id-1.1>", A " " B));
    assert_false(binds("<id-1.1> <id-1.2>", A " " A));
    assert_true(binds("<id-1.1> <id-1.2>", B " " A));
    assert_true(binds("<id-1.2>", A));
    assert_false(binds("<id-1.1>", A));
    assert_false(binds("<id-1.1>", C));
    made_up_reserve(made_up, span_of("<id-1.2> <id-2.7>"));
    check_mask(C, "<id-1.3>");
}

TEST(a_recorded_id_stands_only_for_its_own_placeholder)
{
    begin("", RECORDED_AT, NULL);
    check_mask(A " " B, "<id-1.1> <id-1.2>");
    begin_replay(D);
    assert_false(binds("<id-1.1>", B));
    assert_false(binds("<id-1.1>", D));
    assert_true(binds("<id-1.1> <id-1.1>", C " " A));
}

TEST(a_later_step_cannot_bind_the_ids_of_an_earlier_one)
{
    begin("", RECORDED_AT, json_object());
    made_up_begin_step(made_up, 2, 0, json_null());
    assert_false(binds("<id-1.1>", A));
    assert_true(binds("<id-2.1>", A));
}

TEST(a_time_keeps_its_distance_from_the_present)
{
    begin("", RECORDED_AT, NULL);
    check_mask("2027-01-01T12:30:02+02:00 2026-12-31T09:30:00Z 2020-01-01T09:30:00Z",
               "<now+60m> <now-1440m> 2020-01-01T09:30:00Z");
    begin_replay("");
    assert_true(binds("<now+60m>", "2027-03-22T18:05:00Z"));
    assert_true(binds("<now+60m>", "2027-01-01T12:30:02+02:00"));
    assert_false(binds("<now+60m>", "2027-03-22T19:05:00Z"));
    assert_false(binds("<now>", "2027-03-22T18:05:00Z"));
}

TEST(today_is_the_day_of_either_run_however_it_is_written)
{
    static const char *const forms[][3] = {
        {"2027-01-01", "<today>", "2027-03-22"},
        {"Friday, January 1, 2027", "<today>", "Monday, March 22, 2027"},
        {"Fri Jan 01 2027", "<today>", "Mon Mar 22 2027"},
        {"1st January 2027 (Friday).", "<today>.", "22nd March 2027 (Monday)."},
        {"1/1/2027, 9:30:00 AM", "<now>", "3/22/2027, 5:05:00 PM"},
        {"Fri, 01 Jan 2027 09:30:00 GMT", "<now> GMT", "Mon, 22 Mar 2027 17:05:00 GMT"},
        {"2027-01-01T00:00:00Z", "<today>T00:00:00Z", "2027-03-22T00:00:00Z"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        begin("", RECORDED_AT, NULL);
        check_mask(forms[i][0], forms[i][1]);
        begin_replay("");
        assert_true(binds(forms[i][1], forms[i][0]));
        assert_true(binds(forms[i][1], forms[i][2]));
    }
    assert_false(binds("<today>", "2027-03-23"));
    assert_true(binds("By 2027-03-22, today <today>", "By 2027-03-22, today 2027-03-22"));
    check_mask("12027-03-22 2027-03-221", "12027-03-22 2027-03-221");
}

TEST(the_placeholders_of_format_1_take_any_value)
{
    begin(A, RECORDED_AT, json_object());
    assert_true(binds("<id> <id> <time> <time>", A " " B " 1999-12-31T23:59:59Z <time>"));
    assert_false(binds("<id>", "7"));
}

TEST(a_secret_stands_for_some_text_within_its_line)
{
    begin("", RECORDED_AT, json_object());
    assert_true(binds("Use [redacted] or [redacted].\nx", "Use a or b. or c.\nx"));
    assert_true(binds("[redacted] in <id-1.1>", "[redacted] in " A));
    assert_false(binds("Use [redacted].", "Use ."));
    assert_false(binds("Use [redacted]\nx", "Use a\nb\nx"));
    assert_false(binds("Use [redacted] now", "Use a later"));
    assert_false(binds("Use none in <id>", "Use [redacted] in " A));
    made_up_allow_old_secrets(made_up, true);
    assert_true(binds("Use sk-1 in <id>, [redacted]", "Use [redacted] in " A ", 7"));
    assert_false(binds("Use sk-1 now", "Use [redacted] later"));
}

int main(void)
{
    setenv("TZ", "UTC", 1);
    tzset();
    int failures = testkit_run(NULL, NULL);
    made_up_free(made_up);
    return failures;
}
