#include "src/sources/goose_recipe.h"

#include <string.h>

void goose_subrecipe_release(struct goose_subrecipe *subrecipe)
{
    source_free(subrecipe->source);
    free(subrecipe->stem);
    for (size_t i = 0; i < subrecipe->value_count; i++) {
        free(subrecipe->values[i].key);
        template_free(subrecipe->values[i].value);
    }
    free(subrecipe->values);
    *subrecipe = (struct goose_subrecipe){0};
}

void goose_recipe_free(struct goose_recipe *recipe)
{
    if (!recipe)
        return;
    template_free(recipe->instructions);
    template_free(recipe->prompt);
    for (size_t i = 0; i < recipe->parameter_count; i++) {
        struct goose_parameter *parameter = &recipe->parameters[i];
        free(parameter->key);
        free(parameter->description);
        free(parameter->type);
        free(parameter->requirement);
        free(parameter->default_value);
        json_decref(parameter->options);
    }
    free(recipe->parameters);
    for (size_t i = 0; i < recipe->subrecipe_count; i++)
        goose_subrecipe_release(&recipe->subrecipes[i]);
    free(recipe->subrecipes);
    json_decref(recipe->response_schema);
    free(recipe);
}

/* Binding */

/* A member as a new string, or NULL. A NUL would cut the text short, so it is serialised too. */
static json_t *member_as_text(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value))
        return jsonx_share(value);
    char *dump = jsonx_dump(value);
    json_t *text = jsonx_string(span_of(dump));
    free(dump);
    return text;
}

static const char *fallback(const struct goose_parameter *parameter)
{
    if (parameter->default_value)
        return parameter->default_value;
    return strcmp(parameter->requirement, "optional") ? NULL : "";
}

/* What the author falls back on is allowed, even if the options leave it out. */
static bool allows(const struct goose_parameter *parameter, const json_t *value)
{
    if (!parameter->options || strcmp(parameter->type, "select") != 0)
        return true;
    for (size_t i = 0; i < json_array_size(parameter->options); i++) {
        if (json_equal(json_array_get(parameter->options, i), value))
            return true;
    }
    return fallback(parameter) && span_is(jsonx_span(value), fallback(parameter));
}

/* Binds what it can, and says in *problems what it cannot. */
static json_t *bind_values(const struct goose_recipe *recipe, const json_t *given,
                           const json_t *fixed, struct buf *problems)
{
    json_t *values = json_pack("{ss}", GOOSE_RECIPE_DIR, ".");
    for (size_t i = 0; i < recipe->parameter_count; i++) {
        const struct goose_parameter *parameter = &recipe->parameters[i];
        json_t *value = member_as_text(fixed, parameter->key);
        if (!value)
            value = member_as_text(given, parameter->key);
        if (!value && fallback(parameter))
            value = jsonx_string(span_of(fallback(parameter)));
        if (value && allows(parameter, value)) {
            json_object_set_new(values, parameter->key, value);
            continue;
        }
        buf_printf(problems, "%s\"%s\" %s", problems->size ? "; " : "", parameter->key,
                   value ? "must be one of " : "needs a value");
        if (value)
            jsonx_write(problems, parameter->options);
        json_decref(value);
    }
    return values;
}

json_t *goose_recipe_bind(const struct goose_recipe *recipe, const json_t *given,
                          const json_t *fixed, struct error *error)
{
    struct buf problems = {0};
    json_t *values = bind_values(recipe, given, fixed, &problems);
    if (!problems.size)
        return values;
    error_set(error, "parameters: %s", buf_text(&problems));
    buf_release(&problems);
    json_decref(values);
    return NULL;
}

json_t *goose_recipe_bind_some(const struct goose_recipe *recipe, const json_t *given,
                               const json_t *fixed)
{
    struct buf problems = {0};
    json_t *values = bind_values(recipe, given, fixed, &problems);
    buf_release(&problems);
    return values;
}

json_t *goose_subrecipe_values(const struct goose_subrecipe *subrecipe, const json_t *parent_values,
                               struct error *error)
{
    json_t *values = json_object();
    for (size_t i = 0; values && i < subrecipe->value_count; i++) {
        const struct goose_fixed_value *fixed = &subrecipe->values[i];
        struct buf text = {0};
        if (template_render(fixed->value, parent_values, &text, error)) {
            json_object_set_new(values, fixed->key, jsonx_string(buf_span(&text)));
        } else {
            error_prefix(error, "\"%s\" is set by the parent recipe", fixed->key);
            json_decref(values);
            values = NULL;
        }
        buf_release(&text);
    }
    return values;
}

/* Rendering */

char *goose_recipe_body(struct span instructions, struct span prompt)
{
    instructions = span_trim(instructions);
    prompt = span_trim(prompt);
    return buf_format("%.*s%s%.*s", SPAN_ARGS(instructions),
                      instructions.size && prompt.size ? "\n\n" : "", SPAN_ARGS(prompt));
}

static bool render_trimmed(const struct template *template, const json_t *values, char **out,
                           struct error *error)
{
    struct buf text = {0};
    bool ok = !template || template_render(template, values, &text, error);
    *out = span_copy(span_trim(buf_span(&text)));
    buf_release(&text);
    return ok;
}

bool goose_recipe_render(const struct goose_recipe *recipe, const json_t *values,
                         struct goose_text *out, struct error *error)
{
    *out = (struct goose_text){0};
    if (!render_trimmed(recipe->instructions, values, &out->instructions, error) ||
        !render_trimmed(recipe->prompt, values, &out->prompt, error))
        return false;
    out->body = goose_recipe_body(span_of(out->instructions), span_of(out->prompt));
    return true;
}

void goose_text_release(struct goose_text *text)
{
    free(text->instructions);
    free(text->prompt);
    free(text->body);
    *text = (struct goose_text){0};
}
