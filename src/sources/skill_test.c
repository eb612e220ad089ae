#include "src/sources/skill.h"

#include "src/base/testkit.h"

#define X16 "xxxxxxxxxxxxxxxx"

static struct source *source;
static json_t *diagnostics;

static int forget(void **state __attribute__((unused)))
{
    source_free(source);
    json_decref(diagnostics);
    return 0;
}

/* Reads a file called `stem` whose frontmatter is `fields`. */
static const struct source *read_source(enum source_kind kind, const char *fields)
{
    struct error error;
    struct frontmatter file;
    char *text = buf_format("---\n%s\n---\nThe body\n", fields);
    assert_true(frontmatter_parse(&file, span_of(text), &error));
    forget(NULL);
    diagnostics = json_array();
    source = skill_new(kind, &file, span_of("stem"), &(struct diagnostics){diagnostics, "path"});
    frontmatter_release(&file);
    free(text);
    assert_non_null(source);
    return source;
}

static const struct source *agent(const char *fields)
{
    return read_source(SOURCE_AGENT, fields);
}

TEST(an_unfit_name_gives_way_to_the_stem)
{
    static const char *const unfit[] = {"name: Two words", "name: -a", "name: [a]", "name: a</b>",
                                        "name: x" X16 X16 X16 X16};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        assert_string_equal(agent(unfit[i])->name, "stem");
        assert_true(jsonx_is(diagnostics, "0.code", "name_replaced"));
    }
    assert_string_equal(agent("name: " X16 X16 X16 X16)->name, X16 X16 X16 X16);
    assert_string_equal(agent("name: 404")->name, "404");
    assert_string_equal(agent("name: A.b_c-d")->name, "A.b_c-d");
    assert_string_equal(agent("name:")->name, "stem");
    assert_json(diagnostics, "[]");
}

TEST(tools_may_be_written_in_any_usual_way)
{
    static const char *const ways[] = {
        "tools: [Read, Bash(ls)]",    "tools:\n  - Read\n  - Bash",
        "tools: Read, Bash,",         "tools: Read  Bash(git add:*, (x))",
        "tools: >\n  Read\n\n  Bash", "tools: {Read: true, Edit: false, Bash: true}",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_json(agent(ways[i])->run.tools, "['Read', 'Bash']");
    assert_json(agent("tools: Tide desk, Read")->run.tools, "['Tide desk', 'Read']");
    assert_json(agent("tools: *")->run.tools, "['*']");
    assert_json(agent("tools: [Read, *]")->run.tools, "['Read', '*']");
}

TEST(absent_tools_inherit_and_empty_ones_are_none)
{
    assert_null(agent("name: a")->run.tools);
    assert_json(agent("tools:")->run.tools, "[]");
    assert_json(agent("tools: ''")->run.tools, "[]");
    assert_json(agent("tools: []")->run.tools, "[]");
}

TEST(an_agent_says_how_to_run_it_and_needs_no_description)
{
    agent("model: inherit\nmaxTurns: 7\ndisallowedTools: Bash\ncolor: {any: [thing]}");
    assert_string_equal(source->description, "Agent");
    assert_string_equal(source->body, "The body");
    assert_string_equal(source->run.model, "inherit");
    assert_int_equal(source->run.max_turns, 7);
    assert_json(source->run.disallowed_tools, "['Bash']");
    assert_int_equal(agent("maxTurns: -1")->run.max_turns, 0);
}

TEST(a_skill_can_hide_from_either_caller_and_limits_no_tools)
{
    read_source(SOURCE_SKILL, "description: a\ndisable-model-invocation: true\ntools: Read");
    assert_true(source->hidden_from_model);
    assert_false(source->hidden_from_user);
    assert_null(source->run.tools);
    read_source(SOURCE_SKILL, "description: a\nuser-invocable: 'false'");
    assert_false(source->hidden_from_model);
    assert_true(source->hidden_from_user);
}

int main(void)
{
    return testkit_run(NULL, forget);
}
