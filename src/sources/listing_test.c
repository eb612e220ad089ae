#include "src/sources/listing.h"

#include "src/sources/markup.h"
#include "src/sources/shelf_testkit.h"

static const char *text_of(void add(const struct shelf *, struct buf *), const struct shelf *shelf)
{
    struct buf *out = shelfkit_buf();
    add(shelf, out);
    return buf_text(out);
}

static const char *page(const struct shelf *shelf, uint64_t offset)
{
    struct buf *out = shelfkit_buf();
    return listing_add_page(shelf, offset, out) ? buf_text(out) : "past the end";
}

static void put_skills(int count)
{
    for (int i = 1; i <= count; i++) {
        char *name = buf_format("s%03d", i);
        shelfkit_put_skill(name, "");
        free(name);
    }
}

static const char *summary(const char *text, size_t max_length)
{
    struct buf *out = shelfkit_buf();
    markup_add_summary(out, span_of(text), max_length);
    return buf_text(out);
}

SHELF_TEST(a_summary_is_collapsed_then_cut_then_escaped)
{
    assert_string_equal(summary(" é \n\té é ", 5), "é é é");
    assert_string_equal(summary("é é éé", 5), "é é…");
    assert_string_equal(summary("<&>\"'", 5), "&lt;&amp;&gt;&quot;&apos;");
}

SHELF_TEST(the_prompt_leaves_playbooks_and_remote_skills_to_their_own_blocks)
{
    folderkit_put("recipes/tides.md", "---\ndescription: D\n---\n");
    shelfkit_add_remote("knots", "D");
    assert_string_equal(text_of(listing_add_prompt, shelfkit_open()), "");
}

SHELF_TEST(the_prompt_has_no_count_at_its_limit)
{
    put_skills(LISTING_MAX_PROMPT_SOURCES);
    assert_contains(text_of(listing_add_prompt, shelfkit_open()),
                    "s100</description>\n  </source>\n</available_sources>");
}

SHELF_TEST(only_what_is_shown_counts_as_left_out)
{
    put_skills(LISTING_MAX_PROMPT_SOURCES + 2);
    shelfkit_put_skill("zz", "disable-model-invocation: true\n");
    shelfkit_deny("s102");
    struct shelf *shelf = shelfkit_open();
    assert_contains(text_of(listing_add_prompt, shelf), "s100</description>\n  </source>\n1 more");
    assert_contains(text_of(listing_add_preview, shelf), "About s010\nThere are more");
    assert_contains(page(shelf, 0), "About s101\n\n");
}

SHELF_TEST(the_full_list_is_grouped_and_sorted)
{
    folderkit_put("recipes/b.md", "---\ndescription: Playbook\n---\n");
    folderkit_put(".goose/recipes/a.yaml", "description: Recipe\nprompt: P\n");
    shelfkit_put_skill("d", "");
    shelfkit_add_remote("c", "Far\n<away>");
    const char *text = page(shelfkit_open(), 0);
    assert_contains(text, "Recipes:\n• a - Recipe\n• b - Playbook\n\n"
                          "Skills:\n• c - Far &lt;away>\n• d - About d\n\n");
    assert_lacks(text, "Agents:");
}

SHELF_TEST(three_names_are_offered_whichever_contains_the_other)
{
    put_skills(4);
    struct shelf *shelf = shelfkit_open();
    struct buf *out = shelfkit_buf();
    listing_add_unknown(shelf, span_of("S00"), out);
    assert_contains(buf_text(out), ": s001, s002, s003?");
    listing_add_unknown(shelf, span_of("s004.md"), out);
    assert_contains(buf_text(out), ": s004?");
}

SHELF_TEST(no_spacing_hides_a_reserved_tag)
{
    struct buf *out = shelfkit_buf();
    markup_add_body(out, "<b></ \t\n\v\f\rTAG>", "tag");
    assert_string_equal(buf_text(out), "<b>&lt;/ \t\n\v\f\rTAG>");
}

SHELF_TEST(a_long_list_comes_in_pages_that_count_the_rest)
{
    put_skills(LISTING_MAX_PAGE_SOURCES + 1);
    folderkit_put("recipes/b.md", "---\ndescription: Playbook\n---\n");
    shelfkit_deny("s201");
    struct shelf *shelf = shelfkit_open();
    assert_contains(page(shelf, 0), "About s199\n\n1 more are not shown here: load({offset: 200})");
    assert_contains(page(shelf, 1), "About s200\n\nGive a name");
    assert_contains(page(shelf, 200), "Skills:\n• s200 - About s200\n\nGive a name");
    assert_lacks(page(shelf, 200), "Recipes:");
    assert_string_equal(page(shelf, 201), "past the end");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
