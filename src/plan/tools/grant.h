/* Which of its parent's agents a child may call. Time is linear in the tools and the names. */
#ifndef PLAN_TOOLS_GRANT_H
#define PLAN_TOOLS_GRANT_H

#include "src/plan/tools/toolbox.h"
#include "src/sources/source.h"

/*
 * A new set of the ids of those agents' tools in `parent` that the file's `tools` and the call's
 * `extensions` both name, and its `disallowed_tools` do not. A list that is NULL filters nothing.
 *
 * A name is an agent's, a tool's id, "*", or a key of `tool_map` (see struct delegate_settings).
 * The default map only grants: to forbid a shell says nothing about agents.
 */
json_t *grant_tools(const struct toolbox *parent, const struct source_run *file,
                    const json_t *extensions, const json_t *tool_map);

#endif
