/* A file of settings as editors and shells save it. */
#ifndef GATEWAY_SETTINGS_TEXT_H
#define GATEWAY_SETTINGS_TEXT_H

#include "src/base/buf.h"
#include "src/base/error.h"

#define SETTINGS_MAX_FILE_BYTES ((size_t)1024 * 1024)

/*
 * Appends the file to *out with no byte order mark, and with LF for CRLF and CR. UTF-16 with a
 * mark, which PowerShell's > writes, becomes UTF-8. The error names the file.
 */
bool settings_text_read(const char *path, struct buf *out, struct error *error);

#endif
