/*
 * Checks a tool's arguments against its JSON Schema, so that the LLM hears of a slip before an
 * agent does. Drafts 4 to 2020-12 are read alike.
 *
 * The keywords for types, constants, numbers, strings, arrays and objects are checked, and
 * `nullable` too. So are `allOf`, `anyOf`, `oneOf`, `not`, `if`, and a `$ref` that is a JSON
 * Pointer into the same schema. `unevaluatedProperties` and `unevaluatedItems` are not. Patterns
 * are PCRE2's, set close to ECMAScript.
 *
 * Arguments are refused only if they surely break the schema, or if finding out would pass a limit.
 * What cannot be judged here (a `format`, a `$ref` to another document, a pattern that does not
 * compile) is left to the agent, even under `not` or `oneOf`.
 */
#ifndef PLAN_TOOLS_ARGUMENTS_H
#define PLAN_TOOLS_ARGUMENTS_H

#include "src/base/jsonx.h"

#define ARGUMENTS_MAX_WORK 1000000 /* subschemas, comparisons and steps of patterns, in all */
#define ARGUMENTS_MAX_DEPTH 512    /* of subschemas, those behind a $ref included */

/* Reports the first flaw, by its dotted path. `root` is the document that "#" stands for. */
bool arguments_check(const json_t *schema, const json_t *root, const json_t *arguments,
                     struct error *error);

#endif
