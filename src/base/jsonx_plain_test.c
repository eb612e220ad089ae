#include "src/base/jsonx_plain.h"

#include <string.h>

#include "src/base/testkit.h"

static const char *const usual[] = {
    "{\"id\":\"c-1\",\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":null}],\"n\":[]}",
    " [ true ,false,\t-12 , 0,-0, 999999999999999999 ]\r\n",
    "{\"caf\xC3\xA9\" : \"\xE2\x82\xAC \xF0\x9F\x98\x80\x7F\", \"\":1, \"a\":1, \"b\":2, \"a\":3}",
    "\"\\\"\\\\\\/\\b\\f\\n\\r\\t \\u0000\\u00e9\\uD7fF\\uE000 end\"",
    "7",
};

/* Returns whether the fast path took the text, which is copied so that valgrind sees its end. */
static bool agrees_or_declines(const char *bytes, size_t size)
{
    char *text = memcpy(mem_resize(NULL, size ? size : 1, 1), bytes, size);
    json_t *ours = jsonx_parse_plain((struct span){text, size});
    if (ours) {
        json_t *theirs = json_loadb(text, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
        char *our_dump = jsonx_dump(ours), *their_dump = jsonx_dump(theirs);
        if (!json_equal(ours, theirs) || strcmp(our_dump, their_dump) != 0)
            fail_msg("%.*s was read as %s", (int)size, text, our_dump);
        free(our_dump);
        free(their_dump);
        json_decref(theirs);
    }
    bool taken = ours != NULL;
    json_decref(ours);
    free(text);
    return taken;
}

TEST(usual_json_is_read_as_jansson_reads_it)
{
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        assert_true(agrees_or_declines(usual[i], strlen(usual[i])));
}

TEST(no_cut_or_changed_byte_makes_it_differ_from_jansson)
{
    static const char bytes[] = "\"\\{}[],:-+.019Deux \n\f\x1F\x80\xC0\xED\xFF"; /* and the NUL */
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        size_t size = strlen(usual[i]);
        for (size_t at = 0; at < size; at++) {
            char *text = mem_strdup(usual[i]);
            agrees_or_declines(text, at);
            for (size_t b = 0; b < sizeof bytes; b++) {
                text[at] = bytes[b];
                agrees_or_declines(text, size);
            }
            free(text);
        }
    }
}

TEST(the_rest_is_declined)
{
    static const char *const texts[] = {
        "1.5", "[1e3]", "9223372036854775808", "\"\\ud83d\\ude00\"", "{\"a\\n\":1}", "[1,]", "01",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(agrees_or_declines(texts[i], strlen(texts[i])));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_json_is_read_as_jansson_reads_it),
        cmocka_unit_test(no_cut_or_changed_byte_makes_it_differ_from_jansson),
        cmocka_unit_test(the_rest_is_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
