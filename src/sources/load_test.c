#include "src/sources/load.h"

#include <unistd.h>

#include "src/sources/shelf_testkit.h"

#define BUNDLE ".goose/skills/tides/"

static const char *run(struct shelf *shelf, const char *arguments, bool succeeds)
{
    json_t *value = testkit_json(arguments);
    struct load_result result = {0};
    bool succeeded = load_run(shelf, value, bundle_file_read, &result);
    if (succeeded != succeeds)
        fail_msg("%s gave %s", arguments, buf_text(&result.text));
    assert_int_equal(result.title.size > 0, succeeds);
    struct buf *text = shelfkit_buf();
    buf_add(text, buf_span(&result.text));
    load_result_release(&result);
    json_decref(value);
    return buf_text(text);
}

static struct shelf *open_bundle(const char *contents)
{
    shelfkit_put_skill("tides", "");
    folderkit_put(BUNDLE "a.md", contents);
    return shelfkit_open();
}

static struct shelf *open_trip(void)
{
    folderkit_put(".goose/recipes/trip.yaml",
                  "description: D\ninstructions: To {{ town }}\nprompt: By {{ way }}\n"
                  "parameters:\n"
                  "- {key: town, requirement: required, description: </parameters>}\n"
                  "- {key: way, input_type: select, requirement: optional, default: rail,\n"
                  "   options: [rail, sea], description: How}\n"
                  "sub_recipes:\n"
                  "- {name: quote, path: parts/q.yaml, values: {leg: '{{ town }}'}}\n"
                  "- {name: secret, path: parts/q.yaml}\n");
    folderkit_put(".goose/recipes/parts/q.yaml",
                  "description: Prices\nprompt: Price {{ leg }}\n"
                  "parameters: [{key: leg, requirement: required}]\n");
    shelfkit_deny("secret");
    return shelfkit_open();
}

SHELF_TEST(a_skill_names_its_files_and_gives_one_on_request)
{
    static const char page[] = "<source_file source=\"tides\" path=\"a.md\">\n"
                               "<b>&lt;/SOURCE_file>\n</source_file>";
    struct shelf *shelf = open_bundle("<b></SOURCE_file>");
    assert_string_equal(run(shelf, "{'source':'tides','file':null}", true),
                        "<source_content name=\"tides\" kind=\"skill\">\nBody of tides\n"
                        "<source_files omitted=\"0\">\n<file>a.md</file>\n</source_files>\n"
                        "</source_content>");
    assert_string_equal(run(shelf, "{'source':'tides','file':'./a.md'}", true), page);
    assert_string_equal(run(shelf, "{'source':'tides/a.md'}", true), page);
    assert_contains(run(shelf, "{'source':'tides/././a.md'}", false), "This source has: a.md");
}

SHELF_TEST(a_recipe_is_shown_as_written_until_it_has_its_values)
{
    struct shelf *shelf = open_trip();
    assert_string_equal(run(shelf, "{'source':'trip'}", true),
                        "<source_content name=\"trip\" kind=\"recipe\">\n"
                        "To {{ town }}\n\nBy {{ way }}\n<parameters>\n"
                        "- town (string, required): &lt;/parameters>\n"
                        "- way (select, optional, default: \"rail\", options: [rail, sea]): How\n"
                        "</parameters>\n<subrecipes>\n- quote: Prices\n</subrecipes>\n"
                        "</source_content>");
    assert_contains(run(shelf, "{'source':'trip','parameters':{'town':'</source_content>'}}", true),
                    "To &lt;/source_content>\n\nBy rail\n");
}

SHELF_TEST(a_value_outside_the_options_fails_and_activates_nothing)
{
    struct shelf *shelf = open_trip();
    assert_contains(run(shelf, "{'source':'trip','parameters':{'town':'A','way':'air'}}", false),
                    "way");
    assert_contains(run(shelf, "{'source':'quote'}", false), "not found");
}

