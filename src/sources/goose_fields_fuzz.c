/*
 * A goose recipe, as YAML and as JSON: read, bound and rendered. A byte order mark and CRLF change
 * nothing, and a recipe that is accepted can be bound.
 */
#include "src/sources/goose_fields.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"
#include "src/sources/source_text.h"

static void note_rendered(struct buf *log, const struct goose_recipe *recipe)
{
    json_t *given = json_object();
    for (size_t i = 0; i < recipe->parameter_count; i++) {
        const struct goose_parameter *parameter = &recipe->parameters[i];
        const char *option = json_string_value(json_array_get(parameter->options, 0));
        json_object_set_new(given, parameter->key, json_string(option ? option : "true"));
    }
    /* With a fit value for every parameter, a recipe that was accepted can be used. */
    struct error error;
    struct goose_text text;
    json_t *values = goose_recipe_bind(recipe, given, NULL, &error);
    fuzz_require(values != NULL);
    if (goose_recipe_render(recipe, values, &text, &error)) {
        fuzz_require(utf8_is_valid(span_of(text.body)));
        fuzz_note(log, span_of(text.body));
    }
    for (size_t i = 0; i < recipe->subrecipe_count; i++)
        json_decref(goose_subrecipe_values(&recipe->subrecipes[i], values, &error));
    goose_text_release(&text);
    json_decref(values);
    json_decref(given);
}

static bool read_recipe(struct span input, struct buf *log)
{
    struct buf text = {0};
    struct error error;
    struct diagnostics report = {json_array(), "a.yaml"};
    struct source *source = NULL;
    if (source_text_add(&text, input, &error)) {
        source = goose_fields_parse(buf_span(&text), *buf_text(&text) == '{', &report);
        fuzz_require(source || jsonx_is(report.list, "0.level", "error"));
    }
    bool accepted = source != NULL;
    if (accepted)
        note_rendered(log, source->recipe);
    jsonx_write(log, report.list);
    source_free(source);
    json_decref(report.list);
    buf_release(&text);
    return accepted;
}

static bool run(struct span input)
{
    return fuzz_any_editor(read_recipe, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/*/*.yaml#*/files/*.yaml"),
    .samples =
        FUZZ_LIST("{\"title\":\"a\",\"description\":\"b\",\"prompt\":\"{{ c }}\",\"parameters\":"
                  "[{\"key\":\"c\",\"input_type\":\"select\",\"options\":[\"d\",1]}]}"),
    .words = FUZZ_LIST("{{ ", " }}", "&a ", "*a", "<<: ", "\"\\0\"", "default: ", "options: ", "[]",
                       "null"),
};
