/*
 * The tools of one conversation: one for each skill of each agent, in order, then load_recipe.
 * An agent that `permission.agent_call` denies has none, so it can be neither offered nor run.
 */
#ifndef PLAN_TOOLBOX_H
#define PLAN_TOOLBOX_H

#include "src/plan/request.h"

/* A skill's description of at least this many characters is given to the LLM as it is. */
#define TOOLBOX_FULL_DESCRIPTION 120

struct planner_settings;
struct toolbox;

enum tool_kind {
    TOOL_AGENT,
    TOOL_LOAD_RECIPE,
};

struct tool {
    enum tool_kind kind;
    json_t *parameters; /* the JSON Schema that the LLM is given, always of an object */

    /* For TOOL_AGENT. */
    const struct plan_agent *agent;
    const struct plan_skill *skill;
};

/* `request` must outlive the toolbox. */
struct toolbox *toolbox_new(const struct plan_request *request,
                            const struct planner_settings *settings);
void toolbox_free(struct toolbox *toolbox);

/* The tools as a request lists them (chat_request.h). */
struct span toolbox_definitions(const struct toolbox *toolbox);

/* NULL if no tool has that name. */
const struct tool *toolbox_find(const struct toolbox *toolbox, struct span name);

/* Whether the tool may be run with these arguments. The error is for the LLM. */
bool tool_accepts(const struct tool *tool, const json_t *arguments, struct error *error);

/*
 * What an agent is sent for arguments that its tool accepts, as a new reference: the value that the
 * skill's schema describes, with a string as {"input": TEXT}.
 */
json_t *tool_message_of(const struct tool *tool, json_t *arguments);

#endif
