#include "src/sources/goose_file.h"

#include <unistd.h>

#include "src/base/file.h"
#include "src/base/testkit.h"
#include "src/base/utf8.h"
#include "src/sources/goose_fields.h"

#define HEAD "description: Packs a bag\n"
#define PLAIN HEAD "prompt: Pack.\n"

/* The scratch folder, and what the last read gave. */
static char *folder;
static struct source *source;
static json_t *diagnostics;

static int set_up(void **state __attribute__((unused)))
{
    struct error error;
    folder = file_make_scratch_folder("goose", &error);
    diagnostics = json_array();
    source = NULL;
    return !folder;
}

static int tear_down(void **state __attribute__((unused)))
{
    struct error error;
    bool ok = file_remove_tree(folder, &error);
    free(folder);
    source_free(source);
    json_decref(diagnostics);
    return !ok;
}

static void put(const char *name, const char *text)
{
    char *path = file_join(folder, name);
    struct error error;
    assert_true(file_write(path, span_of(text), &error));
    free(path);
}

static void read_as(const char *path, const char *text)
{
    put(path, text);
    source_free(source);
    json_array_clear(diagnostics);
    source = goose_file_read(folder, "recipes", &(struct diagnostics){diagnostics, path});
}

static void read_yaml(const char *text)
{
    read_as("recipes/bag.yaml", text);
}

static void assert_reported(const char *code, const char *why)
{
    assert_int_equal(json_array_size(diagnostics), 1);
    assert_string_equal(jsonx_text(diagnostics, "0.code"), code);
    assert_string_equal(jsonx_text(diagnostics, "0.level"), source ? "warning" : "error");
    assert_contains(jsonx_text(diagnostics, "0.message"), why);
}

static void assert_refused(const char *text, const char *code, const char *why)
{
    read_yaml(text);
    assert_null(source);
    assert_reported(code, why);
}

/* `expected` is the rendered body, or the error. */
static void assert_gives(const struct source *from, const char *given_text, const json_t *fixed,
                         const char *expected)
{
    json_t *given = testkit_json(given_text);
    struct error error;
    struct goose_text text = {0};
    json_t *values = goose_recipe_bind(from->recipe, given, fixed, &error);
    bool ok = values && goose_recipe_render(from->recipe, values, &text, &error);
    assert_string_equal(ok ? text.body : error.message, expected);
    goose_text_release(&text);
    json_decref(values);
    json_decref(given);
}

static void assert_dropped(const char *path, const char *why)
{
    char *text =
        buf_format(PLAIN "parameters: [{key: p}]\nsub_recipes: [{name: x, path: '%s'}]", path);
    read_yaml(text);
    free(text);
    assert_int_equal(source->recipe->subrecipe_count, 0);
    assert_reported("subrecipe_missing", why);
}

TEST_WITH(a_recipe_is_named_after_its_file_and_says_how_to_run, set_up, tear_down)
{
    read_yaml("title: Other\ndescription: >\n  Packs\n  a bag\ninstructions: |\n  Be brief.\n"
              "prompt: In {{ recipe_dir }}\nretry: {checks: [{type: shell, command: x}]}\n"
              "settings: {goose_provider: p, goose_model: m, temperature: 0.5, max_turns: 40}\n"
              "extensions: [{type: stdio, name: maps, cmd: x}, {type: builtin}]\n"
              "response: {json_schema: {type: object, minProperties: 1}}\n");
    assert_json(diagnostics, "[]");
    assert_int_equal(source->kind, SOURCE_RECIPE);
    assert_string_equal(source->name, "bag");
    assert_string_equal(source->path, "recipes/bag.yaml");
    assert_string_equal(source->description, "Packs a bag");
    assert_string_equal(source->body, "Be brief.\n\nIn {{ recipe_dir }}");
    assert_string_equal(source->run.model, "m");
    assert_json(source->run.temperature, "0.5");
    assert_int_equal(source->run.max_turns, 40);
    assert_json(source->run.tools, "['maps']");
    assert_json(source->recipe->response_schema, "{'type':'object','minProperties':1}");
    assert_gives(source, "{}", NULL, "Be brief.\n\nIn .");
}

TEST_WITH(no_extensions_key_inherits_and_an_empty_list_grants_nothing, set_up, tear_down)
{
    read_yaml(PLAIN);
    assert_null(source->run.tools);
    read_yaml(PLAIN "extensions: []");
    assert_json(source->run.tools, "[]");
}

