#include "src/base/testkit.h"

#include <string.h>

static struct CMUnitTest *tests;
static size_t test_count;

void testkit_list(struct CMUnitTest test)
{
    tests = mem_grow(tests, test_count, sizeof *tests);
    tests[test_count++] = test;
}

int testkit_run(CMFixtureFunction set_up, CMFixtureFunction tear_down)
{
    return _cmocka_run_group_tests("tests", tests, test_count, set_up, tear_down);
}

json_t *testkit_json(const char *text)
{
    struct error error;
    char *quoted = mem_strdup(text);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    json_t *value = jsonx_parse(span_of(quoted), &error);
    free(quoted);
    if (!value)
        fail_msg("bad JSON in a test: %s: %s", error.message, text);
    return value;
}

void testkit_span(struct span span, const char *text, const char *file, int line)
{
    if (span_is(span, text))
        return;
    print_error("got \"%.*s\", wanted \"%s\"\n", SPAN_ARGS(span), text);
    _fail(file, line);
}

void testkit_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("\"%s\" should%s be in: %s\n", part, wanted ? "" : " not", text ? text : "NULL");
    _fail(file, line);
}

void testkit_equal_json(const json_t *value, const char *text, const char *file, int line)
{
    json_t *wanted = testkit_json(text);
    bool equal = jsonx_equal(value, wanted);
    json_decref(wanted);
    if (equal)
        return;
    char *got = jsonx_dump(value);
    print_error("got %s, wanted %s\n", value ? got : "nothing", text);
    free(got);
    _fail(file, line);
}
