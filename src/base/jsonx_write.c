/*
 * The JSON writer. jansson's own prints 0.7 as 0.69999999999999996 in 2.14 and as 0.7 in 2.15,
 * and requests and transcripts have to be the same bytes on every machine.
 */
#include "src/base/jsonx.h"

#include <stdio.h>
#include <string.h>

#include "src/base/jsonx_exact.h"

enum {
    ONE_LINE = -1
};

static void write_escape(struct buf *out, char c)
{
    static const char special[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    const char *found = memchr(special, c, sizeof special - 1);
    if (found)
        buf_add(out, (struct span){(char[]){'\\', letters[found - special]}, 2});
    else
        buf_printf(out, "\\u%04x", (unsigned)c);
}

void jsonx_write_string(struct buf *out, struct span text)
{
    buf_add_char(out, '"');
    for (size_t run; (run = span_count_quotable(text)) < text.size;) {
        buf_add(out, span_slice(text, 0, run));
        write_escape(out, text.data[run]);
        text = span_from(text, run + 1);
    }
    buf_add(out, text);
    buf_add_char(out, '"');
}

static void write_real(struct buf *out, double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    buf_add_text(out, text);
}

static void break_line(struct buf *out, int depth)
{
    if (depth != ONE_LINE)
        buf_printf(out, "\n%*s", 2 * depth, "");
}

static void write_value(struct buf *out, const json_t *value, int depth);

static void write_array(struct buf *out, const json_t *array, int depth)
{
    int inner = depth == ONE_LINE ? ONE_LINE : depth + 1;
    size_t count = json_array_size(array);
    buf_add_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        if (i)
            buf_add_char(out, ',');
        break_line(out, inner);
        write_value(out, json_array_get(array, i), inner);
    }
    if (count)
        break_line(out, depth);
    buf_add_char(out, ']');
}

static void write_object(struct buf *out, json_t *object, int depth)
{
    int inner = depth == ONE_LINE ? ONE_LINE : depth + 1;
    void *first = json_object_iter(object);
    buf_add_char(out, '{');
    for (void *at = first; at; at = json_object_iter_next(object, at)) {
        if (at != first)
            buf_add_char(out, ',');
        break_line(out, inner);
        jsonx_write_string(out,
                           (struct span){json_object_iter_key(at), json_object_iter_key_len(at)});
        buf_add_text(out, depth == ONE_LINE ? ":" : ": ");
        write_value(out, json_object_iter_value(at), inner);
    }
    if (first)
        break_line(out, depth);
    buf_add_char(out, '}');
}

static void write_value(struct buf *out, const json_t *value, int depth)
{
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT:
        if (jsonx_exact_text(value).data)
            buf_add(out, jsonx_exact_text(value));
        else
            write_object(out, (json_t *)value, depth);
        break;
    case JSON_ARRAY:
        write_array(out, value, depth);
        break;
    case JSON_STRING:
        jsonx_write_string(out, jsonx_span(value));
        break;
    case JSON_INTEGER:
        buf_add_integer(out, json_integer_value(value));
        break;
    case JSON_REAL:
        write_real(out, json_real_value(value));
        break;
    case JSON_TRUE:
        buf_add_text(out, "true");
        break;
    case JSON_FALSE:
        buf_add_text(out, "false");
        break;
    case JSON_NULL:
        buf_add_text(out, "null");
        break;
    }
}

void jsonx_write(struct buf *out, const json_t *value)
{
    write_value(out, value, ONE_LINE);
}

void jsonx_write_pretty(struct buf *out, const json_t *value)
{
    write_value(out, value, 0);
}

char *jsonx_dump(const json_t *value)
{
    struct buf out = {0};
    jsonx_write(&out, value);
    return buf_take(&out);
}
