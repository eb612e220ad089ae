/*
 * The recipes and settings in a user's working folder, read as a set-up (harness/target/setup.h). A
 * gateway gets a copy of them when it is recorded, and a fresh copy at each replay.
 *
 * Only the folders in which gateways look for sources are read, so a .env file never is. The
 * settings lose their credentials, and whatever names an address.
 */
#ifndef SNAPSHOT_WORKDIR_H
#define SNAPSHOT_WORKDIR_H

#include "src/base/jsonx.h"

#define WORKDIR_MAX_FILES 10000 /* folders included */
#define WORKDIR_MAX_BYTES (64 * 1024 * 1024)
#define WORKDIR_MAX_DEPTH 16

/* A new object with `files` and `config`, or NULL. */
json_t *workdir_read(const char *folder, struct error *error);

/* The paths below a working folder that are always read, from 0 on; NULL after the last. */
const char *workdir_source(size_t index);

/* Whether such a set-up holds any file or setting. */
bool workdir_has_sources(const json_t *setup);

/* Whether a path is relative and has no ".." in it. */
bool workdir_path_stays_inside(const char *path);

#endif
