#include "harness/cli/mock/spec.h"

#include <stdio.h>

#include "harness/schema/document.h"
#include "mocks/core/spec.h"

#define SCRIPT_FORMAT 1
#define SCRIPT_MAX_BYTES (16 * 1024 * 1024)

/* Script files */

static bool check_script(const struct yamlx *script, struct error *error)
{
    const struct yamlx *replies = yamlx_get(script, "replies");
    if (!replies->count)
        return error_set_at(error, replies->line, replies->column, "this list is empty");
    return spec_refuse_conditions(script, error);
}

static struct yamlx *load_tree(const char *path, const struct shape *shape)
{
    const struct document_format format = {shape, SCRIPT_FORMAT, SCRIPT_MAX_BYTES};
    struct buf source = {0};
    struct error error;
    struct yamlx *script = document_load(&format, path, &source, &error);

    if (!script) {
        if (error.line)
            error_in_file(&error, path);
        fprintf(stderr, "%s\n", error.message);
    }
    buf_release(&source);
    return script;
}

json_t *mock_spec_load(const char *path, const struct shape *shape)
{
    struct yamlx *tree = load_tree(path, shape);
    json_t *json = yamlx_to_json(tree);
    yamlx_free(tree);
    return json;
}

struct yamlx *mock_spec_load_script(const char *path, const struct shape *reply)
{
    const struct shape replies = {.items = reply};
    const struct shape_field fields[] = {
        {"format", &shape_count, "The format version"},
        {"replies", &replies, "The replies, in order", .required = true},
        {0},
    };
    const struct shape shape = {.fields = fields, .check = check_script};
    return load_tree(path, &shape);
}

json_t *mock_spec_load_replies(const char *path, const struct shape *reply)
{
    struct yamlx *script = mock_spec_load_script(path, reply);
    json_t *list = yamlx_to_json(yamlx_get(script, "replies"));
    yamlx_free(script);
    return list;
}

/* Options. Each stands on a line of its own in a map, so an error's line names the option. */

static struct yamlx *new_node(enum yamlx_kind kind, int line)
{
    struct yamlx *node = mem_alloc(sizeof *node);
    *node = (struct yamlx){.kind = kind, .line = line};
    return node;
}

static struct yamlx *new_scalar(struct span text, bool plain, int line)
{
    struct yamlx *node = new_node(YAMLX_SCALAR, line);
    node->text = span_copy(text);
    node->size = text.size;
    node->plain = plain;
    return node;
}

static void add_member(struct yamlx *map, struct span key, struct yamlx *value)
{
    value->key = new_scalar(key, false, value->line);
    yamlx_append(map, value);
}

static struct yamlx *new_scalar_or_list(struct span text, bool plain, int line)
{
    if (!plain || !span_contains(text, ","))
        return new_scalar(text, plain, line);
    struct yamlx *list = new_node(YAMLX_LIST, line);
    for (struct span item; span_split(&text, ',', &item);)
        yamlx_append(list, new_scalar(item, plain, line));
    return list;
}

static struct yamlx *new_list(const struct arguments *items, int line)
{
    struct yamlx *list = new_node(YAMLX_LIST, line);
    for (size_t i = 0; i < items->count; i++)
        yamlx_append(list, new_scalar(span_of(items->items[i]), false, line));
    return list;
}

static bool add_pairs(struct yamlx *spec, const struct mock_member *member, int line,
                      struct error *error)
{
    struct yamlx *map = new_node(YAMLX_MAP, line);
    add_member(spec, span_of(member->key), map);
    for (size_t i = 0; i < member->pairs->count; i++) {
        struct span pair = span_of(member->pairs->items[i]);
        size_t sign = span_find(pair, span_of("="));
        if (!sign || sign == SPAN_NOT_FOUND)
            return error_set_at(error, line, 0, "expected NAME=VALUE");
        add_member(map, span_slice(pair, 0, sign),
                   new_scalar_or_list(span_from(pair, sign + 1), member->plain, line));
    }
    return true;
}

static bool add_members(struct yamlx *spec, const struct mock_member *members, size_t count,
                        struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct mock_member *member = &members[i];
        int line = (int)i + 1;
        if (member->text)
            add_member(spec, span_of(member->key),
                       new_scalar(span_of(member->text), member->plain, line));
        else if (member->items && member->items->count)
            add_member(spec, span_of(member->key), new_list(member->items, line));
        else if (member->pairs && !add_pairs(spec, member, line, error))
            return false;
    }
    return true;
}

static void refuse_member(const char *command, const struct mock_member *member, const char *reason)
{
    struct buf option = {0};
    for (const char *c = member->option ? member->option : member->key; *c; c++)
        buf_add_char(&option, (char)(*c == '_' ? '-' : *c));
    options_refuse(command, "--%s: %s", buf_text(&option), reason);
    buf_release(&option);
}

json_t *mock_spec_new(const char *command, const struct shape *shape,
                      const struct mock_member *members, size_t count)
{
    struct yamlx *map = new_node(YAMLX_MAP, 0);
    struct error error;
    bool ok = add_members(map, members, count, &error) && shape_check(shape, map, &error);
    json_t *spec = ok ? yamlx_to_json(map) : NULL;
    if (!ok)
        refuse_member(command, &members[error.line ? error.line - 1 : 0], error.message);
    yamlx_free(map);
    return spec;
}
