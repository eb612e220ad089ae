/*
 * A growing run of bytes. `struct buf buf = {0}` is empty and owns nothing. Once anything has been
 * added, data[size] is a NUL. Appending is amortised constant time.
 *
 * A buffer has no ceiling of its own: whoever reads from the outside world checks its named limit
 * before appending.
 */
#ifndef BASE_BUF_H
#define BASE_BUF_H

#include <stdarg.h>

#include "src/base/mem.h"
#include "src/base/span.h"

struct buf {
    char *data;
    size_t size;
    size_t capacity;
};

/* Frees the contents and leaves an empty buffer. */
void buf_release(struct buf *buf);

/* Keeps the first `size` bytes, and the memory. */
void buf_truncate(struct buf *buf, size_t size);

/* Hands the contents to the caller as a string, and leaves an empty buffer. */
char *buf_take(struct buf *buf) NEVER_NULL;

/* The contents, valid until the next change. Neither is ever NULL. */
struct span buf_span(const struct buf *buf);
const char *buf_text(const struct buf *buf) NEVER_NULL;

/* What is added must not point into the buffer itself. */
void buf_add(struct buf *buf, struct span bytes);
void buf_add_repeated(struct buf *buf, struct span bytes, size_t times);
void buf_add_char(struct buf *buf, char c);
void buf_add_integer(struct buf *buf, int64_t value);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);

static inline void buf_add_text(struct buf *buf, const char *text)
{
    buf_add(buf, span_of(text));
}

/* Makes room for `extra` more bytes at once, where growing step by step would be slow. */
void buf_reserve(struct buf *buf, size_t extra);

/* Drops the first `size` bytes. */
void buf_consume(struct buf *buf, size_t size);

/* printf into a new string for the caller to free. */
char *buf_format(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;

#endif
