/*
 * The files that stand beside a SKILL.md or a RECIPE.md. Only regular files count: no link is
 * followed, and hidden names and whatever cannot be read are left out.
 */
#ifndef SOURCES_INVENTORY_H
#define SOURCES_INVENTORY_H

#include "src/sources/source.h"

#define INVENTORY_SKILL_FILE "SKILL.md"
#define INVENTORY_PLAYBOOK_FILE "RECIPE.md"

#define INVENTORY_MAX_FILES 1000

/* In folders below the bundle's own. */
#define INVENTORY_MAX_DEPTH 4
#define INVENTORY_MAX_RECIPE_DEPTH 2

/*
 * Sets the bundle of `source`, whose file is at `path`, and lists its text files, going by their
 * endings. `extra_extensions` is an array of more endings, or NULL. A playbook also gets the list
 * that load_recipe shows. False if a list would pass INVENTORY_MAX_FILES, and so stops there.
 */
bool inventory_fill(struct source *source, const char *path, const json_t *extra_extensions);

#endif
