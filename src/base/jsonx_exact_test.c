#include "src/base/jsonx_exact.h"

#include "src/base/testkit.h"

/* `written` is NULL if the text must be refused. */
static void assert_comes_back(const char *text, const char *written)
{
    struct error error;
    json_t *value = jsonx_parse_exact(span_of(text), "data", &error);
    assert_int_equal(value != NULL, written != NULL);
    char *dump = jsonx_dump(value);
    assert_string_equal(dump, written ? written : "null");
    free(dump);
    json_decref(value);
}

TEST(numbers_under_the_key_stay_as_they_were_written)
{
    const char *text = "[{\"data\":{\"a\":[12.50,-0,1E+2,1e999,7,0.10000000000000000001],"
                       "\"b\\\"1.0\":\"\\\\\",\"c\":-9223372036854775809}},{\"data\":1.0}]";
    assert_comes_back(text, text);
    assert_comes_back("\xEF\xBB\xBF{\"data\":1.10,\"data\":2.20}", "{\"data\":2.20}");
}

TEST(elsewhere_only_what_cannot_be_held_does)
{
    assert_comes_back("[2.0,12.50,\"1.50\",1e999,18446744073709551616]",
                      "[2,12.5,\"1.50\",1e999,18446744073709551616]");
}

TEST(what_is_no_json_stays_so)
{
    static const char *const texts[] = {"[01.5]",  "[1.5.5]", "[1.,2.5]",  "[2.5,1e]",
                                        "[--1.5]", "[1.5-1]", "[1.5,\"\\", ""};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_comes_back(texts[i], NULL);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
