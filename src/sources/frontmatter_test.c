#include "src/sources/frontmatter.h"

#include "src/base/testkit.h"
#include "src/base/utf8.h"

static struct frontmatter parsed(const char *text)
{
    struct frontmatter file;
    struct error error;
    if (!frontmatter_parse(&file, span_of(text), &error))
        fail_msg("line %d: %s", error.line, error.message);
    return file;
}

static void assert_refused(struct span text, int line, const char *part)
{
    struct frontmatter file;
    struct error error;
    assert_false(frontmatter_parse(&file, text, &error));
    assert_contains(error.message, part);
    assert_int_equal(error.line, line);
    frontmatter_release(&file);
}

static void assert_description(const char *yaml, const char *wanted, bool recovered, bool hash_kept)
{
    char *text = buf_format("---\n%s\n---\n", yaml);
    struct frontmatter file = parsed(text);
    char *description = frontmatter_line(yamlx_get(file.fields, "description"));
    assert_span(span_of(description), wanted);
    assert_int_equal(file.recovered, recovered);
    assert_int_equal(file.hash_kept, hash_kept);
    free(description);
    frontmatter_release(&file);
    free(text);
}

TEST(the_first_fence_closes_and_the_body_is_trimmed)
{
    struct frontmatter file = parsed("\n \n--- \nname: 404\n-----\t\n\none\n---\ntwo\n\n");
    assert_string_equal(yamlx_text(file.fields, "name"), "404");
    assert_int_equal(yamlx_get(file.fields, "name")->line, 4);
    assert_string_equal(file.body, "one\n---\ntwo");
    frontmatter_release(&file);
}

TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    struct frontmatter file = parsed(UTF8_BOM "---\r\nname: a\r\n---\r\none\r\ntwo\r\n");
    assert_string_equal(yamlx_text(file.fields, "name"), "a");
    assert_string_equal(file.body, "one\ntwo");
    frontmatter_release(&file);
}

TEST(a_file_may_have_no_frontmatter_or_an_empty_one)
{
    const char *without[] = {"", "\n", "Text\n---\na: b\n---\n", " ---\na: b\n---\n"};
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        struct frontmatter file = parsed(without[i]);
        assert_null(file.fields);
        frontmatter_release(&file);
    }
    struct frontmatter file = parsed("---\n---");
    assert_int_equal(file.fields->count, 0);
    assert_false(file.recovered);
    frontmatter_release(&file);
}

TEST(what_is_not_text_or_never_closes_is_refused_with_its_line)
{
    assert_refused(span_of("---\na: \xE9\n---\n"), 2, "UTF-8");
    assert_refused((struct span){"---\n\n\0", 6}, 3, "UTF-8");
    assert_refused(span_of("\n---\na: b\n"), 2, "never closed");
    assert_refused(span_of("---"), 1, "never closed");
}

TEST(a_description_is_one_line_in_every_style)
{
    assert_description("description: >\n  one\n\n  two", "one two", false, false);
    assert_description("description: one\n  two", "one two", false, false);
    assert_description("description: \" one\\t\\0two \"", "one two", false, false);
    assert_description("description: ~", "", false, false);
    assert_description("description: [one]", "", false, false);
}

TEST(bad_yaml_is_recovered_field_by_field)
{
    assert_description("description: two: parts\n  and more\nx: *", "two: parts and more", true,
                       false);
    assert_description("x: *\ndescription: \"a\\tb\"", "a b", true, false);
    assert_description("description: first\ndescription: second", "first", true, false);
}

TEST(a_hash_that_touches_a_word_is_kept)
{
    assert_description("description: court #3 now # note", "court #3 now", false, true);
    assert_description("description: #1 tool", "#1 tool", false, true);
    assert_description("description: C# tools # note", "C# tools", false, false);
    assert_description("description: 'quoted' #3", "quoted", false, false);
    assert_description("description: &anchor text", "text", false, false);
}

TEST(permission_survives_recovery_but_is_never_guessed_at)
{
    struct frontmatter file = parsed("---\na: b: c\npermission:\n  recipe: deny\n---\n");
    const struct yamlx *recipe = yamlx_get(yamlx_get(file.fields, "permission"), "recipe");
    assert_span(yamlx_span(recipe), "deny");
    assert_int_equal(recipe->line, 4);
    frontmatter_release(&file);

    assert_refused(span_of("---\na: b\npermission:\n  recipe:\n    *: deny\n---\n"), 5, "quotes");
    assert_refused(span_of("---\na: b\n  permission:\n    recipe: deny\n---\n"), 3, "permission");
    assert_refused(span_of("---\npermission: {}\npermission: {}\n---\n"), 3, "twice");
}

TEST(a_lone_cr_ends_a_line)
{
    struct frontmatter file = parsed("---\rname: a\r---\rone\r\r\ntwo\r");
    assert_string_equal(yamlx_text(file.fields, "name"), "a");
    assert_string_equal(file.body, "one\n\ntwo");
    frontmatter_release(&file);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
