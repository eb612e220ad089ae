/*
 * A goose recipe: instructions and a prompt that are templates, their parameters, and subrecipes.
 *
 * goose_file.h reads one into a source. Nothing here does I/O, and a recipe never changes.
 * To use one, bind values and then render:
 *
 *     json_t *values = goose_recipe_bind(source->recipe, given, fixed, error);
 *     if (values && goose_recipe_render(source->recipe, values, &text, error)) ...
 *
 * `fixed` is NULL, except for a subrecipe: there it comes from goose_subrecipe_values.
 */
#ifndef SOURCES_GOOSE_RECIPE_H
#define SOURCES_GOOSE_RECIPE_H

#include "src/sources/source.h"
#include "src/sources/template.h"

#define GOOSE_RECIPE_DIR "recipe_dir" /* the one name that needs no declaring; its value is "." */

struct goose_parameter {
    char *key;
    char *description;   /* on one line; may be empty */
    char *type;          /* input_type as written; "string" if there is none */
    char *requirement;   /* "required", "optional" or "user_prompt" */
    char *default_value; /* or NULL */
    json_t *options;     /* an array of at least one string, or NULL */
};

struct goose_fixed_value {
    char *key;
    struct template *value; /* in terms of the parent's parameters */
};

struct goose_subrecipe {
    struct source *source; /* a SOURCE_SUBRECIPE, named and described as its parent has it */
    char *stem;            /* of its file: permissions apply to this as well as to its name */
    struct goose_fixed_value *values;
    size_t value_count;
};

struct goose_recipe {
    struct template *instructions, *prompt; /* one may be NULL */
    struct goose_parameter *parameters;
    size_t parameter_count;
    struct goose_subrecipe *subrecipes; /* those that could be read; a tree, with no cycle */
    size_t subrecipe_count;
    json_t *response_schema; /* response.json_schema, or NULL */
};

/* Rendered and trimmed. Each is "" if the recipe has none. */
struct goose_text {
    char *instructions, *prompt;
    char *body; /* both, with a blank line between */
};

void goose_recipe_free(struct goose_recipe *recipe);
void goose_subrecipe_release(struct goose_subrecipe *subrecipe);

/*
 * A new object with a value for every parameter: from `fixed`, else `given`, else its default.
 * Either may be NULL, null counts as absent, other JSON is serialised, and surplus keys are
 * ignored. Returns NULL with an error, fit for the model, that names every key that has no value or
 * one that is not among its options.
 */
json_t *goose_recipe_bind(const struct goose_recipe *recipe, const json_t *given,
                          const json_t *fixed, struct error *error);

/* `values` come from goose_recipe_bind. Fails only on too much text. Release *out either way. */
bool goose_recipe_render(const struct goose_recipe *recipe, const json_t *values,
                         struct goose_text *out, struct error *error);
void goose_text_release(struct goose_text *text);

/* A new string: both texts trimmed, with a blank line between them unless one is empty. */
char *goose_recipe_body(struct span instructions, struct span prompt);

/* As goose_recipe_bind, but never fails: it leaves out the parameters that it cannot bind. */
json_t *goose_recipe_bind_some(const struct goose_recipe *recipe, const json_t *given,
                               const json_t *fixed);

/*
 * A new object of the values that a parent fixes for its subrecipe. `parent_values` come from
 * goose_recipe_bind or goose_recipe_bind_some on the parent. Returns NULL with an error if a value
 * needs a parameter that the parent was not given: the caller's own must not stand in for it.
 */
json_t *goose_subrecipe_values(const struct goose_subrecipe *subrecipe, const json_t *parent_values,
                               struct error *error);

#endif
