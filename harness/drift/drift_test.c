#include "harness/drift/drift.h"

#include "src/base/testkit.h"

/* `expected` is each line of the drift, with its newline. */
static void expect_with(const struct drift_rules *rules, const char *recorded, const char *live,
                        const char *expected)
{
    struct error error;
    json_t *was = jsonx_parse(span_of(recorded), &error);
    json_t *is = jsonx_parse(span_of(live), &error);
    assert_true(was && is);
    struct drift drift = {.rules = rules};
    drift_compare(&drift, "$", was, is);
    struct buf lines = {0};
    for (size_t i = 0; i < drift.count; i++)
        buf_printf(&lines, "%s\n", drift.lines[i]);
    assert_string_equal(buf_text(&lines), expected);
    buf_release(&lines);
    drift_release(&drift);
    json_decref(was);
    json_decref(is);
}

static void expect(const char *recorded, const char *live, const char *expected)
{
    expect_with(&(struct drift_rules){0}, recorded, live, expected);
}

TEST(values_and_shapes_differ_by_path)
{
    (void)state;
    expect("{\"a\":[1,{\"b.c\":2}],\"d\":null,\"n\":1}",
           "{\"n\":1.0,\"a\":[1,{\"b.c\":\"2\"},3],\"e\":{}}",
           "$.a[1][\"b.c\"]: was 2, is \"2\"\n$.a[2]: was absent, is 3\n"
           "$.d: was null, is absent\n$.e: was absent, is {}\n");
}

TEST(what_is_generated_may_change_but_not_go)
{
    (void)state;
    expect("{\"id\":\"a\",\"status\":{\"state\":\"x\",\"timestamp\":1},\"did.message.signature\":"
           "\"s\"}",
           "{\"id\":\"b\",\"status\":{\"state\":\"x\",\"timestamp\":2.5},\"did.message.signature\":"
           "\"t\"}",
           "");
    expect("{\"taskId\":\"a\",\"signature\":\"s\"}", "{\"taskId\":7}",
           "$.taskId: was \"a\", is 7\n$.signature: was \"s\", is absent\n");
    expect("{\"id\":\"echo\"}", "{\"id\":\"say\"}", "$.id: was \"echo\", is \"say\"\n");
}

#define UUID_A "5afc523d-481d-5de4-8f4b-44ae70838b84"
#define UUID_B "77c2ca43-dd81-5b62-a06c-0069a24a1164"

TEST(text_may_quote_ids_times_and_the_origin)
{
    (void)state;
    expect("\"" UUID_A " at 2026-01-01T00:00:00.123+00:00.\"",
           "\"" UUID_B " at 2027-02-02T10:10:10Z.\"", "");
    expect("\"did:x:" UUID_A "\"", "\"did:x:" UUID_B "\"",
           "$: was \"did:x:" UUID_A "\", is \"did:x:" UUID_B "\"\n");
    struct drift_rules rules = {.origins = {span_of("http://a:1"), span_of("http://b:2")}};
    expect_with(&rules, "\"http://a:1/x\"", "\"http://b:2/x\"", "");
    expect_with(&rules, "\"http://a:11\"", "\"http://b:21\"",
                "$: was \"http://a:11\", is \"http://b:21\"\n");
}

TEST(a_redaction_stands_for_anything)
{
    (void)state;
    expect("[\"[redacted]\",\"a [redacted] b [redacted]!\"]", "[{},\"a xx b y!\"]", "");
    expect("\"a [redacted] b\"", "\"a x c\"", "$: was \"a [redacted] b\", is \"a x c\"\n");
    expect("\"a\"", "\"ab\"", "$: was \"a\", is \"ab\"\n");
}

TEST(an_ignored_path_covers_what_is_below_it_and_no_more)
{
    (void)state;
    struct drift_rules rules = {.ignored = (const char *[]){"$.a[*].b"}, .ignored_count = 1};
    expect_with(&rules, "{\"a\":[{\"b\":[1],\"bc\":1}]}", "{\"a\":[{\"b\":[2],\"bc\":2}]}",
                "$.a[0].bc: was 1, is 2\n");
}

TEST(a_secret_is_never_shown)
{
    (void)state;
    struct drift_rules rules = {.redactor = redactor_new()};
    redactor_learn_secret(rules.redactor, span_of("k\"y"), REDACTED);
    expect_with(&rules, "{}", "{\"k\\\"y\":[\"bad k\\\"y\"]}",
                "$[\"[redacted]\"]: was absent, is [\"bad [redacted]\"]\n");
    redactor_free(rules.redactor);
}

TEST(long_values_show_where_they_differ_and_lines_are_limited)
{
    (void)state;
    json_t *was = json_array();
    json_t *is = json_array();
    for (int i = 0; i <= DRIFT_MAX_LINES; i++) {
        json_array_append_new(was, jsonx_format("%01000d old %01000d", 0, 0));
        json_array_append_new(is, jsonx_format("%01000d new %01000d", 0, 0));
    }
    struct drift_rules rules = {0};
    struct drift drift = {.rules = &rules};
    drift_compare(&drift, "$", was, is);
    assert_int_equal(drift.count, DRIFT_MAX_LINES + 1);
    struct span last = span_of(drift.lines[DRIFT_MAX_LINES - 1]);
    assert_true(span_contains(last, "0 old 0") && span_contains(last, "0 new 0"));
    assert_true(last.size < 3 * DRIFT_MAX_SHOWN_BYTES);
    drift_release(&drift);
    json_decref(was);
    json_decref(is);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
