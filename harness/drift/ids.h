/*
 * The ids of tasks, contexts, messages and artifacts, which differ on every run. A table of ids is
 * a JSON object from each recorded id to the live one that stands for it.
 */
#ifndef DRIFT_IDS_H
#define DRIFT_IDS_H

#include "src/base/jsonx.h"

/* Whether the member `key` of `object` holds such an id, in any dialect. A skill's does not. */
bool ids_is_generated(const json_t *object, const char *key);

/* Puts live ids in a JSON-RPC request's `params`, making up a new one for each that has none. */
void ids_refresh(json_t *ids, json_t *params);

/* Pairs the ids that stand in the same places of two replies. */
void ids_learn(json_t *ids, json_t *recorded, const json_t *live);

#endif