TEST_WITH(json_a_wrapper_and_windows_text_are_read, set_up, tear_down)
{
    read_as("recipes/bag.json",
            "{\"recipe\":{\n\t\"description\":\"d\",\"prompt\":\"\\ud83e\\uddf3 "
            "{{ n }}\",\"parameters\":[{\"key\":\"n\",\"default\":10}]}}");
    assert_gives(source, "{}", NULL, "\U0001F9F3 10");
    read_yaml(UTF8_BOM "description: d\r\nprompt: |\r\n  a\r\n  b\r\n");
    assert_gives(source, "{}", NULL, "a\nb");
    read_as("recipes/bag.json", "{\n\"description\"}");
    assert_reported("bad_yaml", "line 2");
}

TEST_WITH(a_file_that_is_no_recipe_is_refused_with_the_cause, set_up, tear_down)
{
    assert_refused("description: Note: this\nprompt: x", "bad_yaml", "line 1");
    assert_refused("description: \xFF", "bad_encoding", "UTF-8");
    assert_refused(HEAD "prompt: \"a\\0b\"", "bad_encoding", "line 2");
    assert_refused("", "not_a_recipe", "`instructions` or a `prompt`");
    assert_refused(HEAD "prompt: [a]", "not_a_recipe", "must be text");
    assert_refused("prompt: x", "no_description", "`description`");
    assert_refused(PLAIN "parameters: x", "not_a_recipe", "line 3: `parameters` must be a list");
    assert_refused(PLAIN "parameters: [x]", "not_a_recipe", "needs a `key`");
    assert_refused(PLAIN "parameters: [{key: a}, {key: a}]", "not_a_recipe", "declared twice");
    assert_refused(PLAIN "parameters: [{key: a, requirement: x}]", "not_a_recipe", "`requirement`");
    assert_refused(PLAIN "settings: {temperature: hot}", "not_a_recipe", "`temperature`");
    assert_refused(PLAIN "settings: {max_turns: 0}", "not_a_recipe", "`max_turns`");
    assert_refused(PLAIN "sub_recipes: [{name: a}]", "not_a_recipe", "a `name` and a `path`");
}

TEST_WITH(a_bad_template_is_refused_with_its_place, set_up, tear_down)
{
    assert_refused(HEAD "prompt: |\n  Pack\n  for {{ season }}.", "param_undeclared",
                   "line 2: in line 2 of `prompt`: {{ season }} uses \"season\"");
    assert_refused(HEAD "instructions: '{% for a in b %}'", "template_unsupported", "{% for");
    assert_refused(PLAIN "sub_recipes: [{name: a, path: b, values: {c: '{{ d }}'}}]",
                   "param_undeclared", "\"d\"");
}

TEST_WITH(a_value_is_inserted_as_text_whatever_it_holds, set_up, tear_down)
{
    read_yaml(HEAD "parameters: [{key: kit, input_type: file}]\n"
                   "prompt: |-\n  Pack:\n  {{ kit }}\n  Then weigh it.");
    assert_gives(source, "{'kit':'tent: 1\\n- pegs\\n{{ kit }}'}", NULL,
                 "Pack:\ntent: 1\n- pegs\n{{ kit }}\nThen weigh it.");
    assert_gives(source, "{'kit':[1,true],'surplus':1}", NULL, "Pack:\n[1,true]\nThen weigh it.");
}

TEST_WITH(defaults_fill_in_and_every_unbound_key_is_named, set_up, tear_down)
{
    read_yaml(HEAD "prompt: '{{ a }}{{ b }}{{ c }}{{ d }}{% if e %}!{% endif %}'\nparameters:\n"
                   "- {key: a, requirement: user_prompt}\n"
                   "- {key: b, input_type: select, options: [S, 2]}\n"
                   "- {key: c, default: 010}\n"
                   "- {key: d, requirement: optional}\n"
                   "- {key: e, input_type: boolean, default: false}\n");
    assert_reported("default_missing", "\"d\"");
    assert_gives(source, "{'a':'x','b':2,'c':null}", NULL, "x2010");
    assert_gives(source, "{'a':'x','b':'S','c':'','e':true}", NULL, "xS!");
    assert_gives(source, "{'b':'XL'}", NULL,
                 "parameters: \"a\" needs a value; \"b\" must be one of [\"S\",\"2\"]");
}

TEST_WITH(parameters_are_limited, set_up, tear_down)
{
    struct buf text = {0};
    buf_add_text(&text, PLAIN "parameters:\n");
    for (int i = 0; i < GOOSE_MAX_PARAMETERS; i++)
        buf_printf(&text, "- key: p%d\n", i);
    read_yaml(text.data);
    assert_int_equal(source->recipe->parameter_count, GOOSE_MAX_PARAMETERS);
    buf_add_text(&text, "- key: more\n");
    assert_refused(text.data, "not_a_recipe", "at most 128 parameters");
    buf_release(&text);
}

