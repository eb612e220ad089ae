/*
 * Before the text is parsed, each number that would not come back the same gives way to a real
 * that says where it stood. Afterwards every real in the tree is therefore such a place.
 */
#include "src/base/jsonx_exact.h"

#include <math.h>

#include "src/base/jsonx_count.h"

#define EXACT_KEY "\xFF"

struct span jsonx_exact_text(const json_t *value)
{
    return jsonx_span(json_object_size(value) == 1 ? json_object_get(value, EXACT_KEY) : NULL);
}

static bool skip_digits(struct span *text)
{
    size_t count = 0;
    while (count < text->size && text->data[count] >= '0' && text->data[count] <= '9')
        count++;
    *text = span_from(*text, count);
    return count > 0;
}

/* The number at the front of `text`, by JSON's grammar; empty if there is none. */
static struct span number_at(struct span text)
{
    struct span rest = text;
    span_skip(&rest, "-");
    bool ok = span_skip(&rest, "0") || skip_digits(&rest);
    if (ok && span_skip(&rest, "."))
        ok = skip_digits(&rest);
    if (ok && (span_skip(&rest, "e") || span_skip(&rest, "E"))) {
        if (!span_skip(&rest, "+"))
            span_skip(&rest, "-");
        ok = skip_digits(&rest);
    }
    return span_slice(text, 0, ok ? text.size - rest.size : 0);
}

/* The size of the string at the front of `text`, with its quotes. */
static size_t string_size(struct span text)
{
    size_t at = 1;
    while ((at += span_count_quotable(span_from(text, at))) < text.size && text.data[at] != '"')
        at += text.data[at] == '\\' ? 2 : 1;
    return at + 1;
}

/* Leaves *out empty if no number needs it. The spaces keep a place from joining its neighbours. */
static void mark_places(struct buf *out, struct span text)
{
    size_t copied = 0;
    for (size_t at = 0; at < text.size;) {
        char c = text.data[at];
        if (c != '-' && (c < '0' || c > '9')) {
            at += c == '"' ? string_size(span_from(text, at)) : 1;
            continue;
        }
        struct span number = number_at(span_from(text, at));
        int64_t ignored;
        if (number.size == 0)
            break; /* the parser will refuse it */
        if (span_is(number, "-0") || !span_to_integer(number, &ignored)) {
            buf_add(out, span_slice(text, copied, at));
            buf_printf(out, " %zu.0 ", at);
            copied = at + number.size;
        }
        at += number.size;
    }
    if (copied > 0)
        buf_add(out, span_from(text, copied));
}

static json_t *new_number(struct span number, bool is_exact)
{
    char *text = span_copy(number);
    double value = strtod(text, NULL);
    bool is_too_large = strpbrk(text, ".eE") ? isinf(value) : value != 0;
    free(text);
    if (!is_exact && !is_too_large)
        return json_real(value);

    json_t *exact = json_object();
    json_object_set_new_nocheck(exact, EXACT_KEY, jsonx_string(number));
    return exact;
}

/* Returns a new reference to what stands for `value`, whose insides are changed in place. */
static json_t *restore(json_t *value, struct span text, const char *key, bool is_exact)
{
    if (json_is_real(value))
        return new_number(number_at(span_from(text, (size_t)json_real_value(value))), is_exact);

    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, restore(json_array_get(value, i), text, key, is_exact));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        bool is_inside = is_exact || strcmp(json_object_iter_key(at), key) == 0;
        json_object_iter_set_new(value, at,
                                 restore(json_object_iter_value(at), text, key, is_inside));
    }
    return json_incref(value);
}

json_t *jsonx_parse_exact(struct span text, const char *key, struct error *error)
{
    if (!jsonx_count_fits(text, JSONX_MAX_VALUES, error))
        return NULL;

    struct buf marked = {0};
    mark_places(&marked, text);
    if (marked.size == 0)
        return jsonx_parse(text, error);

    json_t *parsed = jsonx_parse(buf_span(&marked), error);
    json_t *value = restore(parsed, text, key, false);
    json_decref(parsed);
    buf_release(&marked);
    return value;
}
