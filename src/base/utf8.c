#include "src/base/utf8.h"

#include <assert.h>

enum {
    REPLACEMENT = 0xFFFD,
    LAST_CODE_POINT = 0x10FFFF
};

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Decodes the multi-byte character at the front of `text` and returns its size, or 0. */
static size_t decode(struct span text, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text.data[0];
    size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead >= 0xF8 || size > text.size)
        return 0;
    uint32_t value = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text.data[i]))
            return 0;
        value = value << 6 | ((unsigned char)text.data[i] & 0x3FU);
    }
    if (value < least[size] || value > LAST_CODE_POINT || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return size;
}

uint32_t utf8_next(struct span *text)
{
    assert(text->size);
    uint32_t code_point = (unsigned char)text->data[0];
    size_t size = code_point < 0x80 ? 1 : decode(*text, &code_point);
    if (!size) {
        size = 1;
        code_point = UTF8_INVALID;
    }
    text->data += size;
    text->size -= size;
    return code_point;
}

/* Only for speed: consumes the characters at the front that are one byte each, and counts them. */
static size_t skip_ascii(struct span *text)
{
    size_t count = span_count_ascii(*text);
    *text = span_from(*text, count);
    return count;
}

size_t utf8_valid_size(struct span text)
{
    struct span rest = text;
    for (skip_ascii(&rest); rest.size; skip_ascii(&rest)) {
        if (utf8_next(&rest) == UTF8_INVALID)
            return text.size - rest.size - 1;
    }
    return text.size;
}

bool utf8_is_valid(struct span text)
{
    return utf8_valid_size(text) == text.size;
}

size_t utf8_length(struct span text)
{
    size_t length = skip_ascii(&text);
    for (; text.size; length += skip_ascii(&text)) {
        utf8_next(&text);
        length++;
    }
    return length;
}

struct span utf8_first(struct span text, size_t count)
{
    size_t ascii = span_count_ascii(span_slice(text, 0, count));
    struct span rest = span_from(text, ascii);
    for (count -= ascii; count && rest.size; count--)
        utf8_next(&rest);
    return span_slice(text, 0, text.size - rest.size);
}

struct span utf8_clip(struct span text, size_t max_bytes)
{
    if (text.size <= max_bytes)
        return text;
    size_t end = max_bytes;
    while (end && max_bytes - end < 3 && is_continuation(text.data[end]))
        end--;
    return span_slice(text, 0, end);
}

void utf8_add(struct buf *buf, uint32_t code_point)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    assert(code_point <= LAST_CODE_POINT);
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buf_add_char(buf, (char)(leads[following] | code_point >> (6 * following)));
    while (following--)
        buf_add_char(buf, (char)(0x80 | (code_point >> (6 * following) & 0x3F)));
}

void utf8_add_repaired(struct buf *buf, struct span text)
{
    for (;;) {
        size_t valid = utf8_valid_size(text);
        buf_add(buf, span_slice(text, 0, valid));
        if (valid == text.size)
            return;
        utf8_add(buf, REPLACEMENT);
        text = span_from(text, valid + 1);
    }
}
