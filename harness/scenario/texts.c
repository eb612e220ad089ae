#include "harness/scenario/texts.h"

#include "src/base/utf8.h"

static size_t chars_of(const struct yamlx *text)
{
    int64_t chars = 0;
    span_to_integer(yamlx_span(yamlx_get(text, "chars")), &chars);
    return (size_t)chars;
}

static size_t chars_around(const struct yamlx *text)
{
    return utf8_length(yamlx_span(yamlx_get(text, "start"))) +
           utf8_length(yamlx_span(yamlx_get(text, "end")));
}

static bool check_text(const struct yamlx *text, struct error *error)
{
    const struct yamlx *fill = yamlx_get(text, "fill"), *chars = yamlx_get(text, "chars");
    if (fill && fill->size == 0)
        return error_set_at(error, fill->line, fill->column, "this is empty; fill it or remove it");
    return chars_of(text) >= chars_around(text) ||
           error_set_at(error, chars->line, chars->column,
                        "start and end alone have %zu characters", chars_around(text));
}

static bool check_total(const struct yamlx *texts, struct error *error)
{
    size_t total = 0;
    for (size_t i = 0; i < texts->count; i++) {
        const struct yamlx *text = texts->items[i];
        total += chars_of(text);
        if (total > TEXTS_MAX_CHARS)
            return error_set_at(error, text->line, text->column,
                                "the texts pass the limit of %d characters", TEXTS_MAX_CHARS);
    }
    return true;
}

static const struct shape text_shape = {
    .fields = FIELDS({"chars", &shape_count, "The text's length, in code points", .required = true},
                     {"start", &shape_text, "What the text starts with"},
                     {"fill", &shape_text, "What is repeated between start and end. Default: x"},
                     {"end", &shape_text, "What the text ends with"}),
    .check = check_text,
};
const struct shape texts_shape = {.values = &text_shape, .check = check_total};

void texts_add_fill(struct buf *out, struct span fill, size_t chars)
{
    size_t fill_chars = utf8_length(fill);
    buf_add_repeated(out, fill, chars / fill_chars);
    buf_add(out, utf8_first(fill, chars % fill_chars));
}

void texts_add_to_captures(const struct yamlx *texts, json_t *captures)
{
    for (size_t i = 0; texts && i < texts->count; i++) {
        const struct yamlx *text = texts->items[i], *fill = yamlx_get(text, "fill");
        struct buf out = {0};
        buf_add(&out, yamlx_span(yamlx_get(text, "start")));
        texts_add_fill(&out, fill ? yamlx_span(fill) : span_of("x"),
                       chars_of(text) - chars_around(text));
        buf_add(&out, yamlx_span(yamlx_get(text, "end")));
        json_object_set_new(captures, text->key->text, jsonx_string(buf_span(&out)));
        buf_release(&out);
    }
}
