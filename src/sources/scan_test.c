/* Which files become sources, under which names, and what is said of the rest. */
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/utf8.h"
#include "src/sources/folder_testkit.h"
#include "src/sources/inventory.h"
#include "src/sources/library.h"
#include "src/sources/scanner.h"
#include "src/sources/source_text.h"

#define MARKDOWN "---\ndescription: Does it\n---\nThe body\n"
#define GOOSE "description: Does it\nprompt: Do it\n"

static struct library *library;
static struct library_options options;
static json_t *list; /* for `options` to borrow */
static struct buf text;

static int leave_folder(void **state __attribute__((unused)))
{
    options = (struct library_options){0};
    library_unref(library);
    library = NULL;
    json_decref(list);
    list = NULL;
    buf_release(&text);
    return folderkit_leave();
}

static void put_link(const char *path, const char *target)
{
    struct error error;
    char *parent = file_parent(path);
    assert_true(file_make_folders(parent, &error));
    free(parent);
    assert_int_equal(symlink(target, path), 0);
}

/* Loads the folder, and gives "KIND:NAME " for each source in the order found. */
static const char *load(void)
{
    struct error error;
    library_unref(library);
    library = library_load(folderkit_path(), &options, &error);
    if (!library)
        fail_msg("%s", error.message);
    buf_release(&text);
    const struct source *source;
    for (size_t i = 0; (source = library_at(library, i)); i++)
        buf_printf(&text, "%s:%s ", source_kind_name(source->kind), source->name);
    return buf_text(&text);
}

/* "LEVEL CODE PATH\n" for each diagnostic. */
static const char *diagnosed(void)
{
    const json_t *all = library_diagnostics(library);
    buf_release(&text);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *one = json_array_get(all, i);
        buf_printf(&text, "%s %s %s\n", json_string_value(json_object_get(one, "level")),
                   json_string_value(json_object_get(one, "code")),
                   json_string_value(json_object_get(one, "path")));
    }
    return buf_text(&text);
}

static const char *message(size_t index)
{
    const json_t *one = json_array_get(library_diagnostics(library), index);
    assert_non_null(one);
    return json_string_value(json_object_get(one, "message"));
}

static const struct source *find(const char *name)
{
    const struct source *source = library_find(library, span_of(name));
    assert_non_null(source);
    return source;
}

static const char *inventory(const char *name)
{
    const struct source *source = find(name);
    buf_release(&text);
    for (size_t i = 0; i < source->file_count; i++)
        buf_printf(&text, "%s ", source->files[i]);
    return buf_text(&text);
}

#define FOLDER_TEST(name) TEST_WITH(name, folderkit_enter, leave_folder)

FOLDER_TEST(every_kind_is_found_in_its_order)
{
    folderkit_put("home/agents/a.md", MARKDOWN);
    folderkit_put("home/skills/b/SKILL.md", MARKDOWN);
    folderkit_put("home/recipes/c.yaml", GOOSE);
    folderkit_put(".agents/agents/d.md", MARKDOWN);
    folderkit_put(".claude/agents/team/e.md", MARKDOWN);
    folderkit_put(".goose/agents/f.md", MARKDOWN);
    folderkit_put(".codemie/skills/g/SKILL.md", MARKDOWN);
    folderkit_put(".agents/skills/h/SKILL.md", MARKDOWN);
    folderkit_put(".claude/skills/group/i/SKILL.md", MARKDOWN);
    folderkit_put(".goose/skills/j/SKILL.md", MARKDOWN);
    folderkit_put(".agents/recipes/k.json",
                  "{\"description\": \"Does it\", \"prompt\": \"Do it\"}");
    folderkit_put(".goose/recipes/l.yml", GOOSE);
    folderkit_put("recipes/m.md", MARKDOWN);
    options.global_dirs = list = testkit_json("['home']");
    assert_string_equal(load(), "playbook:m recipe:l recipe:k skill:j skill:i skill:h skill:g "
                                "agent:f agent:e agent:d recipe:c skill:b agent:a ");
    assert_string_equal(diagnosed(), "");
    assert_string_equal(find("i")->path, ".claude/skills/group/i/SKILL.md");
    size_t cursor = 0;
    assert_string_equal(library_next(library, SOURCE_SKILL, &cursor)->name, "b");
    assert_int_equal(library_count(library, SOURCE_AGENT), 4);
}

