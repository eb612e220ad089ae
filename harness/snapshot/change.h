/*
 * Splits the difference between two snapshots into changes that can be accepted one by one. A
 * change is a few words in a line, or a run of whole lines.
 *
 * Its id depends only on what changed, so one reworded phrase has one id in every request, frame
 * and recording. A setting or a header also goes by its place, since `true` means little alone.
 */
#ifndef SNAPSHOT_CHANGE_H
#define SNAPSHOT_CHANGE_H

#include "mocks/core/regex.h"

#define CHANGE_ID_CHARS 8
#define CHANGE_MAX_SHOWN_LINES 30  /* of each side */
#define CHANGE_MAX_SHOWN_BYTES 160 /* of one line; a longer one is shown around its change */

/* Valid during a call. */
struct change {
    char id[CHANGE_ID_CHARS + 1];
    const char
        *place; /* within the snapshot: "tool load_recipe, parameters.required"; may be empty */
    const char *lines; /* each starts with "- " or "+ " */
};

struct change_reader {
    struct regex **ignored; /* what they match in a line is no change */
    size_t ignored_count;
    bool (*accepts)(void *arg, const struct change *change); /* comes for each, in order */
    void *arg;
};

/* Appends `before` with the accepted changes made in it. `kind` says what sort of snapshot it is.
 */
void changes_read(const struct change_reader *reader, const char *kind, struct span before,
                  struct span after, struct buf *out);

/* Offers one change from `before` to `after`, either of which may be empty. A `key` gives its id.
 */
bool changes_offer(const struct change_reader *reader, const char *key, struct span before,
                   struct span after);

#endif
