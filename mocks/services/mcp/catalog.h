/* The resources of an MCP server: a catalog's two indexes, its skills' bodies, and any others. */
#ifndef MOCKS_SERVICES_MCP_CATALOG_H
#define MOCKS_SERVICES_MCP_CATALOG_H

#include "src/base/jsonx.h"

#define CATALOG_SKILL_INDEX "skill://index.json"
#define CATALOG_AUTOMATION_INDEX "automation://index.json"
#define CATALOG_MAX_FILLER_SKILLS 10000

/* A new map from each URI that `spec` offers to a list of its texts, one for each read in turn. */
json_t *catalog_resources_new(const json_t *spec);

#endif
