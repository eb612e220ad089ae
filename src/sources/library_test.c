/* The library from its files to what the LLM is told. Each test runs in a folder of its own. */
#include "src/sources/library.h"

#include <unistd.h>

#include "src/base/file.h"
#include "src/sources/folder_testkit.h"
#include "src/sources/frontmatter.h"
#include "src/sources/load_recipe.h"

#define RECIPE "---\ndescription: Does it\n---\nThe body\n"

static struct library *library;
static struct buf text;

static int leave_folder(void **state __attribute__((unused)))
{
    library_unref(library);
    library = NULL;
    buf_release(&text);
    return folderkit_leave();
}

static void load(void)
{
    struct error error;
    library_unref(library);
    library = library_load(folderkit_path(), &(struct library_options){0}, &error);
    if (!library)
        fail_msg("%s", error.message);
}

static void assert_refused(const char *path, const char *contents, const char *message)
{
    struct error error;
    folderkit_put(path, contents);
    assert_null(library_load(".", &(struct library_options){0}, &error));
    assert_contains(error.message, path);
    assert_contains(error.message, message);
    assert_int_equal(unlink(path), 0);
}

static const char *run_tool(const char *arguments, bool succeeds)
{
    json_t *value = testkit_json(arguments);
    struct buf title = {0};
    buf_release(&text);
    assert_int_equal(load_recipe_run(library, value, &text, &title), succeeds);
    assert_int_equal(title.size > 0, succeeds);
    buf_release(&title);
    json_decref(value);
    return buf_text(&text);
}

#define FOLDER_TEST(name) TEST_WITH(name, folderkit_enter, leave_folder)

FOLDER_TEST(an_empty_folder_has_the_default_planner_and_no_listing)
{
    load();
    assert_int_equal(library_planner(library)->steps, 10);
    assert_contains(library_planner(library)->prompt, "<remote_content>");
    load_recipe_add_listing(library, &text);
    assert_int_equal(text.size, 0);
}

FOLDER_TEST(the_planner_is_found_by_name_at_any_depth)
{
    folderkit_put("agents/README.md", "No frontmatter");
    folderkit_put("agents/planner.md", "---\nname: other\nsteps: 1\n---\n");
    folderkit_put("agents/team/main.md",
                  "---\nname: planner\nmodel: a/b\ntopP: 0.5\nsteps: 4\n---\nPlan.\n");
    folderkit_put("gateway/agents/planner.md", "---\nsteps: 2\n---\n");
    load();
    const struct planner_file *planner = library_planner(library);
    assert_string_equal(planner->prompt, "Plan.");
    assert_string_equal(planner->model, "a/b");
    assert_json(planner->top_p, "0.5");
    assert_null(planner->temperature);
    assert_int_equal(planner->steps, 4);
    assert_true(jsonx_is(library_diagnostics(library), "0.code", "shadowed"));
}

FOLDER_TEST(each_bad_file_is_named_with_its_flaw)
{
    assert_refused("agents/planner.md", "---\nsteps: 0\n---\n", ":2:8: steps");
    assert_refused("agents/planner.md", "---\ntemperature: hot\n---\n", "a number");
    assert_refused("recipes/a.md", "Just text", "frontmatter");
    assert_refused("recipes/a.md", "---\ndescription: ' '\n---\n", "no description");
    assert_refused("recipes/call_a/RECIPE.md", RECIPE, "starts with call_");
    folderkit_put("recipes/a.md", RECIPE);
    assert_refused("gateway/recipes/a/RECIPE.md", RECIPE, "\"a\", which recipes/a.md has too");
}

FOLDER_TEST(a_file_may_be_as_large_as_the_limit)
{
    buf_add_text(&text, RECIPE);
    while (text.size < SOURCE_TEXT_MAX_BYTES)
        buf_add_char(&text, 'x');
    folderkit_put("recipes/a.md", buf_text(&text));
    load();
    buf_add_char(&text, 'x');
    assert_refused("recipes/a.md", buf_text(&text), "limit");
}

FOLDER_TEST(links_count_once_and_hidden_files_not_at_all)
{
    folderkit_put("recipes/a.md", "---\nname: same\ndescription: Does it\n---\n");
    folderkit_put("recipes/.#a.md", "An editor's lock");
    folderkit_put("agents/notes.txt", "");
    assert_int_equal(symlink("a.md", "recipes/b.md"), 0);
    assert_int_equal(symlink(".", "gateway"), 0);
    assert_int_equal(symlink(".", "agents/loop"), 0);
    load();
    assert_int_equal(library_count(library, SOURCE_PLAYBOOK), 1);
}