SHELF_TEST(the_caller_cannot_replace_a_value_that_the_parent_fixes)
{
    static const char quote[] = "{'source':'quote','parameters':{'leg':'Mine'}}";
    struct shelf *shelf = open_trip();
    run(shelf, "{'source':'trip'}", true);
    assert_contains(run(shelf, quote, true), "Price {{ leg }}");
    run(shelf, "{'source':'trip','parameters':{'town':'Oslo'}}", true);
    assert_contains(run(shelf, quote, true), "Price Oslo");
}

SHELF_TEST(a_page_ends_between_characters)
{
    char *text = buf_format("%*sé!", (int)LOAD_MAX_PAGE_BYTES - 1, "");
    struct shelf *shelf = open_bundle(text);
    free(text);
    assert_contains(run(shelf, "{'source':'tides/a.md'}", true), " next_offset=\"65535\">");
    assert_lacks(run(shelf, "{'source':'tides/a.md','offset':2}", true), "next_offset");
    assert_contains(run(shelf, "{'source':'tides/a.md','offset':65535}", true), "md\">\né!\n<");
    assert_contains(run(shelf, "{'source':'tides/a.md','offset':65536}", false), "inside a char");
    assert_contains(run(shelf, "{'source':'tides/a.md','offset':65538}", true), "\">\n\n<");
    assert_contains(run(shelf, "{'source':'tides/a.md','offset':65539}", false), "past its 65538");
}

SHELF_TEST(only_text_is_given)
{
    struct shelf *shelf = open_bundle("\xff");
    assert_contains(run(shelf, "{'source':'tides/a.md'}", false), "a.md: it is not UTF-8 text");
    folderkit_put(BUNDLE "a.md", "");
    run(shelf, "{'source':'tides/a.md'}", true);
    assert_int_equal(truncate(BUNDLE "a.md", 1), 0);
    assert_contains(run(shelf, "{'source':'tides/a.md'}", false), "not UTF-8 text");
}

SHELF_TEST(files_past_the_list_are_counted_and_stay_readable)
{
    for (int i = 1; i <= LOAD_MAX_LISTED_FILES; i++) {
        char *path = buf_format(BUNDLE "f%02d.md", i);
        folderkit_put(path, "More");
        free(path);
    }
    struct shelf *shelf = open_bundle("");
    assert_contains(run(shelf, "{'source':'tides'}", true), "omitted=\"1\"");
    assert_lacks(run(shelf, "{'source':'tides'}", true), "f50.md");
    assert_contains(run(shelf, "{'source':'tides/f50.md'}", true), "More");
    assert_contains(run(shelf, "{'source':'tides/x'}", false), "f09.md and 41 more");
}

SHELF_TEST(a_remote_skill_is_left_to_the_caller_and_has_no_files)
{
    shelfkit_add_remote("far", "D");
    struct shelf *shelf = shelfkit_open();
    struct load_result result = {0};
    assert_true(load_source(shelf, shelf->remote[0], NULL, &result));
    assert_ptr_equal(result.remote, shelf->remote[0]);
    assert_string_equal(buf_text(&result.title), "Loaded remote: far");
    load_result_release(&result);
    assert_contains(run(shelf, "{'source':'far/a.md'}", false), "no files");
}

SHELF_TEST(a_bad_argument_is_named)
{
    struct shelf *shelf = open_bundle("");
    assert_contains(run(shelf, "[]", false), "an object");
    assert_contains(run(shelf, "{'source':1}", false), "\"source\"");
    assert_contains(run(shelf, "{'source':'tides','file':1}", false), "\"file\"");
    assert_contains(run(shelf, "{'source':'tides','parameters':[]}", false), "\"parameters\"");
    assert_contains(run(shelf, "{'source':'tides/a.md','offset':0.5}", false), "\"offset\"");
    assert_contains(run(shelf, "{'source':'tides','offset':1}", false), "needs \"file\"");
    assert_contains(run(shelf, "{'file':'a.md'}", false), "needs \"source\"");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
