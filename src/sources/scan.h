/* Finds and reads the files that make up a catalog. Only catalog.c needs this. */
#ifndef SOURCES_SCAN_H
#define SOURCES_SCAN_H

#include "src/sources/planner_file.h"
#include "src/sources/source.h"

struct scan {
    struct planner_file planner;
    struct source **sources; /* in the order found; names are unique */
    size_t count;
    json_t *diagnostics;
};

/*
 * Reads `folder` in byte order. Links are followed, a file counts once however many lead to it, and
 * hidden names are passed over. Release *scan either way.
 */
bool scan_init(struct scan *scan, const char *folder, struct error *error);
void scan_release(struct scan *scan);

#endif
