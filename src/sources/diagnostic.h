/* What was wrong with a file, as {path, code, level, message}. */
#ifndef SOURCES_DIAGNOSTIC_H
#define SOURCES_DIAGNOSTIC_H

#include "src/base/jsonx.h"

/* Where to report on one file. Both are borrowed. */
struct diagnostics {
    json_t *list;
    const char *path;
};

/* The file is skipped. */
void diagnostic_error(const struct diagnostics *report, const char *code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Loading goes on. */
void diagnostic_warning(const struct diagnostics *report, const char *code, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
