/* A text file as editors and shells save it. */
#ifndef BASE_TEXT_FILE_H
#define BASE_TEXT_FILE_H

#include "src/base/buf.h"
#include "src/base/error.h"

/*
 * Appends a file of at most `max_bytes` to *out with no byte order mark, and with LF for CRLF and
 * CR. UTF-16 with a mark, which PowerShell's > writes, becomes UTF-8. The error names the file.
 */
bool text_file_read(const char *path, size_t max_bytes, struct buf *out, struct error *error);

#endif
