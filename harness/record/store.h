/*
 * Where a recording is kept. While it runs, all that it has so far is a whole recording in a folder
 * beside its place, OUT.unfinished, so a recorder that is killed leaves one that replays. At the
 * end it goes to OUT. Whatever cannot be written there goes to a folder under $TMPDIR.
 */
#ifndef RECORD_STORE_H
#define RECORD_STORE_H

#include "src/base/error.h"

/* The caller sets the first group. */
struct store {
    const char *folder;
    bool replaces; /* the user has asked for an earlier recording to be replaced */

    /* Whether a folder is missing, empty, or a recording of this kind and nothing else. */
    bool (*may_replace)(const char *folder, struct error *error);

    /* Writes the recording over such a folder, whole or not at all. */
    bool (*write)(void *arg, const char *folder, struct error *error);
    void *arg;

    char *draft, *refuge;
    const char *latest; /* whichever of those two was written last; NULL for neither */
};

/* Leaves the unfinished recording, if there is one. */
void store_release(struct store *store);

/* Finds out now, and not after an hour of traffic, that the recording has nowhere to go. */
bool store_check(const struct store *store, struct error *error);

/* Writes the recording so far. `latest` then says where. */
bool store_keep(struct store *store, struct error *error);

/* Writes it to its place. If that fails it is kept as unfinished, and the error says where. */
bool store_finish(struct store *store, struct error *error);

#endif
