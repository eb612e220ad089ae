/* What the laws know of a scenario's `files`: the planner's prompt and the recipes. */
#ifndef LAWS_RECIPES_H
#define LAWS_RECIPES_H

#include "src/base/jsonx.h"

#define RECIPES_PLANNER_FILE "agents/planner.md"

/*
 * A new object that maps each recipe's name to {description, body, bundle, permitted}. `bundle`
 * maps a path within the recipe's folder to its text. `permitted` is left out if the planner's
 * rules for that name disagree, since no document says which wins.
 */
json_t *recipes_read(const json_t *files);

/* The body of the planner's file, trimmed; empty if the files have none. */
struct span recipes_planner_prompt(const json_t *files);

/* Its cap on steps: INT64_MAX for none, and that of the runner's planner if the files have none. */
int64_t recipes_planner_steps(const json_t *files);

#endif
