/* The tools of one conversation, in the order in which they are offered. No other can be run. */
#ifndef PLAN_TOOLS_TOOLBOX_H
#define PLAN_TOOLS_TOOLBOX_H

#include "src/plan/request/request.h"

/* A skill's description of at least this many characters is given to the LLM as it is. */
#define TOOLBOX_FULL_DESCRIPTION 120

struct toolbox;

enum tool_kind {
    TOOL_AGENT,
    TOOL_LOAD_RECIPE,
    TOOL_LOAD,
    TOOL_DELEGATE,
};

struct tool {
    enum tool_kind kind;
    json_t *parameters; /* the JSON Schema that the LLM is given, always of an object */

    /* For TOOL_AGENT. */
    const struct plan_agent *agent;
    const struct plan_skill *skill;
};

struct toolbox *toolbox_new(void);
void toolbox_free(struct toolbox *toolbox);

/* Adds the tool for one skill of an agent. Both must outlive the toolbox. */
void toolbox_add_skill(struct toolbox *toolbox, const struct plan_agent *agent,
                       const struct plan_skill *skill);

/* Adds one of the gateway's own tools. Takes `parameters`. */
void toolbox_add(struct toolbox *toolbox, enum tool_kind kind, const char *name,
                 struct span description, json_t *parameters);

/* The tools as a request lists them (chat_request.h). */
struct span toolbox_definitions(const struct toolbox *toolbox);

/* NULL if no tool has that name. */
const struct tool *toolbox_find(const struct toolbox *toolbox, struct span name);

/* The tools in order, from 0. NULL past the last. */
const struct tool *toolbox_at(const struct toolbox *toolbox, size_t index);

/* Whether the tool may be run with these arguments. The error is for the LLM. */
bool tool_accepts(const struct tool *tool, const json_t *arguments, struct error *error);

/*
 * What an agent is sent for arguments that its tool accepts, as a new reference: the value that the
 * skill's schema describes, with a string as {"input": TEXT}.
 */
json_t *tool_message_of(const struct tool *tool, json_t *arguments);

#endif
