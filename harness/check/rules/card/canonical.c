#include "harness/check/rules/card/canonical.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/base/utf8.h"

/* In UTF-16, what lies past U+FFFF is a pair of surrogates, and so sorts before U+E000. */
static uint32_t rank_in_utf16(uint32_t code_point)
{
    return code_point >= 0xE000 && code_point <= 0xFFFF ? code_point + 0x110000 : code_point;
}

static int compare_keys(const void *a, const void *b)
{
    struct span left = *(const struct span *)a, right = *(const struct span *)b;
    while (left.size && right.size) {
        uint32_t x = rank_in_utf16(utf8_next(&left)), y = rank_in_utf16(utf8_next(&right));
        if (x != y)
            return x < y ? -1 : 1;
    }
    return (left.size > 0) - (right.size > 0);
}

static void write_string(struct buf *out, struct span text)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    buf_add_char(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        const char *found = memchr(special, text.data[i], sizeof special - 1);
        if (found)
            buf_printf(out, "\\%c", letters[found - special]);
        else if ((unsigned char)text.data[i] < ' ')
            buf_printf(out, "\\u%04x", (unsigned)text.data[i]);
        else
            buf_add_char(out, text.data[i]);
    }
    buf_add_char(out, '"');
}

/* Appends the fewest digits that read back as `number`; returns how many go before the point. */
static int add_digits(struct buf *digits, double number)
{
    char text[32];
    for (int precision = 0; precision < DBL_DECIMAL_DIG; precision++) {
        snprintf(text, sizeof text, "%.*e", precision, number);
        if (strtod(text, NULL) == number)
            break;
    }
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at != '.')
            buf_add_char(digits, *at);
    }
    return (int)strtol(at + 1, NULL, 10) + 1;
}

static void write_number(struct buf *out, double number)
{
    static const char zeros[] = "00000000000000000000";
    struct buf digits = {0};
    int point = add_digits(&digits, fabs(number)), count = (int)digits.size;
    const char *text = buf_text(&digits);
    if (number < 0)
        buf_add_char(out, '-');
    if (point > 21 || point <= -6)
        buf_printf(out, "%c%s%se%+d", text[0], count > 1 ? "." : "", text + 1, point - 1);
    else if (point >= count)
        buf_printf(out, "%s%.*s", text, point - count, zeros);
    else if (point > 0)
        buf_printf(out, "%.*s.%s", point, text, text + point);
    else
        buf_printf(out, "0.%.*s%s", -point, zeros, text);
    buf_release(&digits);
}

static void write_object(struct buf *out, json_t *object)
{
    struct span *keys = mem_alloc((json_object_size(object) + 1) * sizeof *keys);
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = (struct span){json_object_iter_key(at), json_object_iter_key_len(at)};
    qsort(keys, count, sizeof *keys, compare_keys);
    buf_add_char(out, '{');
    for (size_t i = 0; i < count; i++) {
        buf_add_text(out, i ? "," : "");
        write_string(out, keys[i]);
        buf_add_char(out, ':');
        canonical_write(out, json_object_getn(object, keys[i].data, keys[i].size));
    }
    buf_add_char(out, '}');
    free(keys);
}

void canonical_write(struct buf *out, const json_t *value)
{
    if (json_is_object(value)) {
        write_object(out, (json_t *)value);
    } else if (json_is_array(value)) {
        buf_add_char(out, '[');
        for (size_t i = 0; i < json_array_size(value); i++) {
            buf_add_text(out, i ? "," : "");
            canonical_write(out, json_array_get(value, i));
        }
        buf_add_char(out, ']');
    } else if (json_is_string(value)) {
        write_string(out, jsonx_span(value));
    } else if (json_is_number(value)) {
        write_number(out, json_number_value(value));
    } else {
        jsonx_write(out, value);
    }
}