FOLDER_TEST(skills_and_agents_lie_at_any_depth_of_groups_and_no_link_leads_in_a_circle)
{
    folderkit_put(".goose/skills/one/two/three/a/SKILL.md", MARKDOWN);
    folderkit_put(".goose/skills/one/two/z/skill.md", MARKDOWN);
    folderkit_put(".goose/skills/one/node_modules/other/SKILL.md", MARKDOWN);
    put_link(".goose/skills/one/two/up", "../..");
    put_link(".goose/skills/one/two/up-too", "..");
    folderkit_put(".goose/agents/one/two/b.md", MARKDOWN);
    put_link(".goose/agents/one/two/up", "..");
    assert_string_equal(load(), "skill:a skill:z agent:b ");
    assert_string_equal(diagnosed(), "");
}

FOLDER_TEST(one_group_too_many_is_reported)
{
    struct buf groups = {0};
    buf_add_repeated(&groups, span_of("g/"), SCANNER_MAX_DEPTH);
    char *fits = buf_format(".goose/skills/%sa/SKILL.md", groups.data);
    char *beyond = buf_format(".goose/skills/%sg/b/SKILL.md", groups.data);
    char *wanted = buf_format("error too_deep .goose/skills/%sg\n", groups.data);
    folderkit_put(fits, MARKDOWN);
    folderkit_put(beyond, MARKDOWN);
    assert_string_equal(load(), "skill:a ");
    assert_string_equal(diagnosed(), wanted);
    free(wanted);
    free(beyond);
    free(fits);
    buf_release(&groups);
}

FOLDER_TEST(whatever_looks_like_a_source_and_is_not_read_gets_a_warning_with_the_reason)
{
    static const char *const strays[][3] = {
        {"agents/critic.md", MARKDOWN, "the planner's"},
        {"recipes/group/b.md", MARKDOWN, "X/RECIPE.md"},
        {"recipes/group/b/RECIPE.md", "", "X/RECIPE.md"},
        {"recipes/b.yaml", GOOSE, "X/RECIPE.md"},
        {".goose/recipes/parts/b.yaml", GOOSE, "subrecipes"},
        {".goose/recipes/b.md", MARKDOWN, "X.yaml"},
        {".claude/recipes/b.yaml", GOOSE, "is not read"},
        {".goose/skills/SKILL.md", MARKDOWN, "folder of its own"},
        {".goose/skills/b.md", MARKDOWN, "called SKILL.md"},
        {".goose/skills/b/Skill.md", MARKDOWN, "called SKILL.md"},
        {".goose/skills/a/inner/SKILL.md", MARKDOWN, "inside the folder"},
        {".goose/skills/.curated/b/SKILL.md", MARKDOWN, "dot"},
        {".goose/agents/.b.md", MARKDOWN, "dot"},
    };
    folderkit_put(".goose/skills/a/SKILL.md", MARKDOWN);
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        char *wanted = buf_format("warning passed_over %s\n", strays[i][0]);
        folderkit_put(strays[i][0], strays[i][1]);
        assert_string_equal(load(), "skill:a ");
        assert_string_equal(diagnosed(), wanted);
        assert_contains(message(0), strays[i][2]);
        assert_int_equal(unlink(strays[i][0]), 0);
        free(wanted);
    }
    put_link("recipes/gone", "nowhere");
    load();
    assert_string_equal(diagnosed(), "warning passed_over recipes/gone\n");
}

