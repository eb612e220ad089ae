/* Tier 3: one file of a source's bundle. This is the only I/O on a library that has been loaded. */
#ifndef SOURCES_BUNDLE_FILE_H
#define SOURCES_BUNDLE_FILE_H

#include "src/base/buf.h"
#include "src/base/error.h"

#define BUNDLE_FILE_MAX_BYTES ((size_t)4 * 1024 * 1024)

/*
 * Appends the regular file at `path` below the folder `bundle` to *out. The folder may have changed
 * since it was listed, so no step of `path` may be a link or start with a dot, and a pipe is not
 * waited for. The error names neither argument, and so is fit to show to the model.
 */
bool bundle_file_read(const char *bundle, const char *path, struct buf *out, struct error *error);

/* That function, or a test's stand-in for it. */
typedef bool bundle_file_reader(const char *bundle, const char *path, struct buf *out,
                                struct error *error);

#endif
