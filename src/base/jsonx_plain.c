#include "src/base/jsonx_plain.h"

#include <ctype.h>
#include <string.h>

#include "src/base/utf8.h"

#define MAX_DIGITS 18 /* so that no integer overflows */

struct reader {
    const char *at, *end;
    struct buf unescaped; /* the string being read, if it has an escape */
};

/* The next byte, or a NUL at the end. No rule accepts a NUL. */
static char peek(const struct reader *reader)
{
    if (reader->at == reader->end)
        return '\0';
    return *reader->at;
}

static bool take(struct reader *reader, char wanted)
{
    bool found = peek(reader) == wanted;
    reader->at += found;
    return found;
}

static void skip_space(struct reader *reader)
{
    for (char c; (c = peek(reader)) == ' ' || c == '\n' || c == '\r' || c == '\t';)
        reader->at++;
}

static bool take_token(struct reader *reader, char wanted)
{
    skip_space(reader);
    return take(reader, wanted);
}

/*
 * Takes the bytes up to a quote, a backslash or a control character. False if they are not
 * UTF-8.
 */
static bool take_run(struct reader *reader, struct span *run)
{
    *run = (struct span){reader->at, (size_t)(reader->end - reader->at)};
    run->size = span_count_quotable(*run);
    reader->at += run->size;
    return utf8_is_valid(*run);
}

static bool read_code_point(struct reader *reader)
{
    char digits[5] = {0};
    for (size_t i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)peek(reader)))
            return false;
        digits[i] = *reader->at++;
    }
    uint32_t code_point = (uint32_t)strtoul(digits, NULL, 16);
    if (code_point >= 0xD800 && code_point <= 0xDFFF)
        return false;
    utf8_add(&reader->unescaped, code_point);
    return true;
}

static bool read_escape(struct reader *reader)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (take(reader, 'u'))
        return read_code_point(reader);
    const char *found = memchr(letters, peek(reader), sizeof letters - 1);
    if (!found)
        return false;
    buf_add_char(&reader->unescaped, meanings[found - letters]);
    reader->at++;
    return true;
}

static json_t *read_string(struct reader *reader)
{
    struct span run;
    if (!take_run(reader, &run))
        return NULL;
    if (take(reader, '"'))
        return json_stringn_nocheck(run.data, run.size);

    buf_truncate(&reader->unescaped, 0);
    buf_add(&reader->unescaped, run);
    while (!take(reader, '"')) {
        if (!take(reader, '\\') || !read_escape(reader) || !take_run(reader, &run))
            return NULL;
        buf_add(&reader->unescaped, run);
    }
    return json_stringn_nocheck(reader->unescaped.data, reader->unescaped.size);
}

/* It stops short of a fraction, an exponent or too many digits, which no rule then accepts. */
static json_t *read_integer(struct reader *reader)
{
    bool negative = take(reader, '-');
    if (take(reader, '0'))
        return json_integer(0);
    json_int_t value = 0;
    for (int i = 0; i < MAX_DIGITS && isdigit((unsigned char)peek(reader)); i++)
        value = value * 10 + (*reader->at++ - '0');
    return value ? json_integer(negative ? -value : value) : NULL;
}

static json_t *read_word(struct reader *reader, const char *word, json_t *value)
{
    for (; *word; word++) {
        if (!take(reader, *word))
            return NULL;
    }
    return value;
}

static json_t *read_value(struct reader *reader, int depth);

static bool read_item(struct reader *reader, json_t *array, int depth)
{
    json_t *item = read_value(reader, depth);
    return item && json_array_append_new(array, item) == 0;
}

static bool read_member(struct reader *reader, json_t *object, int depth)
{
    struct span key;
    if (!take_token(reader, '"') || !take_run(reader, &key) || !take(reader, '"') ||
        !take_token(reader, ':'))
        return false;
    json_t *value = read_value(reader, depth);
    return value && json_object_setn_new_nocheck(object, key.data, key.size, value) == 0;
}

/* Fills `container`, an empty array or object, whose opening bracket has been taken. */
static json_t *read_container(struct reader *reader, json_t *container, char closing, int depth)
{
    bool ok = depth <= JSONX_MAX_DEPTH;
    if (ok && take_token(reader, closing))
        return container;
    while (ok) {
        ok = (closing == ']' ? read_item : read_member)(reader, container, depth);
        if (ok && take_token(reader, closing))
            return container;
        ok = ok && take(reader, ',');
    }
    json_decref(container);
    return NULL;
}

/* `depth` counts the containers around the value. */
static json_t *read_value(struct reader *reader, int depth)
{
    if (take_token(reader, '"'))
        return read_string(reader);
    if (take(reader, '{'))
        return read_container(reader, json_object(), '}', depth + 1);
    if (take(reader, '['))
        return read_container(reader, json_array(), ']', depth + 1);
    switch (peek(reader)) {
    case 't':
        return read_word(reader, "true", json_true());
    case 'f':
        return read_word(reader, "false", json_false());
    case 'n':
        return read_word(reader, "null", json_null());
    default:
        return read_integer(reader);
    }
}

json_t *jsonx_parse_plain(struct span text)
{
    if (!text.size)
        return NULL;
    struct reader reader = {text.data, text.data + text.size};
    json_t *value = read_value(&reader, 0);
    skip_space(&reader);
    buf_release(&reader.unescaped);
    if (reader.at == reader.end)
        return value;
    json_decref(value);
    return NULL;
}
