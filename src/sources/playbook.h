/* Bindu's Markdown recipe as a source. */
#ifndef SOURCES_PLAYBOOK_H
#define SOURCES_PLAYBOOK_H

#include "src/sources/frontmatter.h"
#include "src/sources/source.h"

#define PLAYBOOK_BUNDLE_FILE "RECIPE.md"
#define PLAYBOOK_MAX_BUNDLE_DEPTH 2 /* folders below the bundle's own */

/*
 * Makes a source of a parsed file, or returns NULL. `stem` is its name if it gives none.
 * The caller sets its path.
 */
struct source *playbook_new(const struct frontmatter *file, struct span stem, struct error *error);

/* Lists the regular files of the bundle in `folder`, without hidden ones and links. */
void playbook_list_bundle(struct source *playbook, const char *folder);

#endif