FOLDER_TEST(a_file_that_is_in_use_or_is_no_source_gets_no_warning)
{
    folderkit_put(".goose/recipes/a.yaml", GOOSE "sub_recipes: [{name: p, path: parts/p.yaml}]\n");
    folderkit_put(".goose/recipes/parts/p.yaml", GOOSE);
    folderkit_put(".goose/recipes/parts/schema.json", "{}");
    folderkit_put(".goose/skills/.store/b/SKILL.md", MARKDOWN);
    put_link(".goose/skills/b", ".store/b");
    folderkit_put(".goose/skills/c/SKILL.md", MARKDOWN);
    folderkit_put(".goose/skills/c/notes/more.md", MARKDOWN);
    put_link(".goose/skills/c/gone", "nowhere");
    folderkit_put(".goose/skills/README.md", "# Skills\n");
    assert_string_equal(load(), "recipe:a skill:b skill:c ");
    assert_string_equal(diagnosed(), "");
}

FOLDER_TEST(the_first_of_a_name_wins_even_when_it_is_denied)
{
    folderkit_put(".goose/skills/a/SKILL.md", MARKDOWN);
    folderkit_put(".goose/agents/a.md", MARKDOWN);
    assert_string_equal(load(), "skill:a ");
    assert_string_equal(diagnosed(), "warning shadowed .goose/agents/a.md\n");
    assert_contains(message(0), ".goose/skills/a/SKILL.md");
    folderkit_put("agents/planner.md", "---\npermission: {recipe: {a: deny}}\n---\n");
    assert_string_equal(load(), "");
    assert_null(library_find(library, span_of("a")));
    assert_int_equal(library_denied_at(library, 0)->kind, SOURCE_SKILL);
    assert_null(library_denied_at(library, 1));
    assert_true(library_has_name(library, span_of("a")));
    assert_false(library_has_name(library, span_of("b")));
}

FOLDER_TEST(both_sets_of_rules_must_allow_a_name)
{
    struct error error;
    struct permissions more = {0};
    struct yamlx *rules = yamlx_parse(span_of("{recipe: {a: deny}, delegate: {b: deny}}"), &error);
    assert_true(permissions_read(&more, rules, &error));
    yamlx_free(rules);
    folderkit_put("agents/planner.md",
                  "---\npermission: {recipe: allow, delegate: {c: deny}}\n---\n");
    folderkit_put(".goose/agents/a.md", MARKDOWN);
    options.permissions = &more;
    assert_string_equal(load(), "");
    options.permissions = NULL;
    permissions_release(&more);
    assert_true(library_allows(library, "delegate", "a"));
    assert_false(library_allows(library, "delegate", "b"));
    assert_false(library_allows(library, "delegate", "c"));
}

FOLDER_TEST(a_key_is_wholly_denied_only_with_no_exception)
{
    folderkit_put("agents/planner.md",
                  "---\npermission: {a: deny, b: {'*': deny, x: allow}, c: {x: deny}}\n---\n");
    load();
    assert_true(library_denies_all(library, "a"));
    assert_false(library_denies_all(library, "b"));
    assert_false(library_denies_all(library, "c"));
}

FOLDER_TEST(the_mode_decides_whether_sources_are_on)
{
    folderkit_put("recipes/a.md", MARKDOWN);
    load();
    assert_false(library_sources_on(library));
    options = (struct library_options){.mode = LIBRARY_ON};
    load();
    assert_true(library_sources_on(library));
    options = (struct library_options){.has_live_catalogs = true};
    load();
    assert_true(library_sources_on(library));
    folderkit_put(".goose/agents/b.md", MARKDOWN);
    options = (struct library_options){0};
    load();
    assert_true(library_sources_on(library));
    options = (struct library_options){.mode = LIBRARY_OFF, .has_live_catalogs = true};
    assert_string_equal(load(), "playbook:a ");
    assert_false(library_sources_on(library));
}

