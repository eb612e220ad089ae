#include "src/sources/skill.h"

#include <ctype.h>
#include <string.h>

#define NAME_RULE "1 to 64 letters, digits, dots, dashes and underscores, led by a letter or digit"

static bool is_fit_name(struct span name)
{
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        if (!isalnum((unsigned char)c) && !(i && (c == '.' || c == '_' || c == '-')))
            return false;
    }
    return name.size && name.size <= SKILL_MAX_NAME_BYTES;
}

static char *read_name(const struct yamlx *node, struct span stem, const struct diagnostics *report)
{
    char *name = frontmatter_line(node);
    if (is_fit_name(span_of(name)))
        return name;
    bool given = name || (node && node->kind != YAMLX_SCALAR);
    free(name);
    if (!is_fit_name(stem)) {
        diagnostic_error(report, "bad_name",
                         "\"%.*s\" cannot be a name; give a `name` of " NAME_RULE, SPAN_ARGS(stem));
        return NULL;
    }
    if (given)
        diagnostic_warning(report, "name_replaced",
                           "the name is not " NAME_RULE ", so it is \"%.*s\"", SPAN_ARGS(stem));
    return span_copy(stem);
}

/* Adds the names in "Read, Bash(git add:*)" or "Read Grep". Brackets are left by recovered YAML. */
static void add_tools(json_t *tools, struct span text)
{
    struct buf bare = {0};
    size_t depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '(')
            depth++;
        else if (c == ')' && depth)
            depth--;
        else if (!depth && c != '[' && c != ']')
            buf_add_char(&bare, (char)(!c || isspace((unsigned char)c) ? ' ' : c));
    }
    struct span rest = buf_span(&bare);
    char separator = span_contains(rest, ",") ? ',' : ' ';
    for (struct span name; span_split(&rest, separator, &name);) {
        if (span_trim(name).size)
            json_array_append_new(tools, jsonx_string(span_trim(name)));
    }
    buf_release(&bare);
}

/* An item of a list is one name, spaces and all. */
static void add_tool(json_t *tools, const struct yamlx *node)
{
    char *line = frontmatter_line(node);
    struct span name = span_of(line);
    name = span_trim(span_slice(name, 0, span_find(name, span_of("("))));
    if (name.size)
        json_array_append_new(tools, jsonx_string(name));
    free(line);
}

static bool is_word(const struct yamlx *node, const char *word)
{
    return span_is_ignoring_case(yamlx_span(node), word);
}

/* NULL if the key is absent, which means to inherit. */
static json_t *read_tools(const struct yamlx *node)
{
    if (!node)
        return NULL;
    json_t *tools = json_array();
    if (node->kind == YAMLX_SCALAR && yamlx_type(node) != JSON_NULL)
        add_tools(tools, yamlx_span(node));
    for (size_t i = 0; i < node->count; i++) {
        const struct yamlx *item = node->items[i];
        if (node->kind == YAMLX_LIST)
            add_tool(tools, item);
        else if (is_word(item, "true"))
            add_tool(tools, item->key);
    }
    return tools;
}

static void read_run(struct source_run *run, const struct yamlx *fields)
{
    run->tools = read_tools(yamlx_get(fields, "tools"));
    run->disallowed_tools = read_tools(yamlx_get(fields, "disallowedTools"));
    run->model = frontmatter_line(yamlx_get(fields, "model"));
    int64_t turns;
    if (span_to_integer(yamlx_span(yamlx_get(fields, "maxTurns")), &turns) && turns > 0)
        run->max_turns = turns;
}

static bool read_fields(struct source *source, const struct yamlx *fields,
                        const struct diagnostics *report)
{
    source->description = frontmatter_line(yamlx_get(fields, "description"));
    if (source->kind == SOURCE_AGENT) {
        if (!source->description)
            source->description = mem_strdup("Agent");
        read_run(&source->run, fields);
        return true;
    }
    source->hidden_from_model = is_word(yamlx_get(fields, "disable-model-invocation"), "true");
    source->hidden_from_user = is_word(yamlx_get(fields, "user-invocable"), "false");
    if (!source->description)
        diagnostic_error(report, "no_description",
                         "a skill needs a `description`: text that says when to load it");
    return source->description != NULL;
}

struct source *skill_new(enum source_kind kind, const struct frontmatter *file, struct span stem,
                         const struct diagnostics *report)
{
    if (!file->fields) {
        diagnostic_error(report, "no_frontmatter",
                         "the file must open with frontmatter between two --- lines");
        return NULL;
    }
    struct source *source = mem_alloc(sizeof *source);
    source->kind = kind;
    source->name = read_name(yamlx_get(file->fields, "name"), stem, report);
    source->body = mem_strdup(file->body);
    if (source->name && read_fields(source, file->fields, report))
        return source;
    source_free(source);
    return NULL;
}
