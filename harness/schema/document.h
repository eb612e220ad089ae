/* Reads a YAML file of one of the harness's own versioned formats. */
#ifndef SCHEMA_DOCUMENT_H
#define SCHEMA_DOCUMENT_H

#include "src/base/shape.h"

struct document_format {
    const struct shape *shape;
    int version; /* the latest `format` that is understood */
    size_t max_bytes;

    /* Optional: adds what the file may leave out, to a tree that has yet to be checked. */
    void (*complete)(struct yamlx *root, const struct yamlx *from);
    const struct yamlx *from;
};

/*
 * Appends the file to *source, as text_file_read gives it, and returns its tree, or NULL. An error
 * has a line and a column if it is in the text, and otherwise names the path.
 */
struct yamlx *document_load(const struct document_format *format, const char *path,
                            struct buf *source, struct error *error);

/* The same for text that is at hand. */
struct yamlx *document_parse(const struct document_format *format, struct span text,
                             struct error *error);

#endif