FOLDER_TEST(the_planner_is_no_source_but_its_neighbours_can_be)
{
    folderkit_put("agents/planner.md", MARKDOWN);
    folderkit_put("agents/critic.md", MARKDOWN);
    assert_string_equal(load(), "");
    options.global_dirs = list = testkit_json("['.', 'nowhere']");
    assert_string_equal(load(), "agent:critic ");
    assert_string_equal(diagnosed(), "error unreadable nowhere\n");
}

FOLDER_TEST(a_linked_skill_counts_once_and_keeps_its_real_bundle)
{
    folderkit_put("store/a/SKILL.md", MARKDOWN);
    folderkit_put("store/a/notes.md", "");
    folderkit_put("store/README.md", MARKDOWN);
    put_link(".goose/skills/a/SKILL.md", "../../../store/a/SKILL.md");
    put_link(".goose/skills/readme/SKILL.md", "../../../store/README.md");
    put_link(".goose/skills/loop", ".");
    put_link(".claude/skills/b", "../../store/a");
    assert_string_equal(load(), "skill:a skill:readme ");
    assert_string_equal(diagnosed(), "");
    assert_true(span_ends_with(span_of(find("a")->bundle), "/store/a"));
    assert_string_equal(inventory("a"), "notes.md ");
    assert_string_equal(inventory("readme"), "");
}

FOLDER_TEST(an_inventory_holds_text_files_four_folders_down)
{
    static const char *const files[] = {
        "z.py",
        "b/c/d/e/f.md",
        "b/c/d/e/f/deep.md",
        "b.txt",
        "logo.png",
        ".env.md",
        "acsv",
        "t.csv",
        "u.tsv",
        "b/SKILL.md",
        "dist/a.js",
        "build/a.js",
        "\xff.md",
        "node_modules/a.js",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *path = file_join("recipes/a", files[i]);
        folderkit_put(path, "");
        free(path);
    }
    folderkit_put("recipes/a/RECIPE.md", MARKDOWN);
    put_link("recipes/a/link.md", "b.txt");
    put_link("recipes/a/up", "..");
    load();
    assert_string_equal(inventory("a"), "b.txt b/c/d/e/f.md z.py ");
    options.extra_extensions = list = testkit_json("['csv', '.tsv']");
    load();
    assert_string_equal(inventory("a"), "b.txt b/c/d/e/f.md t.csv u.tsv z.py ");
}

FOLDER_TEST(each_bad_file_is_skipped_with_its_cause)
{
    folderkit_put(".goose/recipes/a.yaml", "description: Greets\nprompt: Greet {{ guest }}\n");
    folderkit_put(".goose/recipes/call_b.yaml", GOOSE);
    folderkit_put(".goose/skills/c/SKILL.md", "---\nname: c\n---\n");
    put_link(".goose/skills/d", "gone");
    folderkit_put(".goose/agents/e.md", "# Only a heading\n");
    folderkit_put(".goose/agents/f.md", "\n---\nname: f\n");
    folderkit_put(".goose/agents/g.md", "---\ndescription: Caf\xe9\n---\n");
    folderkit_put(".goose/agents/h.md", "---\npermission: {*: deny}\n---\n");
    folderkit_put(".goose/agents/i j.md", MARKDOWN);
    folderkit_put(".goose/agents/k.md", "---\nname: call_k\n---\n");
    assert_int_equal(mkfifo(".goose/agents/l.md", 0600), 0);
    buf_add_text(&text, MARKDOWN);
    while (text.size < SOURCE_TEXT_MAX_BYTES)
        buf_add_char(&text, 'x');
    folderkit_put(".goose/agents/n.md", buf_text(&text));
    buf_add_char(&text, 'x');
    folderkit_put(".goose/agents/m.md", buf_text(&text));
    assert_string_equal(load(), "agent:n ");
    assert_string_equal(diagnosed(), "error param_undeclared .goose/recipes/a.yaml\n"
                                     "error bad_name .goose/recipes/call_b.yaml\n"
                                     "error no_description .goose/skills/c/SKILL.md\n"
                                     "error unreadable .goose/skills/d\n"
                                     "error no_frontmatter .goose/agents/e.md\n"
                                     "error no_frontmatter .goose/agents/f.md\n"
                                     "error bad_encoding .goose/agents/g.md\n"
                                     "error bad_yaml .goose/agents/h.md\n"
                                     "error bad_name .goose/agents/i j.md\n"
                                     "error bad_name .goose/agents/k.md\n"
                                     "error unreadable .goose/agents/l.md\n"
                                     "error too_large .goose/agents/m.md\n");
    assert_contains(message(0), "guest");
    assert_contains(message(6), "line 2: this is not UTF-8");
    assert_string_equal(message(10), "not a regular file");
}