FOLDER_TEST(the_listing_is_sorted_escaped_and_relative)
{
    folderkit_put("recipes/Zfold.md", RECIPE);
    folderkit_put("recipes/xml/RECIPE.md", "---\ndescription: a: <b> & c\ntags: [one, two]\n---\n");
    load();
    load_recipe_add_listing(library, &text);
    assert_string_equal(buf_text(&text), "<available_recipes>\n"
                                         "  <recipe>\n"
                                         "    <name>xml</name>\n"
                                         "    <description>a: &lt;b&gt; &amp; c</description>\n"
                                         "    <location>recipes/xml/RECIPE.md</location>\n"
                                         "    <tags>one, two</tags>\n"
                                         "  </recipe>\n"
                                         "  <recipe>\n"
                                         "    <name>Zfold</name>\n"
                                         "    <description>Does it</description>\n"
                                         "    <location>recipes/Zfold.md</location>\n"
                                         "  </recipe>\n"
                                         "</available_recipes>");
    assert_true(jsonx_is(library_diagnostics(library), "0.code", "yaml_recovered"));
    assert_true(jsonx_is(library_diagnostics(library), "0.path", "recipes/xml/RECIPE.md"));
}

FOLDER_TEST(a_bundle_lists_plain_files_two_folders_down)
{
    folderkit_put("recipes/a/RECIPE.md", RECIPE);
    folderkit_put("recipes/a/b/c/deep.txt", "");
    folderkit_put("recipes/a/b/c/d/too-deep.txt", "");
    folderkit_put("recipes/a/b&.txt", "");
    folderkit_put("recipes/a/.env", "");
    assert_int_equal(symlink("b", "recipes/a/link"), 0);
    load();
    assert_string_equal(run_tool("{'name': 'a'}", true),
                        "<recipe_content name=\"a\">\n# Recipe: a\nThe body\nFolder: recipes/a\n"
                        "Relative paths in this recipe start there.\n<recipe_files>\n"
                        "<file>b&amp;.txt</file>\n<file>b/c/deep.txt</file>\n</recipe_files>\n"
                        "</recipe_content>");
}

FOLDER_TEST(a_long_file_list_is_cut_and_says_so)
{
    folderkit_put("recipes/a/RECIPE.md", RECIPE);
    char path[] = "recipes/a/0";
    for (int i = 0; i < LOAD_RECIPE_MAX_FILES; i++, path[sizeof path - 2]++)
        folderkit_put(path, "");
    load();
    assert_lacks(run_tool("{'name': 'a'}", true), "Note:");
    folderkit_put("recipes/a/z", "");
    load();
    assert_contains(run_tool("{'name': 'a'}", true), "first 10 of 11");
    assert_contains(buf_text(&text), "<file>9</file>\n</recipe_files>");
}

FOLDER_TEST(neither_name_nor_body_can_close_the_result)
{
    folderkit_put("recipes/a.md",
                  "---\nname: 'a\">'\ndescription: x\n---\n< / RECIPE_content> <i>&\n");
    load();
    assert_contains(run_tool("{'name': 'a\\'>'}", true),
                    "name=\"a&quot;&gt;\">\n# Recipe: a\"&gt;\n&lt; / RECIPE_content> <i>&\n");
}

FOLDER_TEST(a_denied_recipe_is_an_unknown_one)
{
    folderkit_put("agents/planner.md",
                  "---\npermission:\n  recipe:\n    \"secret-*\": deny\n---\n");
    folderkit_put("recipes/secret-a.md", RECIPE);
    folderkit_put("recipes/open.md", RECIPE);
    load();
    assert_int_equal(library_count(library, SOURCE_PLAYBOOK), 1);
    load_recipe_add_description(library, &text);
    assert_contains(buf_text(&text), "\n- **open**: Does it");
    assert_lacks(buf_text(&text), "secret");
    assert_string_equal(run_tool("{'name': 'secret-a'}", false),
                        "load_recipe: recipe \"secret-a\" not found. Available: open");
}

FOLDER_TEST(the_tool_needs_an_exact_name)
{
    folderkit_put("recipes/a.md", RECIPE);
    load();
    assert_contains(run_tool("{'name': 5}", false), "\"name\" must be");
    assert_contains(run_tool("'a'", false), "\"name\" must be");
    assert_contains(run_tool("{'name': 'a\\u0000'}", false), "not found");
}

FOLDER_TEST(a_reference_outlives_a_reload)
{
    folderkit_put("recipes/a.md", RECIPE);
    load();
    struct library *held = library_ref(library);
    folderkit_put("recipes/a.md", "---\ndescription: New\n---\n");
    load();
    assert_string_equal(library_find(held, span_of("a"))->description, "Does it");
    assert_string_equal(library_find(library, span_of("a"))->description, "New");
    library_unref(held);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
