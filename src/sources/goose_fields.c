#include "src/sources/goose_fields.h"

#include <string.h>

#include "src/sources/frontmatter.h"

struct reader {
    struct source *source;
    json_t *names; /* what its templates may use */
    const struct diagnostics *report;
};

/* The tree */

/* libyaml 0.2.5 refuses some JSON, such as a surrogate pair, so JSON has its own way in. */
static struct yamlx *tree_from_json(json_t *value)
{
    struct yamlx *node = mem_alloc(sizeof *node);
    const char *key;
    size_t index;
    json_t *member;
    if (json_is_object(value)) {
        node->kind = YAMLX_MAP;
        json_object_foreach (value, key, member) {
            struct yamlx *item = tree_from_json(member);
            item->key = mem_alloc(sizeof *item->key);
            *item->key = (struct yamlx){.text = mem_strdup(key), .size = strlen(key)};
            yamlx_append(node, item);
        }
    } else if (json_is_array(value)) {
        node->kind = YAMLX_LIST;
        json_array_foreach (value, index, member)
            yamlx_append(node, tree_from_json(member));
    } else {
        node->plain = !json_is_string(value);
        node->text = node->plain ? jsonx_dump(value) : span_copy(jsonx_span(value));
        node->size = node->plain ? strlen(node->text) : json_string_length(value);
    }
    return node;
}

static struct yamlx *parse_tree(struct span text, bool is_json, struct error *error)
{
    if (!is_json)
        return yamlx_parse(text, error);
    json_t *value = jsonx_parse(text, error);
    struct yamlx *tree = value ? tree_from_json(value) : NULL;
    json_decref(value);
    return tree;
}

/* The value under `key`, with null taken as absent. */
static const struct yamlx *field(const struct yamlx *map, const char *key)
{
    const struct yamlx *node = yamlx_get(map, key);
    return node && yamlx_type(node) != JSON_NULL ? node : NULL;
}

static char *line_or(const struct yamlx *map, const char *key, const char *fallback)
{
    char *line = frontmatter_line(field(map, key));
    return line ? line : mem_strdup(fallback);
}

/* A scalar as it is written, and anything else as JSON. */
static char *text_of(const struct yamlx *node)
{
    if (node->kind == YAMLX_SCALAR)
        return span_copy(yamlx_span(node));
    json_t *value = yamlx_to_json(node);
    char *text = jsonx_dump(value);
    json_decref(value);
    return text;
}

static bool refuse(const struct reader *reader, const char *code, int line, const char *why)
{
    if (line)
        diagnostic_error(reader->report, code, "line %d: %s", line, why);
    else
        diagnostic_error(reader->report, code, "%s", why);
    return false;
}

static bool malformed(const struct reader *reader, const struct yamlx *node, const char *why)
{
    return refuse(reader, "not_a_recipe", node->line, why);
}

/* An escape can write the NUL that a file may not hold. */
static bool has_no_nul(const struct reader *reader, const struct yamlx *node)
{
    if (node->text && strlen(node->text) != node->size)
        return refuse(reader, "bad_encoding", node->line, "a string holds a NUL");
    for (size_t i = 0; i < node->count; i++) {
        if (!has_no_nul(reader, node->items[i]))
            return false;
    }
    return true;
}

/* Calls `read` on each item of the list under `key`, if there is one. */
static bool read_each(struct reader *reader, const struct yamlx *map, const char *key,
                      bool (*read)(struct reader *, const struct yamlx *))
{
    const struct yamlx *list = field(map, key);
    if (list && list->kind != YAMLX_LIST) {
        struct error why;
        error_set(&why, "`%s` must be a list", key);
        return malformed(reader, list, why.message);
    }
    for (size_t i = 0; list && i < list->count; i++) {
        if (!read(reader, list->items[i]))
            return false;
    }
    return true;
}

