#include "harness/record/script.h"

#include "harness/scenario/expand.h"
#include "src/base/testkit.h"

/* Writes a value, and reads it back as a scenario would be. */
static void check(const char *written, const char *read)
{
    json_t *value = testkit_json(written);
    json_t *references = testkit_json("{'http://old': '${origin}'}");
    json_t *captures = testkit_json("{'origin': 'http://new'}");
    struct buf text = {0};
    struct error error;
    script_write(&text, value, references);
    struct yamlx *parsed = yamlx_parse(buf_span(&text), &error);
    assert_non_null(parsed);
    struct yamlx *expanded = expand_captures(parsed, captures, &error);
    assert_non_null(expanded);
    json_t *result = yamlx_to_json(expanded);
    assert_json(result, read ? read : written);
    json_decref(result);
    yamlx_free(expanded);
    yamlx_free(parsed);
    buf_release(&text);
    json_decref(captures);
    json_decref(references);
    json_decref(value);
}

TEST(every_kind_of_value_comes_back_as_it_was)
{
    check(
        "{'a': [[1, 2.5, 1e30], {'b': null, 'c': [{}]}, [], true], '<<': {'': '5', 'x: y': 'no'}}",
        NULL);
    check("{'a': ' \\\" \\\\ \\n\\t\\u0000\\u007f\\u0085\\u2028\\uffff\\ud83d\\ude00 # '}", NULL);
}

TEST(only_an_origin_becomes_a_reference)
{
    check("{'${k}': '${origin} $${x} $$ ${', 'at': 'http://old/a'}",
          "{'${k}': '${origin} $${x} $$ ${', 'at': 'http://new/a'}");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
