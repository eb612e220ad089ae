#include "harness/run/needs.h"

struct need {
    const char *key, *what;
};

static const struct need scenario_needs[] = {
    {"refuses_to_start", "to start the gateway"},
    {"files", "its own files"},
    {"workdir", "its own files"},
    {"config", "its own settings"},
    {"env", "its own variables"},
    {0},
};

static const struct need step_needs[] = {
    {"signal", "to signal the gateway"},
    {"write", "to change the gateway's files"},
    {"log", "the gateway's log"},
    {0},
};

static const char *first_need(const struct yamlx *map, const struct need *need)
{
    for (; need->key; need++) {
        const struct yamlx *value = yamlx_get(map, need->key);
        if (value && (value->kind == YAMLX_SCALAR || value->count > 0))
            return need->what;
    }
    return NULL;
}

static const char *first_need_of_steps(const struct yamlx *steps)
{
    const char *need = NULL;
    for (size_t i = 0; !need && steps && i < steps->count; i++) {
        need = first_need(steps->items[i], step_needs);
        if (!need)
            need = first_need_of_steps(yamlx_get(steps->items[i], "meanwhile"));
    }
    return need;
}

bool needs_counts(const struct yamlx *step)
{
    return yamlx_get(step, "received") || yamlx_get(step, "polls") || yamlx_get(step, "cancels") ||
           yamlx_get(step, "requests") || yamlx_get(step, "recording");
}

bool needs_to_listen(const struct scenario *scenario)
{
    const struct yamlx *steps = yamlx_get(scenario->root, "steps");
    for (size_t i = 0; steps && i < steps->count; i++)
        if (needs_counts(steps->items[i]))
            return true;
    return yamlx_get(scenario->root, "laws") != NULL;
}

bool needs_its_process(const struct scenario *scenario)
{
    return first_need_of_steps(yamlx_get(scenario->root, "steps")) != NULL;
}

const char *needs_own_gateway(const struct scenario *scenario, bool has_standing_mocks)
{
    const char *need = first_need(scenario->root, scenario_needs);
    const struct yamlx *services = yamlx_get(scenario->root, "services");
    if (!need && services && services->count && !has_standing_mocks)
        need = "its own services";
    if (!need)
        need = first_need_of_steps(yamlx_get(scenario->root, "steps"));
    if (!need && span_contains(buf_span(&scenario->source), "${llm_key}"))
        need = "to choose the gateway's LLM key";
    return need;
}
