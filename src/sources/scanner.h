/*
 * What the parts of a scan share: scan.c reads Bindu's files, scan_others.c reads the rest, and
 * scan_strays.c warns of what neither read.
 */
#ifndef SOURCES_SCANNER_H
#define SOURCES_SCANNER_H

#include "src/sources/diagnostic.h"
#include "src/sources/frontmatter.h"
#include "src/sources/scan.h"

/* These stop a link to a huge tree from holding up the start. */
#define SCANNER_MAX_DEPTH 32       /* of folders, below a skills or agents folder */
#define SCANNER_MAX_FOLDERS 100000 /* below one of those */

struct scanner {
    struct scan *scan;
    const char *root;
    const struct library_options *options;
    json_t *visited; /* the set of "device:inode" */
    struct error *error;
    json_t *folders; /* for scan_strays: each source folder, to a sentence on what is read there */
};

/* A file or a folder. */
struct place {
    char *path;  /* to open */
    char *shown; /* from the root */
};

struct place place_within(const struct place *folder, const char *name);
void place_release(struct place *place);

/* X for a file called X and then `extension`, in any case; else an empty span. */
struct span place_stem(const char *name, const char *extension);

/* Whether a name exists, even as a link that leads nowhere. */
bool place_exists(const struct place *place);

/* Whether a file is named as a goose recipe is; and a folder as one that other tools fill. */
bool place_is_goose_name(const char *name);
bool place_is_foreign(const char *name);

/* Sets of files, in which all links to one are the same. place_join is false if it was there. */
bool place_is_in(const json_t *set, const struct place *place);
bool place_join(json_t *set, const struct place *place);

/* Takes the entry `name` of a folder. Returning false ends the listing. */
typedef bool scanner_visitor(struct scanner *scanner, const struct place *place, const char *name,
                             const void *context);

/* Visits a folder's entries in byte order, except hidden ones. False if it or a visit fails. */
bool scanner_list(struct scanner *scanner, const struct place *folder, scanner_visitor *visit,
                  const void *context);

/* True once for each file, however many links lead to it. */
bool scanner_is_first_visit(struct scanner *scanner, const struct place *place);

struct diagnostics scanner_report(const struct scanner *scanner, const struct place *place);
void scanner_warn_of_repairs(const struct diagnostics *report, const struct frontmatter *file);

/* The path of the source that has this name, or NULL. */
const char *scanner_holder(const struct scanner *scanner, const char *name);

/* Whether the library can hold one more source. If not, sets scanner->error. */
bool scanner_has_room(const struct scanner *scanner);

/* Lists the bundle of a source whose file is at `place`, and warns if it is cut short. */
void scanner_fill_bundle(const struct scanner *scanner, struct source *source,
                         const struct place *place);

/* Takes a source whose name is still free, and sets its path. */
void scanner_add(struct scanner *scanner, struct source *source, const struct place *place);

/* Reads goose recipes, skills and agents. What goes wrong is diagnosed, and stops nothing. */
void scan_others(struct scanner *scanner);

/* Warns of each file in scanner->folders that looks like a source, and has not been visited. */
void scan_strays(struct scanner *scanner);

#endif
