#include "src/base/error.h"

#include <stdio.h>

#include "src/base/utf8.h"

/* Stores the formatted text followed by `tail`. Either may come from the error's own message. */
PRINTF_LIKE(3, 0)
static void store(struct error *error, const char *tail, const char *format, va_list args)
{
    struct buf raw = {0};
    struct buf clean = {0};
    buf_vprintf(&raw, format, args);
    if (tail)
        buf_printf(&raw, ": %s", tail);
    utf8_add_repaired(&clean, buf_span(&raw));
    struct span kept = utf8_clip(buf_span(&clean), sizeof error->message - 1);
    snprintf(error->message, sizeof error->message, "%.*s", SPAN_ARGS(kept));
    buf_release(&raw);
    buf_release(&clean);
}

bool error_set(struct error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    store(error, NULL, format, args);
    va_end(args);
    error->line = error->column = 0;
    return false;
}

bool error_set_at(struct error *error, int line, int column, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    store(error, NULL, format, args);
    va_end(args);
    error->line = line;
    error->column = column;
    return false;
}

bool error_prefix(struct error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    store(error, error->message, format, args);
    va_end(args);
    return false;
}

bool error_in_file(struct error *error, const char *path)
{
    if (error->line)
        return error_prefix(error, "%s:%d:%d", path, error->line, error->column);
    return error_prefix(error, "%s", path);
}