/* `node` is a value of a map, or NULL. */
static bool read_template(const struct reader *reader, const struct yamlx *node,
                          struct template **out)
{
    if (!node)
        return true;
    struct error error;
    char *text = text_of(node);
    enum template_status status = template_parse(out, span_of(text), reader->names, &error);
    free(text);
    if (status == TEMPLATE_OK)
        return true;
    error_prefix(&error, "in line %d of `%s`", error.line, node->key->text);
    return refuse(reader,
                  status == TEMPLATE_UNDECLARED ? "param_undeclared" : "template_unsupported",
                  node->key->line, error.message);
}

/* The fields */

static json_t *read_options(const struct yamlx *list)
{
    if (!list || list->kind != YAMLX_LIST || !list->count)
        return NULL;
    json_t *options = json_array();
    for (size_t i = 0; i < list->count; i++) {
        char *text = text_of(list->items[i]);
        json_array_append_new(options, jsonx_string(span_of(text)));
        free(text);
    }
    return options;
}

static bool read_parameter(struct reader *reader, const struct yamlx *node)
{
    struct goose_recipe *recipe = reader->source->recipe;
    struct error why;
    if (recipe->parameter_count == GOOSE_MAX_PARAMETERS) {
        error_set(&why, "a recipe may have at most %d parameters", GOOSE_MAX_PARAMETERS);
        return malformed(reader, node, why.message);
    }
    const struct yamlx *default_value = field(node, "default");
    struct goose_parameter parameter = {
        .key = line_or(node, "key", NULL),
        .description = line_or(node, "description", ""),
        .type = line_or(node, "input_type", "string"),
        .requirement = line_or(node, "requirement", default_value ? "optional" : "required"),
        .default_value = default_value ? text_of(default_value) : NULL,
        .options = read_options(field(node, "options")),
    };
    recipe->parameters = mem_grow(recipe->parameters, recipe->parameter_count, sizeof parameter);
    recipe->parameters[recipe->parameter_count++] = parameter;

    if (!parameter.key)
        return malformed(reader, node, "a parameter needs a `key`");
    struct span requirement = span_of(parameter.requirement);
    if (!span_is(requirement, "required") && !span_is(requirement, "optional") &&
        !span_is(requirement, "user_prompt"))
        return malformed(reader, node, "`requirement` must be required, optional or user_prompt");
    if (json_object_get(reader->names, parameter.key)) {
        error_set(&why, "the parameter \"%s\" is declared twice", parameter.key);
        return malformed(reader, node, why.message);
    }
    json_object_set_new(reader->names, parameter.key,
                        json_boolean(span_is(span_of(parameter.type), "boolean")));
    return true;
}

static bool read_parameters(struct reader *reader, const struct yamlx *map)
{
    if (!read_each(reader, map, "parameters", read_parameter))
        return false;
    json_object_set_new(reader->names, GOOSE_RECIPE_DIR, json_false());
    return true;
}

static bool read_texts(struct reader *reader, const struct yamlx *map)
{
    struct source *source = reader->source;
    const struct yamlx *instructions = field(map, "instructions"), *prompt = field(map, "prompt");
    if ((instructions && !instructions->text) || (prompt && !prompt->text))
        return malformed(reader, map, "`instructions` and `prompt` must be text");
    source->body = goose_recipe_body(yamlx_span(instructions), yamlx_span(prompt));
    if (!source->body[0])
        return refuse(reader, "not_a_recipe", 0, "a recipe needs `instructions` or a `prompt`");
    source->description = line_or(map, "description", NULL);
    if (!source->description)
        return refuse(reader, "no_description", 0, "a recipe needs a `description`");
    return read_parameters(reader, map) &&
           read_template(reader, instructions, &source->recipe->instructions) &&
           read_template(reader, prompt, &source->recipe->prompt);
}

