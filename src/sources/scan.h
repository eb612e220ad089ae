/* Finds and reads the files that make up a library. Only library.c needs this. */
#ifndef SOURCES_SCAN_H
#define SOURCES_SCAN_H

#include "src/sources/library.h"

struct scan {
    struct planner_file planner;
    struct source **sources; /* in the order found; names are unique */
    size_t count;
    json_t *names; /* each name to its index in `sources` */
    json_t *diagnostics;
};

/*
 * Reads `folder` in byte order. Links are followed, a file counts once however many lead to it, and
 * hidden names are not read. A file that looks like a source and is not read gets a warning.
 * Release *scan either way.
 */
bool scan_init(struct scan *scan, const char *folder, const struct library_options *options,
               struct error *error);
void scan_release(struct scan *scan);

#endif
