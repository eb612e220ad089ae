/* The agent's tasks: a list in order of their latest status, and a tree to find one by its id. */
#include <search.h>

#include "mocks/agent/engine.h"
#include "src/base/timestamp.h"

static int compare_ids(const void *left, const void *right)
{
    struct span a = ((const struct job *)left)->id, b = ((const struct job *)right)->id;
    return a.size == b.size ? memcmp(a.data, b.data, a.size) : a.size < b.size ? -1 : 1;
}

static struct job *look_up(const struct reference *agent, struct span id)
{
    struct job **node = tfind(&(struct job){.id = id}, &agent->jobs_by_id, compare_ids);
    return node ? *node : NULL;
}

/* Gives an unlinked job a status, and puts it first. Takes `message`. */
static void stamp(struct job *job, const char *state, json_t *message)
{
    TAILQ_INSERT_HEAD(&job->agent->jobs, job, link);
    job->state = state;
    job->change = ++job->agent->changes;
    job->changed_ms = timestamp_now_ms();
    json_object_set_new(job->task, "status",
                        json_pack("{ss ss so*}", "state", state, "timestamp",
                                  timestamp_from_ms(job->changed_ms).text, "message", message));
}

struct job *job_new(struct reference *agent, int caller, const json_t *context_id)
{
    struct job *job = mem_alloc(sizeof *job);
    bool repeats = agent->job_count == 1 && breaks(agent, "task.new-id");
    json_t *id = repeats ? jsonx_share(json_object_get(TAILQ_FIRST(&agent->jobs)->task, "id"))
                         : reference_next_id(agent);
    *job = (struct job){.agent = agent, .caller = caller, .configs = json_object()};
    job->task = json_pack("{so so ss sn s[]}", "id", id, "contextId",
                          context_id ? jsonx_share(context_id) : reference_next_id(agent), "kind",
                          "task", "status", "history");
    job->id = jsonx_span(id);
    job->context = jsonx_span(json_object_get(job->task, "contextId"));
    if (repeats)
        tdelete(job, &agent->jobs_by_id, compare_ids);
    mem_check(tsearch(job, &agent->jobs_by_id, compare_ids));
    agent->job_count++;
    stamp(job, "submitted", NULL);
    return job;
}

void job_free(struct job *job)
{
    TAILQ_REMOVE(&job->agent->jobs, job, link);
    if (look_up(job->agent, job->id) == job) /* a fault may have given its id to another */
        tdelete(job, &job->agent->jobs_by_id, compare_ids);
    job->agent->job_count--;
    job->agent->job_bytes -= job->bytes;
    watch_drop_all(job);
    deliver_drop_all(job);
    timer_free(job->work);
    json_decref(job->configs);
    json_decref(job->deleted_config);
    json_decref(job->task);
    free(job);
}

bool job_is_visible(const struct job *job, const struct call *call)
{
    if (job->caller == call->caller)
        return true;
    struct span operation = span_of(call->operation);
    const char *fault = span_is(operation, "get")    ? "auth.foreign-get"
                        : span_is(operation, "list") ? "auth.foreign-list"
                                                     : "auth.foreign-operations";
    return breaks(call->agent, fault);
}

struct job *job_find(struct call *call, const json_t *id)
{
    if (!json_string_length(id)) {
        refuse(call, REFUSE_PARAMS, "the task's id is missing, or is not a string");
        return NULL;
    }
    struct job *job = look_up(call->agent, jsonx_span(id));
    if (job && job_is_visible(job, call))
        return job;
    if (job && breaks(call->agent, "auth.foreign-hidden")) {
        refuse(call, REFUSE_PARAMS, "the task is another caller's");
        return NULL;
    }
    bool is_wrong =
        (call_is(call, "get") && breaks(call->agent, "get.unknown")) ||
        (call_is(call, "cancel") && breaks(call->agent, "cancel.unknown")) ||
        (call_is(call, "send") && breaks(call->agent, "turn.unknown-task")) ||
        (call_is(call, "push-get") && call->is_rest && breaks(call->agent, "bindings.same-errors"));
    refuse(call, is_wrong ? REFUSE_PARAMS : REFUSE_TASK_NOT_FOUND, "there is no such task");
    return NULL;
}

bool job_is_at_rest(const struct job *job)
{
    return task_is_finished(job->task) ||
           span_ends_with(span_of(task_state(job->task)), "-required");
}

void job_charge(struct job *job)
{
    struct reference *agent = job->agent;
    agent->job_bytes -= job->bytes;
    job->bytes = task_fit(job->task) + jsonx_weight(job->configs);
    agent->job_bytes += job->bytes;
    struct job *stalest = TAILQ_LAST(&agent->jobs, job_list);
    while (stalest &&
           (agent->job_count > TASK_STORE_MAX_TASKS || agent->job_bytes > TASK_STORE_MAX_BYTES)) {
        struct job *next = TAILQ_PREV(stalest, job_list, link);
        if (stalest != job)
            job_free(stalest);
        stalest = next;
    }
}

/* Takes `object`, and returns it with the task's ids. */
static json_t *about(const struct job *job, json_t *object)
{
    json_object_set(object, "taskId", json_object_get(job->task, "id"));
    json_object_set(object, "contextId", json_object_get(job->task, "contextId"));
    return object;
}

void job_add_message(struct job *job, const json_t *message)
{
    task_add_message(job->task, about(job, json_copy((json_t *)message)));
}

/* Takes `event`. */
static void publish(struct job *job, json_t *event)
{
    watch_tell(job, about(job, event));
    deliver_event(job, event);
    json_decref(event);
}

void job_set_status(struct job *job, const char *state, const char *text)
{
    json_t *message = NULL;
    if (text) {
        message = about(job, json_pack("{ss ss so so}", "kind", "message", "role", "agent",
                                       "messageId", reference_next_id(job->agent), "parts",
                                       task_text_parts(span_of(text))));
        job_add_message(job, message);
    }
    TAILQ_REMOVE(&job->agent->jobs, job, link);
    stamp(job, state, message);
    if (job->work && job_is_at_rest(job))
        timer_stop(job->work);
    publish(job, json_pack("{ss sO sb}", "kind", "status-update", "status",
                           json_object_get(job->task, "status"), "final", job_is_at_rest(job)));
}

void job_add_chunk(struct job *job, json_t *parts, bool append, bool last)
{
    json_t *whole = jsonx_get(job->task, "artifacts.0");
    json_t *id =
        append ? json_incref(json_object_get(whole, "artifactId")) : reference_next_id(job->agent);
    json_t *chunk = json_pack("{so ss so}", "artifactId", id, "name", "result", "parts", parts);
    json_t *holder = json_pack("{s[O]}", "artifacts", chunk);
    identity_sign_task(job->agent->identity, holder);
    if (append)
        json_array_extend(json_object_get(whole, "parts"), parts);
    else
        json_object_update_new(job->task, json_deep_copy(holder));
    json_decref(holder);
    publish(job, json_pack("{ss so sb sb}", "kind", "artifact-update", "artifact", chunk, "append",
                           append, "lastChunk", last));
}

json_t *job_snapshot(const struct job *job, int64_t history_length)
{
    json_t *task = json_copy(job->task);
    json_t *history = json_object_get(task, "history");
    if (history_length == 1 && breaks(job->agent, "history.most-recent"))
        json_object_set_new(task, "history", json_pack("[O*]", json_array_get(history, 0)));
    task_trim_history(task, history_length);
    return task;
}
