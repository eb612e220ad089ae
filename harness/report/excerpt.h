/* Makes what a peer sent fit to show to a person: harmless to a terminal, and short. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "src/base/buf.h"

#define EXCERPT_MAX_BYTES 1200
#define EXCERPT_MAX_LINES 24

/*
 * Appends `text` as one line of valid UTF-8. Control characters, bad bytes, and characters that
 * hide or reorder text are spelt out, as in \n, \x1b and \u202e.
 */
void excerpt_add_visible(struct buf *out, struct span text);

/* The same, but keeps the lines of `text`, and starts each with `indent`. */
void excerpt_add_lines(struct buf *out, const char *indent, struct span text);

/* Appends text that has been made visible, escaped for an element or attribute of XML or HTML. */
void excerpt_add_markup(struct buf *out, struct span text);

/*
 * The longest start or end of `sought` that `text` holds, as a part of `text`. Empty if that is too
 * short to mean anything.
 */
struct span excerpt_near_miss(struct span text, struct span sought);

/* All of `text` if it is within the limits; or else the part around the byte at `focus`. */
struct span excerpt_window(struct span text, size_t focus);

#endif
