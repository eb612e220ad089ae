#include "src/plan/scope.h"

#include "src/plan/tools/delegate_order.h"
#include "src/sources/load.h"
#include "src/sources/load_recipe.h"

void scope_init(struct scope *scope, struct plan_context *context)
{
    *scope = (struct scope){
        .context = context,
        .model = context->settings->model,
        .temperature = context->settings->temperature,
        .window = window_of(context->settings->model, context->settings->context_window),
        .agents_called = json_object(),
    };
    size_t count = 0;
    const struct source *const *remote = live_indexes_skills(context->live, &count);
    shelf_init(&scope->shelf, context->settings->library, remote, count);
}

void scope_init_child(struct scope *scope, struct scope *parent, const char *task_id)
{
    scope_init(scope, parent->context);
    scope->model = parent->model;
    scope->temperature = parent->temperature;
    scope->window = parent->window;
    scope->refused_extras = parent->refused_extras;
    scope->parent = parent;
    scope->task_id = task_id;
    scope->depth = parent->depth + 1;
}

void scope_set_model(struct scope *scope, const char *model)
{
    const struct planner_settings *settings = scope->context->settings;
    if (strcmp(model, scope->model) == 0)
        return;
    scope->model = model;
    scope->window =
        window_of(model, strcmp(model, settings->model) == 0 ? settings->context_window : 0);
    scope->refused_extras = 0;
}

void scope_release(struct scope *scope)
{
    toolbox_free(scope->toolbox);
    shelf_release(&scope->shelf);
    json_decref(scope->agents_called);
}

static bool may_delegate(const struct scope *scope)
{
    const struct planner_settings *settings = scope->context->settings;
    int64_t max_depth = settings->delegate.max_depth;
    return scope->depth < (max_depth > 0 ? max_depth : DELEGATE_DEFAULT_DEPTH) &&
           !library_denies_all(settings->library, DELEGATE_TOOL);
}

static void add_agent_tools(struct scope *scope, const json_t *granted)
{
    const struct plan_request *request = scope->context->request;
    for (size_t i = 0; i < request->agent_count; i++) {
        const struct plan_agent *agent = &request->agents[i];
        if (!library_allows(scope->shelf.library, "agent_call", agent->name))
            continue;
        for (size_t j = 0; j < agent->skill_count; j++) {
            if (!granted || json_object_get(granted, agent->skills[j].tool_id))
                toolbox_add_skill(scope->toolbox, agent, &agent->skills[j]);
        }
    }
}

void scope_add_tools(struct scope *scope, const json_t *granted)
{
    const struct library *library = scope->context->settings->library;
    struct toolbox *toolbox = scope->toolbox = toolbox_new();
    add_agent_tools(scope, granted);

    struct buf text = {0};
    load_recipe_add_description(library, &text);
    toolbox_add(toolbox, TOOL_LOAD_RECIPE, LOAD_RECIPE_TOOL, buf_span(&text),
                load_recipe_parameters());
    if (library_sources_on(library)) {
        buf_truncate(&text, 0);
        load_add_description(&scope->shelf, &text);
        toolbox_add(toolbox, TOOL_LOAD, LOAD_TOOL, buf_span(&text), load_parameters());
    }
    if (library_sources_on(library) && may_delegate(scope)) {
        toolbox_add(toolbox, TOOL_DELEGATE, DELEGATE_TOOL, span_of(delegate_description),
                    delegate_parameters(&scope->context->settings->delegate));
    }
    buf_release(&text);
}

char *scope_task_id(const struct scope *scope, const char *id)
{
    return scope->task_id ? buf_format("%s/%s", scope->task_id, id) : mem_strdup(id);
}

bool scope_claim_id(const struct scope *scope, const char *id)
{
    char *task_id = scope_task_id(scope, id);
    bool is_new = !json_object_get(scope->context->task_ids, task_id);
    json_object_set_new(scope->context->task_ids, task_id, json_true());
    free(task_id);
    return is_new;
}

void scope_note_agent(struct scope *scope, const char *name)
{
    for (; scope; scope = scope->parent)
        json_object_set_new(scope->agents_called, name, json_true());
}
