/*
 * What the LLM is told about recipes: their names and descriptions always, and a body only when it
 * calls the load_recipe tool. Nothing that a recipe says can close the tag that holds it.
 */
#ifndef SOURCES_LOAD_RECIPE_H
#define SOURCES_LOAD_RECIPE_H

#include "src/sources/library.h"

#define LOAD_RECIPE_TOOL "load_recipe"
#define LOAD_RECIPE_MAX_FILES 10 /* listed in one result */

/* Appends the system prompt's <available_recipes> block, or nothing if no recipe is permitted. */
void load_recipe_add_listing(const struct library *library, struct buf *out);

/* Appends the tool's description. */
void load_recipe_add_description(const struct library *library, struct buf *out);

/* A new JSON Schema of the tool's arguments. */
json_t *load_recipe_parameters(void);

/*
 * Runs the tool on its arguments, which may be any JSON value. Appends the <recipe_content> to
 * *result and a title for the frame to *title; or returns false with the error's text in *result.
 */
bool load_recipe_run(const struct library *library, const json_t *arguments, struct buf *result,
                     struct buf *title);

#endif
