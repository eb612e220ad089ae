/* Puts text inside the tags of a prompt, so that it stays text. */
#ifndef SOURCES_MARKUP_H
#define SOURCES_MARKUP_H

#include "src/base/buf.h"

/* Appends `text` with & < > escaped, and for an attribute " too. */
void markup_add_text(struct buf *out, const char *text);
void markup_add_attribute(struct buf *out, const char *text);

/*
 * Appends `text` on one line and in at most `max_length` code points, of which the last is an
 * ellipsis if any were cut. markup_add_summary then escapes & < > " and '.
 */
void markup_add_line(struct buf *out, struct span text, size_t max_length);
void markup_add_summary(struct buf *out, struct span text, size_t max_length);

/*
 * Appends a document as it is, except that the < of a tag whose name starts with `reserved` is
 * escaped, in any case and with any spacing. Code samples and other markup stay readable.
 */
void markup_add_body(struct buf *out, const char *text, const char *reserved);

#endif
