#include "src/base/testkit.h"
#include "src/base/yamlx.h"

static void assert_yaml(const char *yaml, const char *json)
{
    struct error error;
    struct yamlx *root = yamlx_parse(span_of(yaml), &error);
    if (!root)
        fail_msg("%s", error.message);
    json_t *value = yamlx_to_json(root);
    assert_json(value, json);
    json_decref(value);
    yamlx_free(root);
}

static void assert_refused(const char *yaml, const char *message)
{
    struct error error;
    assert_null(yamlx_parse(span_of(yaml), &error));
    error_in_file(&error, "f");
    assert_contains(error.message, message);
}

TEST(only_plain_scalars_have_types)
{
    assert_yaml("[1, '1', !!str 1, 0.5, true, no, 0123, ~, 1.2.3]",
                "[1, '1', '1', 0.5, true, 'no', '0123', null, '1.2.3']");
    assert_yaml("", "null");
}

TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    assert_yaml("\xEF\xBB\xBF"
                "a: |\r\n  x\r\n  y\r\nb: 2",
                "{'a': 'x\\ny\\n', 'b': 2}");
}

TEST(nodes_know_where_they_were_written)
{
    struct error error;
    struct yamlx *root = yamlx_parse(span_of("a: 1\né: {b: two}\n"), &error);
    const struct yamlx *two = yamlx_get(yamlx_get(root, "é"), "b");
    assert_int_equal(two->line, 2);
    assert_int_equal(two->key->column, 5);
    assert_int_equal(two->end_column, 11);
    yamlx_free(root);
}

TEST(aliases_and_merges_are_expanded)
{
    assert_yaml("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\nc: [*base]",
                "{'a': {'x': 1, 'y': 2}, 'b': {'x': 1, 'y': 3}, 'c': [{'x': 1, 'y': 2}]}");
}

TEST(mistakes_are_refused_at_their_place)
{
    assert_refused("a: 1\na: 2", "f:2:1: \"a\" is given twice");
    assert_refused("a: 1\n---\nb: 2", "f:2:1: a second document");
    assert_refused("a: 'open\nb: 2\n", "f:1:4: this quote is never closed");
    assert_refused("a: Note: this", "quote text that holds");
    assert_refused("a: {{x}}", "f:1:5: a key must be text");
    assert_refused("a: 1\nb: \xFF", "f:2:4:");
    assert_refused("&a [*a]", "no complete anchor");
}

TEST(depth_is_limited)
{
    struct error error;
    struct buf text = {0};
    for (int i = 0; i < 2 * YAMLX_MAX_DEPTH + 1; i++)
        buf_add_char(&text, "[x]"[(i >= YAMLX_MAX_DEPTH) + (i > YAMLX_MAX_DEPTH)]);
    struct yamlx *root = yamlx_parse(buf_span(&text), &error);
    assert_non_null(root);
    char *deeper = buf_format("[%s]", buf_text(&text));
    assert_refused(deeper, "64 levels");
    free(deeper);
    yamlx_free(root);
    buf_release(&text);
}

TEST(aliases_cannot_multiply_without_bound)
{
    struct buf text = {0};
    buf_printf(&text, "- &a0 '%65536s'\n", "");
    for (int i = 0; i < 40; i++)
        buf_printf(&text, "- &a%d [*a%d, *a%d]\n", i + 1, i, i);
    assert_refused(buf_text(&text), "aliases expanded");
    buf_release(&text);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
