/* What every unit test includes: cmocka, and assertions that show both sides when they fail. */
#ifndef BASE_TESTKIT_H
#define BASE_TESTKIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "src/base/jsonx.h"

/* Opens a test, and lists it for testkit_run. Its name is a sentence about behaviour. */
#define TEST(name) TEST_WITH(name, NULL, NULL)

/* The same, between two of cmocka's fixtures. The test has their `state`. */
#define TEST_WITH(name, set_up, tear_down)                                                         \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void list_##name(void)                                     \
    {                                                                                              \
        testkit_list((struct CMUnitTest){#name, name, set_up, tear_down});                         \
    }                                                                                              \
    static void name(void **state __attribute__((unused)))

void testkit_list(struct CMUnitTest test);

/* Runs the program's tests between two fixtures, which may be NULL. Returns how many failed. */
int testkit_run(CMFixtureFunction set_up, CMFixtureFunction tear_down);

#define assert_span(span, text) testkit_span(span, text, __FILE__, __LINE__)
#define assert_contains(text, part) testkit_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) testkit_contains(text, part, false, __FILE__, __LINE__)
#define assert_json(value, text) testkit_equal_json(value, text, __FILE__, __LINE__)

/* Parses JSON that is written with ' in place of ", as assert_json's `text` also is. */
json_t *testkit_json(const char *text);

void testkit_span(struct span span, const char *text, const char *file, int line);
void testkit_contains(const char *text, const char *part, bool wanted, const char *file, int line);
void testkit_equal_json(const json_t *value, const char *text, const char *file, int line);

#endif
