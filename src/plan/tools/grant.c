#include "src/plan/tools/grant.h"

/* `names` is a string, an array of them, or NULL. */
static void add_names(json_t *set, const json_t *names)
{
    bool is_list = json_is_array(names);
    for (size_t i = 0; i < (is_list ? json_array_size(names) : 1); i++) {
        struct span name = jsonx_span(is_list ? json_array_get(names, i) : names);
        if (name.data)
            json_object_setn_new(set, name.data, name.size, json_true());
    }
}

/* A new set of the names in `list` and of what they map to. NULL if the list is. */
static json_t *expand(const json_t *list, const json_t *tool_map)
{
    if (!list)
        return NULL;
    json_t *set = json_object();
    add_names(set, list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct span name = jsonx_span(json_array_get(list, i));
        add_names(set, json_object_getn(tool_map, name.data, name.size));
    }
    return set;
}

static bool names_tool(const json_t *set, const struct tool *tool)
{
    return json_object_get(set, "*") || json_object_get(set, tool->agent->name) ||
           json_object_get(set, tool->skill->tool_id);
}

json_t *grant_tools(const struct toolbox *parent, const struct source_run *file,
                    const json_t *extensions, const json_t *tool_map)
{
    json_t *map =
        tool_map ? jsonx_share(tool_map) : json_pack("{ss ss}", "developer", "*", "Bash", "*");
    json_t *kept = expand(file->tools, map);
    json_t *asked = expand(extensions, map);
    json_t *removed = expand(file->disallowed_tools, tool_map);

    json_t *granted = json_object();
    const struct tool *tool;
    for (size_t i = 0; (tool = toolbox_at(parent, i)); i++) {
        if (tool->kind == TOOL_AGENT && (!kept || names_tool(kept, tool)) &&
            (!asked || names_tool(asked, tool)) && !names_tool(removed, tool))
            json_object_set_new(granted, tool->skill->tool_id, json_true());
    }
    json_decref(map);
    json_decref(kept);
    json_decref(asked);
    json_decref(removed);
    return granted;
}
