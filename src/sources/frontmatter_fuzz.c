/*
 * A Markdown source: its frontmatter, and then the skill and the planner's file made of that. A
 * byte order mark and CRLF change nothing, and a file that is skipped has a diagnostic.
 */
#include "src/sources/frontmatter.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"
#include "src/sources/planner_file.h"
#include "src/sources/skill.h"

static void note_uses(struct buf *log, const struct frontmatter *file)
{
    struct diagnostics report = {json_array(), "a/SKILL.md"};
    struct source *skill = skill_new(SOURCE_SKILL, file, span_of("a"), &report);
    fuzz_require(skill || json_array_size(report.list) > 0);
    if (skill) {
        struct span description = span_of(skill->description);
        fuzz_require(utf8_is_valid(description) && !span_contains(description, "\n"));
        buf_printf(log, "%s: %s\n", skill->name, skill->description);
    }
    jsonx_write(log, report.list);
    source_free(skill);
    json_decref(report.list);

    struct planner_file planner;
    struct error error;
    if (!planner_file_init(&planner, file->fields, file->body, &error))
        buf_add_text(log, error.message);
    planner_file_release(&planner);
}

static bool read_file(struct span input, struct buf *log)
{
    struct frontmatter file;
    struct error error;
    bool ok = frontmatter_parse(&file, input, &error);
    if (ok) {
        fuzz_require(utf8_is_valid(span_of(file.body)));
        fuzz_note(log, span_of(file.body));
        note_uses(log, &file);
    } else {
        fuzz_require_error(&error, input);
        buf_printf(log, "%s %d: %s", file.flaw, error.line, error.message);
    }
    json_t *fields = ok ? yamlx_to_json(file.fields) : NULL;
    bool accepted = fields != NULL;
    if (accepted)
        jsonx_write(log, fields);
    json_decref(fields);
    frontmatter_release(&file);
    return accepted;
}

static bool run(struct span input)
{
    return fuzz_any_editor(read_file, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("recipes/*/RECIPE.md", "scenarios/*/*.yaml#*/files/*.md"),
    .words = FUZZ_LIST("---\n", ": ", " #1", "\t", "permission:", "description: ", "&a ", "*a",
                       "<<: ", "\"\\0\"", "é"),
};
