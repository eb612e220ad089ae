/* The text of any source file: UTF-8 with no NUL, no byte order mark, and LF for CRLF or CR. */
#ifndef SOURCES_SOURCE_TEXT_H
#define SOURCES_SOURCE_TEXT_H

#include "src/base/buf.h"
#include "src/base/error.h"

#define SOURCE_TEXT_MAX_BYTES ((size_t)256 * 1024)

/* Appends `bytes` in that form, or fails with the line of the first bad byte. */
bool source_text_add(struct buf *out, struct span bytes, struct error *error);

/*
 * The same from a file. On failure *code is "unreadable", "too_large" or "bad_encoding", and the
 * error does not name the file.
 */
bool source_text_read(struct buf *out, const char *path, const char **code, struct error *error);

#endif
