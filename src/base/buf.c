#include "src/base/buf.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

/* Seldom needed, and kept apart so that the test for it can be inlined. */
__attribute__((cold)) static void grow(struct buf *buf, size_t needed)
{
    size_t capacity = buf->capacity ? buf->capacity * 2 : FIRST_CAPACITY;
    buf->capacity = capacity > needed ? capacity : needed;
    buf->data = mem_resize(buf->data, buf->capacity, 1);
    buf->data[buf->size] = '\0';
}

void buf_reserve(struct buf *buf, size_t extra)
{
    size_t needed = buf->size + extra + 1;
    if (!buf->data || needed > buf->capacity)
        grow(buf, needed);
}

void buf_release(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}

void buf_truncate(struct buf *buf, size_t size)
{
    assert(size <= buf->size);
    buf->size = size;
    if (buf->data)
        buf->data[size] = '\0';
}

char *buf_take(struct buf *buf)
{
    char *text = buf->data ? buf->data : mem_alloc(1);
    *buf = (struct buf){0};
    return text;
}

struct span buf_span(const struct buf *buf)
{
    return (struct span){buf_text(buf), buf->size};
}

const char *buf_text(const struct buf *buf)
{
    return buf->data ? buf->data : "";
}

void buf_add(struct buf *buf, struct span bytes)
{
    buf_reserve(buf, bytes.size);
    if (bytes.size)
        memcpy(buf->data + buf->size, bytes.data, bytes.size);
    buf->size += bytes.size;
    buf->data[buf->size] = '\0';
}

void buf_add_repeated(struct buf *buf, struct span bytes, size_t times)
{
    size_t start = buf->size, total = bytes.size * times;
    buf_reserve(buf, total); /* so that the buffer stays put while it is added to itself */
    buf_add(buf, span_slice(bytes, 0, total));
    for (size_t added; (added = buf->size - start) < total;)
        buf_add(buf, span_slice((struct span){buf->data + start, added}, 0, total - added));
}

void buf_add_char(struct buf *buf, char c)
{
    buf_reserve(buf, 1);
    buf->data[buf->size++] = c;
    buf->data[buf->size] = '\0';
}

void buf_add_integer(struct buf *buf, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        digits[--start] = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        digits[--start] = '-';
    buf_add(buf, (struct span){digits + start, sizeof digits - start});
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    buf_reserve(buf, 0);
    size_t room = buf->capacity - buf->size;
    int size = vsnprintf(buf->data + buf->size, room, format, args);
    assert(size >= 0);
    if ((size_t)size >= room) {
        buf_reserve(buf, (size_t)size);
        vsnprintf(buf->data + buf->size, (size_t)size + 1, format, again);
    }
    buf->size += (size_t)size;
    va_end(again);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

void buf_consume(struct buf *buf, size_t size)
{
    assert(size <= buf->size);
    if (!size)
        return;
    memmove(buf->data, buf->data + size, buf->size - size);
    buf_truncate(buf, buf->size - size);
}

char *buf_format(const char *format, ...)
{
    struct buf buf = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&buf, format, args);
    va_end(args);
    return buf_take(&buf);
}
