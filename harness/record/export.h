/*
 * Turns a recording into a scenario that stands alone, for a person to edit: the LLM's replies
 * become `llm` turns, each agent a script, and each MCP server a mock.
 * It asserts only the answer and how each call ended.
 */
#ifndef RECORD_EXPORT_H
#define RECORD_EXPORT_H

#include "harness/scenario/scenario.h"
#include "mocks/fixture/fixture.h"

/* Appends the YAML. `scenario` is loaded, and `workdir` takes the place of its own.
 * `standing` is the tree of assay.yaml, or NULL. */
bool export_scenario(struct buf *out, const struct scenario *scenario, const char *workdir,
                     const struct yamlx *standing, struct error *error);

/* For this folder */

/* A new list: the JSON of a reply, or that of each of its events. */
json_t *export_read_values(const struct fixture_response *response);

/* A new mock MCP server, which has tools unless `standing` has them. NULL if none was called. */
json_t *export_service(const struct fixture *fixture, const struct yamlx *standing);

/* A new scripted agent that answers as `fixture` did at `path`, or at any if NULL. */
json_t *export_agent(const struct fixture *fixture, const char *path);

#endif
