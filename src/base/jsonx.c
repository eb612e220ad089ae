#include "src/base/jsonx.h"

#include <stdio.h>
#include <string.h>

#include "src/base/jsonx_count.h"
#include "src/base/utf8.h"

static void *allocate(size_t size)
{
    return mem_check(malloc(size));
}

void jsonx_abort_without_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

/* The value of the \uXXXX escape at the front of `text`, or -1. */
static long escape_value(struct span text)
{
    char digits[5] = {0};
    if (text.size < 6 || !span_skip(&text, "\\u"))
        return -1;
    memcpy(digits, text.data, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

/* Copies the escape at the front of `text`, mending a lone surrogate, and returns its size. */
static size_t mend_escape(struct buf *out, struct span text)
{
    long unit = escape_value(text);
    long next = escape_value(span_from(text, 6));
    size_t size = 2;
    if (unit >= 0xD800 && unit <= 0xDBFF && next >= 0xDC00 && next <= 0xDFFF) {
        size = 12;
    } else if (unit >= 0xD800 && unit <= 0xDFFF) {
        buf_add_text(out, "\\ufffd");
        return 6;
    }
    buf_add(out, span_slice(text, 0, size));
    return size;
}

/* Copies the number at the front of `text`, as a real if it is a huge integer; returns its size. */
static size_t mend_number(struct buf *out, struct span text)
{
    size_t size = 1;
    bool whole = true;
    for (; size < text.size && text.data[size] && strchr("0123456789+-.eE", text.data[size]);
         size++)
        whole = whole && text.data[size] >= '0' && text.data[size] <= '9';
    struct span number = span_slice(text, 0, size);
    int64_t value;
    buf_add(out, number);
    if (whole && size > 1 && !span_to_integer(number, &value))
        buf_add_text(out, ".0");
    return size;
}

/* Rewrites the two legal things that jansson refuses. Other flaws are copied as they are. */
static void mend(struct buf *out, struct span text)
{
    bool in_string = false;
    while (text.size) {
        char c = text.data[0];
        size_t used = 1;
        if (in_string && c == '\\') {
            used = mend_escape(out, text);
        } else if (!in_string && (c == '-' || (c >= '0' && c <= '9'))) {
            used = mend_number(out, text);
        } else {
            in_string ^= c == '"';
            buf_add_char(out, c);
        }
        text = span_from(text, used);
    }
}

static bool fits_depth(json_t *value, int depth)
{
    if (!json_is_array(value) && !json_is_object(value))
        return true;
    if (!depth)
        return false;
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!fits_depth(json_array_get(value, i), depth - 1))
            return false;
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (!fits_depth(json_object_iter_value(at), depth - 1))
            return false;
    }
    return true;
}

json_t *jsonx_parse(struct span text, struct error *error)
{
    return jsonx_parse_up_to(text, JSONX_MAX_VALUES, error);
}

json_t *jsonx_parse_stored(struct span text, size_t max_values, struct error *error)
{
    size_t by_size = text.size / 8;
    return jsonx_parse_up_to(text, by_size > max_values ? by_size : max_values, error);
}

json_t *jsonx_parse_up_to(struct span text, size_t max_values, struct error *error)
{
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_error_t flaw;
    if (!text.data)
        text = span_of("");
    span_skip(&text, UTF8_BOM);
    if (!jsonx_count_fits(text, max_values, error))
        return NULL;
    json_t *value = json_loadb(text.data, text.size, flags, &flaw);
    if (!value) {
        struct buf mended = {0};
        mend(&mended, text);
        value = json_loadb(buf_text(&mended), mended.size, flags, &flaw);
        buf_release(&mended);
    }
    if (!value) {
        error_set_at(error, flaw.line, flaw.column > 0 ? flaw.column : 1, "%s", flaw.text);
        return NULL;
    }
    if (!fits_depth(value, JSONX_MAX_DEPTH)) {
        error_set(error, "nested more than %d levels deep", JSONX_MAX_DEPTH);
        json_decref(value);
        return NULL;
    }
    return value;
}

json_t *jsonx_string(struct span text)
{
    if (utf8_is_valid(text))
        return mem_check(json_stringn_nocheck(text.data ? text.data : "", text.size));
    struct buf repaired = {0};
    utf8_add_repaired(&repaired, text);
    json_t *string = mem_check(json_stringn_nocheck(repaired.data, repaired.size));
    buf_release(&repaired);
    return string;
}

json_t *jsonx_format(const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    json_t *string = jsonx_string(buf_span(&text));
    buf_release(&text);
    return string;
}

struct span jsonx_span(const json_t *value)
{
    return (struct span){json_string_value(value), json_string_length(value)};
}

json_t *jsonx_get(const json_t *root, const char *path)
{
    json_t *value = (json_t *)root;
    struct span rest = span_of(path);
    struct span step;
    while (value && span_split(&rest, '.', &step)) {
        int64_t index;
        if (json_is_array(value) && span_to_integer(step, &index))
            value = json_array_get(value, (size_t)index);
        else
            value = json_object_getn(value, step.data, step.size);
    }
    return value;
}

const json_t *jsonx_given(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

const char *jsonx_text(const json_t *root, const char *path)
{
    return json_string_value(jsonx_get(root, path));
}

bool jsonx_is(const json_t *root, const char *path, const char *text)
{
    struct span found = jsonx_span(jsonx_get(root, path));
    return found.data && span_is(found, text);
}

int64_t jsonx_integer(const json_t *root, const char *path, int64_t fallback)
{
    const json_t *value = jsonx_get(root, path);
    if (json_is_integer(value))
        return json_integer_value(value);
    double real = json_real_value(value);
    bool whole =
        json_is_real(value) && real > -0x1p63 && real < 0x1p63 && real == (double)(int64_t)real;
    return whole ? (int64_t)real : fallback;
}

static bool objects_equal(json_t *a, const json_t *b)
{
    for (void *at = json_object_iter(a); at; at = json_object_iter_next(a, at)) {
        json_t *other = json_object_getn(b, json_object_iter_key(at), json_object_iter_key_len(at));
        if (!jsonx_equal(json_object_iter_value(at), other))
            return false;
    }
    return json_object_size(a) == json_object_size(b);
}

static bool arrays_equal(const json_t *a, const json_t *b)
{
    for (size_t i = 0; i < json_array_size(a); i++) {
        if (!jsonx_equal(json_array_get(a, i), json_array_get(b, i)))
            return false;
    }
    return json_array_size(a) == json_array_size(b);
}

bool jsonx_equal(const json_t *a, const json_t *b)
{
    if (json_is_object(a) && json_is_object(b))
        return objects_equal((json_t *)a, b);
    if (json_is_array(a) && json_is_array(b))
        return arrays_equal(a, b);
    if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b))
        return json_number_value(a) == json_number_value(b);
    return json_equal(a, b);
}

json_t *jsonx_share(const json_t *value)
{
    return json_incref((json_t *)value);
}