static bool read_subrecipe_path(struct reader *reader, const struct yamlx *node, char **out)
{
    struct template *template = NULL;
    if (!read_template(reader, node, &template))
        return false;
    json_t *defaults = goose_recipe_bind_some(reader->source->recipe, NULL, NULL);
    struct buf path = {0};
    struct error unbound;
    if (template_render(template, defaults, &path, &unbound))
        *out = buf_take(&path);
    buf_release(&path);
    json_decref(defaults);
    template_free(template);
    return true;
}

static bool read_subrecipe(struct reader *reader, const struct yamlx *node)
{
    struct goose_recipe *recipe = reader->source->recipe;
    recipe->subrecipes =
        mem_grow(recipe->subrecipes, recipe->subrecipe_count, sizeof *recipe->subrecipes);
    struct goose_subrecipe *entry = &recipe->subrecipes[recipe->subrecipe_count++];
    entry->source = mem_alloc(sizeof *entry->source);
    entry->source->name = line_or(node, "name", NULL);
    entry->source->description = line_or(node, "description", NULL);

    const struct yamlx *path = field(node, "path"), *values = field(node, "values");
    if (!entry->source->name || !path || !path->text)
        return malformed(reader, node, "a subrecipe needs a `name` and a `path`");
    if (values && values->kind != YAMLX_MAP)
        return malformed(reader, values, "`values` must be a map");
    for (size_t i = 0; values && i < values->count; i++) {
        entry->values = mem_grow(entry->values, entry->value_count, sizeof *entry->values);
        struct goose_fixed_value *fixed = &entry->values[entry->value_count++];
        fixed->key = mem_strdup(values->items[i]->key->text);
        if (!read_template(reader, values->items[i], &fixed->value))
            return false;
    }
    return read_subrecipe_path(reader, path, &entry->source->path);
}

/* One with no name grants nothing. */
static bool read_extension(struct reader *reader, const struct yamlx *node)
{
    const char *name = node->text ? node->text : yamlx_text(node, "name");
    if (name)
        json_array_append_new(reader->source->run.tools, jsonx_string(span_of(name)));
    return true;
}

static bool read_run(struct reader *reader, const struct yamlx *map)
{
    struct source_run *run = &reader->source->run;
    const struct yamlx *settings = field(map, "settings");
    const struct yamlx *temperature = field(settings, "temperature");
    const struct yamlx *turns = field(settings, "max_turns");
    run->model = line_or(settings, "goose_model", NULL);
    run->temperature = yamlx_to_json(temperature);
    if (temperature && !json_is_number(run->temperature))
        return malformed(reader, temperature, "`temperature` must be a number");
    if (turns && (!span_to_integer(yamlx_span(turns), &run->max_turns) || run->max_turns < 1))
        return malformed(reader, turns, "`max_turns` must be a whole number from 1");
    reader->source->recipe->response_schema =
        yamlx_to_json(field(field(map, "response"), "json_schema"));
    run->tools = field(map, "extensions") ? json_array() : NULL;
    return read_each(reader, map, "extensions", read_extension);
}

static bool read_recipe(struct reader *reader, const struct yamlx *tree)
{
    const struct yamlx *wrapped = field(tree, "recipe");
    const struct yamlx *map = wrapped && wrapped->kind == YAMLX_MAP ? wrapped : tree;
    return has_no_nul(reader, map) && read_texts(reader, map) && read_run(reader, map) &&
           read_each(reader, map, "sub_recipes", read_subrecipe);
}

struct source *goose_fields_parse(struct span text, bool is_json, const struct diagnostics *report)
{
    struct reader reader = {mem_alloc(sizeof *reader.source), json_object(), report};
    reader.source->kind = SOURCE_RECIPE;
    reader.source->recipe = mem_alloc(sizeof *reader.source->recipe);

    struct error error;
    struct yamlx *tree = parse_tree(text, is_json, &error);
    bool ok =
        tree ? read_recipe(&reader, tree) : refuse(&reader, "bad_yaml", error.line, error.message);
    yamlx_free(tree);
    json_decref(reader.names);
    if (ok)
        return reader.source;
    source_free(reader.source);
    return NULL;
}
