/* A task's push configurations. deliver.c calls them. */
#include <ctype.h>
#include <string.h>

#include "mocks/agent/engine.h"

/* These go into a URL, a header or a key, where a control character would be lost. */
static bool is_absent_or_line(const json_t *value)
{
    struct span text = jsonx_span(value);
    for (size_t i = 0; i < text.size; i++) {
        if (iscntrl((unsigned char)text.data[i]))
            return false;
    }
    return !value || json_is_null(value) || json_is_string(value);
}

static bool check_members(const struct mock_agent *agent, const json_t *config, struct error *error)
{
    const char *scheme = agent->dialect->push.scheme;
    const char *const lines[] = {"url", "id", "token", "authentication.credentials", scheme};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (!is_absent_or_line(jsonx_get(config, lines[i])))
            return error_set(error,
                             "a push configuration's %s must be a string with no control character",
                             lines[i]);
    }
    const char *url = jsonx_text(config, "url");
    if (!url)
        return error_set(error, "a push configuration needs a url");
    if (!deliver_allows(url))
        return error_set(error,
                         "this agent calls only http and https webhooks on a loopback address");
    return !jsonx_given(config, "authentication") || jsonx_text(config, scheme) ||
           error_set(error, "a push configuration's authentication needs a scheme");
}

/* `task` is NULL if the configuration comes with a message that starts one. */
static bool check_room(const struct task *task, const json_t *config, struct error *error)
{
    char *text = jsonx_dump(config);
    size_t size = strlen(text);
    free(text);
    if (size > AGENT_MAX_CONFIG_BYTES)
        return error_set(error, "the push configuration is over %d bytes", AGENT_MAX_CONFIG_BYTES);
    return !task || json_object_size(task->configs) < AGENT_MAX_CONFIGS ||
           json_object_get(task->configs, jsonx_text(config, "id")) ||
           error_set(error, "the task has %d push configurations, and may have no more",
                     AGENT_MAX_CONFIGS);
}

bool push_check_config(struct call *call, const json_t *config)
{
    struct error error;
    return (check_members(call->agent, config, &error) && check_room(call->task, config, &error)) ||
           refuse(call, REFUSE_PARAMS, error.message);
}

const json_t *push_add_config(struct task *task, const json_t *config)
{
    json_t *id = json_object_get(config, "id");
    json_t *stored =
        json_pack("{so sO sO* sO*}", "id",
                  json_string_length(id) ? json_incref(id) : task_next_id(task->agent), "url",
                  json_object_get(config, "url"), "token", jsonx_given(config, "token"),
                  "authentication", jsonx_given(config, "authentication"));
    json_object_set_new(task->configs, jsonx_text(stored, "id"), stored);
    return stored;
}

static json_t *spell_config(const struct call *call, const json_t *config)
{
    return call->notation->write_config(json_object_get(call->task->json, "id"),
                                        json_deep_copy(config));
}

static struct task *named_task(struct call *call)
{
    return call_find_task(call, json_object_get(call->params, call->agent->dialect->push.task_id));
}

static const char *config_id(const struct call *call)
{
    return jsonx_text(call->params, call->agent->dialect->push.id);
}

void serve_push_create(struct call *call)
{
    const char *holder = call->agent->dialect->push.in_params;
    const json_t *config = holder ? json_object_get(call->params, holder) : call->params;
    struct task *task = call_find_task(call, json_object_get(call->params, "taskId"));
    if (!task || !push_check_config(call, config))
        return;
    task->has_created_config = true;
    respond_result(call, spell_config(call, push_add_config(task, config)));
    task_charge(task);
}

/* In 0.3 the id may be left out, which here means the oldest configuration. */
void serve_push_get(struct call *call)
{
    const struct task *task = named_task(call);
    if (!task)
        return;
    const char *id = config_id(call);
    const json_t *config = id ? json_object_get(task->configs, id)
                              : json_object_iter_value(json_object_iter(task->configs));
    if (!id && !call->agent->dialect->push.id_is_optional)
        refuse(call, REFUSE_PARAMS, "the configuration's id is missing");
    else if (!config)
        refuse(call, REFUSE_TASK_NOT_FOUND, "the task has no such push configuration");
    else
        respond_result(call, spell_config(call, config));
}

/* They are few, so one page holds them all. */
void serve_push_list(struct call *call)
{
    const struct task *task = named_task(call);
    if (!task)
        return;
    json_t *list = json_array();
    for (void *at = json_object_iter(task->configs); at;
         at = json_object_iter_next(task->configs, at))
        json_array_append_new(list, spell_config(call, json_object_iter_value(at)));
    bool has_more = jsonx_given(call->params, "pageSize") && breaks(call->agent, "push.list-pages");
    if (call->notation->is_proto)
        list = json_pack("{so ss}", "configs", list, "nextPageToken", has_more ? "more" : "");
    respond_result(call, list);
}

/* Deleting is idempotent, so an unknown configuration is no error. */
void serve_push_delete(struct call *call)
{
    struct task *task = named_task(call);
    if (!task)
        return;
    if (!config_id(call)) {
        refuse(call, REFUSE_PARAMS, "the configuration's id is missing");
        return;
    }
    json_t *config = json_object_get(task->configs, config_id(call));
    if (config && !task->deleted_config && breaks(call->agent, "webhook.deleted"))
        task->deleted_config = json_incref(config);
    if (!config && breaks(call->agent, "push.delete-twice"))
        json_object_clear(task->configs);
    if (!breaks(call->agent, "push.delete"))
        json_object_del(task->configs, config_id(call));
    respond_result(call, call->notation->is_proto ? json_object() : json_null());
}
