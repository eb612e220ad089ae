/*
 * A Markdown file that opens with YAML between two lines of dashes, as people really write them.
 *
 * A byte order mark and CRLF line ends make no difference. YAML that does not parse, mostly for an
 * unquoted colon, is recovered field by field; but `permission` is never guessed at.
 */
#ifndef SOURCES_FRONTMATTER_H
#define SOURCES_FRONTMATTER_H

#include "src/base/yamlx.h"
#include "src/sources/source_text.h"

struct frontmatter {
    struct yamlx
        *fields;      /* a map, with the file's line numbers; NULL if the file opens with none */
    char *body;       /* trimmed */
    bool recovered;   /* the YAML was not valid */
    bool hash_kept;   /* the description kept a "#42" that YAML would take for a comment */
    const char *flaw; /* after a failure, its diagnostic code */
};

/* The error has a line where there is one. Release *out either way. */
bool frontmatter_parse(struct frontmatter *out, struct span bytes, struct error *error);

/* The same from a file, which the error does not name. */
bool frontmatter_read(struct frontmatter *out, const char *path, struct error *error);
void frontmatter_release(struct frontmatter *frontmatter);

/* A scalar with its white space collapsed, for the caller to free. NULL if blank or no scalar. */
char *frontmatter_line(const struct yamlx *node);

/* Whether a line of `text` looks like the start of the permissions, however badly written. */
bool frontmatter_holds_permission(struct span text);

#endif
