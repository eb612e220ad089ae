/* The fields of one goose recipe file as a source, with no I/O. Unknown keys are ignored. */
#ifndef SOURCES_GOOSE_FIELDS_H
#define SOURCES_GOOSE_FIELDS_H

#include "src/sources/diagnostic.h"
#include "src/sources/goose_recipe.h"

#define GOOSE_MAX_PARAMETERS 128

/*
 * Makes a SOURCE_RECIPE with no name or path, or returns NULL after reporting one error.
 *
 * The source of each subrecipe is only a reference: a name, perhaps a description, and the path
 * rendered with this recipe's defaults, which is NULL if they do not suffice.
 */
struct source *goose_fields_parse(struct span text, bool is_json, const struct diagnostics *report);

#endif
