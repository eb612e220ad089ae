#include "src/sources/diagnostic.h"

PRINTF_LIKE(4, 0)
static void add(const struct diagnostics *report, const char *level, const char *code,
                const char *format, va_list args)
{
    struct buf message = {0};
    buf_vprintf(&message, format, args);
    json_array_append_new(report->list,
                          json_pack("{so ss ss so}", "path", jsonx_string(span_of(report->path)),
                                    "code", code, "level", level, "message",
                                    jsonx_string(buf_span(&message))));
    buf_release(&message);
}

void diagnostic_error(const struct diagnostics *report, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    add(report, "error", code, format, args);
    va_end(args);
}

void diagnostic_warning(const struct diagnostics *report, const char *code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    add(report, "warning", code, format, args);
    va_end(args);
}
