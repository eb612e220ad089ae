/*
 * What one conversation, the planner's or a child's, runs with: its model, its tools and the
 * sources in its reach. What all of them share is in the context.
 */
#ifndef PLAN_SCOPE_H
#define PLAN_SCOPE_H

#include "src/plan/context.h"
#include "src/plan/tools/toolbox.h"
#include "src/plan/window.h"
#include "src/sources/shelf.h"

struct scope {
    struct plan_context *context;
    const char *model;
    const json_t *temperature; /* may be NULL */
    struct window window;      /* the model's */
    unsigned refused_extras;   /* what its provider does not take: a set of enum chat_extra */
    struct shelf shelf;
    struct toolbox *toolbox; /* NULL until scope_add_tools */

    /* A child's. The planner has no parent, and its depth is 0. */
    struct scope *parent;
    const char *task_id; /* of the call that delegated */
    int64_t depth;

    json_t *agents_called; /* a set of names, in order; its children's calls count too */
};

void scope_init(struct scope *scope, struct plan_context *context);

/* Starts with the parent's model and with no source active. The arguments must outlive it. */
void scope_init_child(struct scope *scope, struct scope *parent, const char *task_id);

/* What has been learnt about a different model is forgotten. */
void scope_set_model(struct scope *scope, const char *model);

/* Also accepts a scope that is all zero. */
void scope_release(struct scope *scope);

/* Once. `granted` is a set of the agents' tool ids, or NULL for all that the operator permits. */
void scope_add_tools(struct scope *scope, const json_t *granted);

/* A new string: the id that frames give a call which this scope's LLM knows as `id`. */
char *scope_task_id(const struct scope *scope, const char *id);

/* Reserves that id. False if a call of this request has it already. */
bool scope_claim_id(const struct scope *scope, const char *id);

/* Adds an agent to `agents_called`, here and in every scope above. */
void scope_note_agent(struct scope *scope, const char *name);

#endif
