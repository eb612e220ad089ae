/*
 * Checks a tool's arguments against its JSON Schema, so that the LLM hears of a slip before an
 * agent does. Only `type`, `enum`, `required`, `properties` and `items` are enforced; the LLM sees
 * the other keywords, and the agent has the last word on them.
 */
#ifndef PLAN_ARGUMENTS_H
#define PLAN_ARGUMENTS_H

#include "src/base/jsonx.h"

/* Reports the first fault, by its dotted path. A schema that is no object allows anything. */
bool arguments_check(const json_t *schema, const json_t *arguments, struct error *error);

#endif
