/*
 * Waits for a change to any of some files and folders. A change counts from the moment that its
 * path was added, so one that is made during a run is not missed. Hidden entries and editors'
 * backups do not count, nor does a file that this process is printing to.
 */
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "src/base/error.h"

#define WATCH_QUIET_MS 100 /* changes that follow one another this closely count as one */
#define WATCH_MAX_FOLDERS 4096

struct watch;

struct watch *watch_new(void);
void watch_free(struct watch *watch);

/* Leaves out a file or folder that exists. Call it before watch_add. */
void watch_ignore(struct watch *watch, const char *path);

/* Adds a file, or a folder with those that are below it now. Links below it are not followed. */
bool watch_add(struct watch *watch, const char *path, struct error *error);

/* Whether the paths that are added next are the target's sources; and whether one has changed. */
void watch_count_as_sources(struct watch *watch, bool are_sources);
bool watch_saw_source(const struct watch *watch);

/* Returns the first path that changed, which lasts as long as the watch. */
const char *watch_wait(struct watch *watch);

#endif