TEST_WITH(what_a_parent_fixes_beats_the_callers_value, set_up, tear_down)
{
    put("recipes/parts/scale.yaml", "description: Weighs\nprompt: Weigh {{ item }} in {{ unit }}.\n"
                                    "parameters: [{key: item}, {key: unit}]");
    read_yaml(PLAIN "parameters: [{key: u}]\nsub_recipes:\n"
                    "- {name: weigh, path: '{{ recipe_dir }}/parts/scale.yaml', "
                    "values: {unit: 'k{{ u }}'}}\n"
                    "- {name: again, path: parts/../parts/scale.yaml, description: Once more}");
    assert_json(diagnostics, "[]");
    const struct goose_subrecipe *weigh = &source->recipe->subrecipes[0], *again = weigh + 1;
    assert_int_equal(weigh->source->kind, SOURCE_SUBRECIPE);
    assert_string_equal(weigh->source->name, "weigh");
    assert_string_equal(weigh->stem, "scale");
    assert_string_equal(weigh->source->description, "Weighs");
    assert_string_equal(again->source->description, "Once more");
    assert_string_equal(again->source->path, "recipes/parts/scale.yaml");

    struct error error;
    json_t *parent = testkit_json("{'u':'g'}");
    json_t *fixed = goose_subrecipe_values(weigh, parent, &error);
    assert_gives(weigh->source, "{'item':'boots','unit':'lb'}", fixed, "Weigh boots in kg.");
    assert_null(goose_subrecipe_values(weigh, NULL, &error));
    assert_contains(error.message, "\"unit\" is set by the parent recipe");
    json_decref(fixed);
    json_decref(parent);
}

TEST_WITH(a_subrecipe_must_really_lie_inside_the_root, set_up, tear_down)
{
    put("recipes-old/x.yaml", PLAIN);
    assert_dropped("../recipes-old/x.yaml", "outside recipes");
    char *link = file_join(folder, "recipes/link.yaml");
    assert_int_equal(symlink("../recipes-old/x.yaml", link), 0);
    assert_dropped("link.yaml", "outside recipes");
    free(link);
}

TEST_WITH(a_subrecipe_that_cannot_be_read_is_dropped_with_the_cause, set_up, tear_down)
{
    assert_dropped("gone.yaml", "x is left out: gone.yaml: No such file");
    assert_dropped("{{ p }}.yaml", "no default");
    put("recipes/broken.yaml", HEAD "prompt: '{{ q }}'");
    assert_dropped("broken.yaml", "broken.yaml: param_undeclared");
    put("recipes/ok.yaml", PLAIN);
    read_yaml(PLAIN "sub_recipes: [{name: x, path: ok.yaml}, {name: x, path: ok.yaml}]");
    assert_reported("subrecipe_missing", "an earlier subrecipe has this name");
}

TEST_WITH(a_cycle_is_cut_where_it_closes, set_up, tear_down)
{
    assert_dropped("bag.yaml", "cycle");
    put("recipes/sub/b.yaml", PLAIN "sub_recipes: [{name: back, path: ../bag.yaml}]");
    read_yaml(PLAIN "sub_recipes: [{name: b, path: sub/b.yaml}]");
    assert_reported("subrecipe_missing", "b > back is left out: ../bag.yaml: it leads back");
    assert_int_equal(source->recipe->subrecipe_count, 1);
}

TEST_WITH(subrecipes_are_limited_in_depth, set_up, tear_down)
{
    for (int i = 1; i <= GOOSE_MAX_SUBRECIPE_DEPTH + 1; i++) {
        char *name = buf_format("recipes/%d.yaml", i);
        char *text = buf_format(PLAIN "sub_recipes: [{name: s, path: %d.yaml}]", i + 1);
        put(name, text);
        free(text);
        free(name);
    }
    read_yaml(PLAIN "sub_recipes: [{name: s, path: 1.yaml}]");
    assert_reported("subrecipe_missing", "9.yaml: subrecipes may be at most 8 deep");
}

TEST_WITH(subrecipes_are_limited_in_number, set_up, tear_down)
{
    put("recipes/ok.yaml", PLAIN);
    struct buf text = {0};
    buf_add_text(&text, PLAIN "sub_recipes:\n");
    for (int i = 0; i <= GOOSE_MAX_SUBRECIPES; i++)
        buf_printf(&text, "- {name: s%d, path: ok.yaml}\n", i);
    read_yaml(text.data);
    assert_int_equal(source->recipe->subrecipe_count, GOOSE_MAX_SUBRECIPES);
    assert_reported("subrecipe_missing", "at most 64 subrecipes");
    buf_release(&text);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
