/* Bindu's Markdown recipe as a source. */
#ifndef SOURCES_PLAYBOOK_H
#define SOURCES_PLAYBOOK_H

#include "src/sources/frontmatter.h"
#include "src/sources/source.h"

/*
 * Makes a source of a parsed file, or returns NULL. `stem` is its name if it gives none.
 * The caller sets its path.
 */
struct source *playbook_new(const struct frontmatter *file, struct span stem, struct error *error);

#endif
