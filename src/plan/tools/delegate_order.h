/*
 * The arguments of a `delegate` call, and what they come to once the source's own wishes and the
 * operator's limits have been applied. docs/gateway/recipes.md has the rules.
 */
#ifndef PLAN_TOOLS_DELEGATE_ORDER_H
#define PLAN_TOOLS_DELEGATE_ORDER_H

#include "src/plan/scope.h"

#define DELEGATE_TOOL "delegate"
#define DELEGATE_AD_HOC "(ad-hoc)" /* stands for the name of a source when there is none */

/* Everything but `tools` is borrowed: from the arguments, the source or the parent. */
struct delegate_order {
    const struct source *source; /* NULL for instructions alone */
    const char *name;
    struct span instructions; /* trimmed; may be empty */
    const json_t *parameters; /* an object, or NULL */
    const char *model;
    const json_t *temperature;
    int64_t max_turns;
    json_t *tools; /* a set of tool ids, each one of the parent's; the caller releases it */
};

extern const char delegate_description[];

/* A new JSON Schema of the tool's arguments. */
json_t *delegate_parameters(const struct delegate_settings *settings);

/* `arguments` is any object. On failure appends why, for the LLM, and leaves nothing to release. */
bool delegate_order_read(struct delegate_order *order, const struct scope *parent,
                         const json_t *arguments, struct buf *why);

#endif
