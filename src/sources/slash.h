/*
 * Finds the sources that a question calls for by name: "/review the second draft".
 *
 * A slash name stands alone as a word, outside code, so a path or a URL is never one. A name that
 * the shelf does not give to the user is ordinary text. Time is linear in the question.
 */
#ifndef SOURCES_SLASH_H
#define SOURCES_SLASH_H

#include "src/sources/shelf.h"

#define SLASH_MAX_NAMES 5
#define SLASH_MAX_NAME_BYTES 64

struct slash {
    const struct source *source;
    struct span args; /* the rest of its line, up to the next name; points into the question */
};

/* Fills `found` with the first use of each name, in order, and returns how many there are. */
size_t slash_scan(const struct shelf *shelf, struct span question,
                  struct slash found[SLASH_MAX_NAMES]);

/* Appends <invoked_sources> around the results of load_source, or nothing if they are empty. */
void slash_add_invoked(struct buf *out, struct span results);

#endif
