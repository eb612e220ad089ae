/* Reads a goose recipe, in YAML or JSON, together with the subrecipes that it leads to. */
#ifndef SOURCES_GOOSE_FILE_H
#define SOURCES_GOOSE_FILE_H

#include "src/sources/diagnostic.h"
#include "src/sources/goose_recipe.h"

#define GOOSE_MAX_SUBRECIPE_DEPTH 8
#define GOOSE_MAX_SUBRECIPES 64 /* entries under one recipe, at all depths together */

/*
 * Reads report->path, as seen from `folder`, into a SOURCE_RECIPE named after the file's stem.
 * Returns NULL after reporting one error. Whether the name is fit is the caller's to judge.
 *
 * `root`, also seen from `folder`, is the recipes folder being scanned. A subrecipe is dropped with
 * a `subrecipe_missing` warning if its real path is outside that, if it cannot be read, if it leads
 * back to a recipe above it, or if it is over a limit.
 */
struct source *goose_file_read(const char *folder, const char *root,
                               const struct diagnostics *report);

#endif
