/*
 * Turns a recording into a scenario that stands alone, for a person to edit: the LLM's replies
 * become `llm` turns, and each agent a script. It asserts only the answer and how each call ended.
 */
#ifndef RECORD_EXPORT_H
#define RECORD_EXPORT_H

#include "harness/scenario/scenario.h"
#include "mocks/fixture/fixture.h"

/* Appends the YAML. `scenario` is loaded, and `workdir` takes the place of its own. */
bool export_scenario(struct buf *out, const struct scenario *scenario, const char *workdir,
                     struct error *error);

/* For export.c: a new scripted agent that answers as `fixture` did at `path`, or at any if NULL. */
json_t *export_agent(const struct fixture *fixture, const char *path);

#endif