FOLDER_TEST(common_slips_change_nothing_but_the_warnings)
{
    folderkit_put(".goose/skills/a/SKILL.md",
                  UTF8_BOM "---\r\ndescription: 'Row: bay #2'\r\n---\r\nA\r\nB\r\n");
    folderkit_put(".goose/skills/b/SKILL.md", "---\ndescription: Row: bay #2\n---\nA\nB\n");
    folderkit_put(".goose/skills/c/SKILL.md", "---\ndescription: Bay #2 # moved\n---\n");
    assert_string_equal(load(), "skill:a skill:b skill:c ");
    assert_string_equal(find("a")->description, "Row: bay #2");
    assert_string_equal(find("b")->description, "Row: bay #2");
    assert_string_equal(find("c")->description, "Bay #2");
    assert_string_equal(find("a")->body, "A\nB");
    assert_string_equal(diagnosed(), "warning yaml_recovered .goose/skills/b/SKILL.md\n"
                                     "warning hash_kept .goose/skills/c/SKILL.md\n");
}

FOLDER_TEST(a_full_library_skips_a_skill_and_refuses_a_playbook)
{
    options.max_sources = 2;
    folderkit_put("recipes/a.md", MARKDOWN);
    folderkit_put("recipes/b.md", MARKDOWN);
    folderkit_put(".goose/skills/c/SKILL.md", MARKDOWN);
    assert_string_equal(load(), "playbook:a playbook:b ");
    assert_string_equal(diagnosed(), "error too_many .goose/skills/c/SKILL.md\n");

    struct error error;
    folderkit_put("recipes/d.md", MARKDOWN);
    assert_null(library_load(".", &options, &error));
    assert_contains(error.message, "recipes/d.md: the gateway holds at most 2 sources");
}

FOLDER_TEST(one_file_too_many_cuts_a_bundle_with_a_warning)
{
    folderkit_put(".goose/skills/a/SKILL.md", MARKDOWN);
    for (int i = 0; i < INVENTORY_MAX_FILES; i++) {
        char *path = buf_format(".goose/skills/a/%d.md", i);
        folderkit_put(path, "");
        free(path);
    }
    load();
    assert_string_equal(diagnosed(), "");
    folderkit_put(".goose/skills/a/last.md", "");
    load();
    assert_int_equal(find("a")->file_count, INVENTORY_MAX_FILES);
    assert_string_equal(diagnosed(), "warning bundle_cut .goose/skills/a/SKILL.md\n");
}

FOLDER_TEST(rules_that_lost_their_opening_fence_stop_the_load)
{
    struct error error;
    folderkit_put("agents/planner.md", "--\npermission:\n  recipe: deny\n---\nPlan.\n");
    assert_null(library_load(".", &(struct library_options){0}, &error));
    assert_contains(error.message, "planner.md: permission must be in the frontmatter");
    folderkit_put("agents/planner.md", "Plan.\n");
    assert_string_equal(load(), "");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
