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

static bool check_members(const struct reference *agent, const json_t *config, struct error *error)
{
    const char *scheme = agent->is_1_0 ? "authentication.scheme" : "authentication.schemes.0";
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

/* `job` is NULL if the configuration comes with a message that starts one. */
static bool check_room(const struct job *job, const json_t *config, struct error *error)
{
    char *text = jsonx_dump(config);
    size_t size = strlen(text);
    free(text);
    if (size > REFERENCE_MAX_CONFIG_BYTES)
        return error_set(error, "the push configuration is over %d bytes",
                         REFERENCE_MAX_CONFIG_BYTES);
    return !job || json_object_size(job->configs) < REFERENCE_MAX_CONFIGS ||
           json_object_get(job->configs, jsonx_text(config, "id")) ||
           error_set(error, "the task has %d push configurations, and may have no more",
                     REFERENCE_MAX_CONFIGS);
}

bool push_check_config(struct call *call, const struct job *job, const json_t *config)
{
    struct error error;
    return (check_members(call->agent, config, &error) && check_room(job, config, &error)) ||
           refuse(call, REFUSE_PARAMS, error.message);
}

const json_t *push_add_config(struct job *job, const json_t *config)
{
    json_t *id = json_object_get(config, "id");
    json_t *stored =
        json_pack("{so sO sO* sO*}", "id",
                  json_string_length(id) ? json_incref(id) : reference_next_id(job->agent), "url",
                  json_object_get(config, "url"), "token", jsonx_given(config, "token"),
                  "authentication", jsonx_given(config, "authentication"));
    json_object_set_new(job->configs, jsonx_text(stored, "id"), stored);
    return stored;
}

static json_t *spell_config(const struct call *call, const struct job *job, const json_t *config)
{
    json_t *copy = json_deep_copy(config), *task_id = json_object_get(job->task, "id");
    if (call->agent->is_1_0) {
        json_object_set(copy, "taskId", task_id);
        return copy;
    }
    if (!call->is_rest)
        return json_pack("{sO so}", "taskId", task_id, "pushNotificationConfig", copy);
    json_t *name = jsonx_format("tasks/%s/pushNotificationConfigs/%s", json_string_value(task_id),
                                jsonx_text(config, "id"));
    return json_pack("{so so}", "name", name, "pushNotificationConfig", copy);
}

static struct job *named_job(struct call *call)
{
    return job_find(call, json_object_get(call->params, call->agent->is_1_0 ? "taskId" : "id"));
}

static const char *config_id(const struct call *call)
{
    return jsonx_text(call->params, call->agent->is_1_0 ? "id" : "pushNotificationConfigId");
}

void serve_push_create(struct call *call)
{
    const json_t *config = call->agent->is_1_0
                               ? call->params
                               : json_object_get(call->params, "pushNotificationConfig");
    struct job *job = job_find(call, json_object_get(call->params, "taskId"));
    if (!job || !push_check_config(call, job, config))
        return;
    job->has_created_config = true;
    respond_result(call, spell_config(call, job, push_add_config(job, config)));
    job_charge(job);
}

/* In 0.3 the id may be left out, which here means the oldest configuration. */
void serve_push_get(struct call *call)
{
    const struct job *job = named_job(call);
    if (!job)
        return;
    const char *id = config_id(call);
    const json_t *config = id ? json_object_get(job->configs, id)
                              : json_object_iter_value(json_object_iter(job->configs));
    if (!id && call->agent->is_1_0)
        refuse(call, REFUSE_PARAMS, "the configuration's id is missing");
    else if (!config)
        refuse(call, REFUSE_TASK_NOT_FOUND, "the task has no such push configuration");
    else
        respond_result(call, spell_config(call, job, config));
}

/* They are few, so one page holds them all. */
void serve_push_list(struct call *call)
{
    const struct job *job = named_job(call);
    if (!job)
        return;
    json_t *list = json_array();
    for (void *at = json_object_iter(job->configs); at;
         at = json_object_iter_next(job->configs, at))
        json_array_append_new(list, spell_config(call, job, json_object_iter_value(at)));
    bool has_more = jsonx_given(call->params, "pageSize") && breaks(call->agent, "push.list-pages");
    if (call->agent->is_1_0 || call->is_rest)
        list = json_pack("{so ss}", "configs", list, "nextPageToken", has_more ? "more" : "");
    respond_result(call, list);
}

/* Deleting is idempotent, so an unknown configuration is no error. */
void serve_push_delete(struct call *call)
{
    struct job *job = named_job(call);
    if (!job)
        return;
    if (!config_id(call)) {
        refuse(call, REFUSE_PARAMS, "the configuration's id is missing");
        return;
    }
    json_t *config = json_object_get(job->configs, config_id(call));
    if (config && !job->deleted_config && breaks(call->agent, "webhook.deleted"))
        job->deleted_config = json_incref(config);
    if (!config && breaks(call->agent, "push.delete-twice"))
        json_object_clear(job->configs);
    if (!breaks(call->agent, "push.delete"))
        json_object_del(job->configs, config_id(call));
    respond_result(call, call->agent->is_1_0 || call->is_rest ? json_object() : json_null());
}
