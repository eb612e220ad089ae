/*
 * A grammar as a JSON Schema, for editors. It states all that the tables of shapes
 * do, and nothing of their `check` functions: what it refuses the loader refuses too, but the
 * loader refuses more.
 */
#ifndef SCENARIO_EDITOR_SCHEMA_H
#define SCENARIO_EDITOR_SCHEMA_H

#include "src/base/shape.h"

/* `supplied` is a key that the loader may fill in, and so is required nowhere; or NULL. */
json_t *editor_schema_new(const struct shape *shape, const char *title, const char *supplied);

#endif
