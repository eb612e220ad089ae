/* Sending a message, streamed or not. A file's URL is kept as text and never fetched. */
#include "mocks/agent/engine.h"

static bool is_streamed(const struct call *call)
{
    return call_is(call, "stream");
}

static bool blocks(const struct call *call)
{
    if (call->agent->is_1_0)
        return dialect_1_0.blocks(call->params);
    return !json_is_false(jsonx_get(call->params, "configuration.blocking"));
}

static const json_t *push_config(const struct call *call)
{
    return jsonx_given(json_object_get(call->params, "configuration"),
                       call->agent->is_1_0 ? "taskPushNotificationConfig"
                                           : "pushNotificationConfig");
}

static bool check_parts(struct call *call, const json_t *parts)
{
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        const char *type =
            jsonx_text(part, jsonx_is(part, "kind", "file") ? "file.mimeType" : "mediaType");
        if (jsonx_text(part, "file.bytes") && jsonx_text(part, "file.uri"))
            return refuse(call, REFUSE_PARAMS, "a file has its bytes or a URI, not both");
        if (type && *type && !card_takes_media_type(call->agent, span_of(type)) &&
            !breaks(call->agent, "send.input-mode"))
            return refuse(call, REFUSE_CONTENT_TYPE,
                          "a part's media type is not among the card's input modes");
    }
    return json_array_size(parts) ||
           refuse(call, REFUSE_PARAMS, "params.message.parts needs a part");
}

static bool check_configuration(struct call *call)
{
    const json_t *configuration = jsonx_given(call->params, "configuration");
    const json_t *blocking = jsonx_given(configuration, "blocking");
    if (configuration && !json_is_object(configuration))
        return refuse(call, REFUSE_PARAMS, "params.configuration must be an object");
    if (!call->agent->is_1_0 && blocking && !json_is_boolean(blocking))
        return refuse(call, REFUSE_PARAMS, "params.configuration.blocking must be true or false");
    return !push_config(call) || reference_offers(call->agent, "push") ||
           refuse(call, REFUSE_NO_PUSH, "this agent sends no push notifications");
}

static bool check_continuation(struct call *call, const struct job *job, const json_t *message)
{
    const json_t *context = json_object_get(message, "contextId");
    if (!context && jsonx_is(job->task, "status.state", "input-required") &&
        breaks(call->agent, "turn.accepted"))
        return refuse(call, REFUSE_PARAMS, "params.message.contextId is missing");
    if (context && !json_equal(context, json_object_get(job->task, "contextId")) &&
        !breaks(call->agent, "turn.wrong-context"))
        return refuse(call, REFUSE_PARAMS, "params.message.contextId is not the task's");
    if (task_is_finished(job->task) && !is_streamed(call) &&
        breaks(call->agent, "send.terminal-error"))
        return refuse(call, REFUSE_PARAMS, "the task has ended");
    if (breaks(call->agent, "auth.task-continues") &&
        jsonx_is(job->task, "status.state", "auth-required"))
        return refuse(call, REFUSE_UNSUPPORTED, "the task is waiting for authorization");
    /* 0.3 names no code for this, so it is the JavaScript SDK's. */
    return !task_is_finished(job->task) ||
           (!is_streamed(call) && breaks(call->agent, "send.terminal-refused")) ||
           refuse(call, call->agent->is_1_0 ? REFUSE_UNSUPPORTED : REFUSE_REQUEST,
                  "the task has ended, and takes no more messages");
}

/* Takes `reply`. */
static void answer_directly(struct call *call, json_t *reply)
{
    if (is_streamed(call)) {
        respond_begin_stream(call);
        respond_event(call, "event first last", reply);
        mock_exchange_end(call->exchange, MOCK_END);
        return;
    }
    mock_exchange_note(call->exchange, ", answered with a message");
    respond_result(call, spell_payload(call->agent, call->is_rest, reply));
    json_decref(reply);
}

/* A message to a task that is still working joins its history, and changes nothing else. */
static void run(struct call *call, struct job *job, const json_t *message)
{
    bool was_working = jsonx_is(job->task, "status.state", "working");
    bool waits = is_streamed(call) || blocks(call) || breaks(call->agent, "send.returns-at-once");
    job_add_message(job, message);
    if (push_config(call) && !breaks(call->agent, "webhook.in-message"))
        push_add_config(job, push_config(call));
    job_charge(job);
    if (job_is_at_rest(job))
        job_set_status(job, "submitted", NULL);
    if (waits)
        watch_start(job, call, is_streamed(call));
    if (!waits && breaks(call->agent, "send.can-be-polled") && !work_is_special(message)) {
        respond_task(call, job);
        job_free(job);
        return;
    }
    if (!was_working)
        work_start(job, message, is_streamed(call));
    if (!waits)
        respond_task(call, job);
}

/* The context for a message's new task; NULL for a new one. */
static const json_t *context_for(const struct reference *agent, const json_t *message)
{
    const json_t *context = json_object_get(message, "contextId");
    if (!breaks(agent, "context.kept") && !breaks(agent, "context.continues"))
        return context;
    bool is_known = false;
    const struct job *job;
    TAILQ_FOREACH (job, &agent->jobs, link)
        is_known |= json_equal(json_object_get(job->task, "contextId"), context);
    return is_known == breaks(agent, "context.kept") ? context : NULL;
}

static void take(struct call *call, const json_t *message)
{
    const json_t *task_id = json_object_get(message, "taskId");
    if (jsonx_get(call->params, "message.referenceTaskIds") &&
        breaks(call->agent, "context.references")) {
        refuse(call, REFUSE_PARAMS, "params.message.referenceTaskIds is not known");
        return;
    }
    struct job *job = task_id ? job_find(call, task_id) : NULL;
    if (task_id && (!job || !check_continuation(call, job, message)))
        return;
    if (push_config(call) && !push_check_config(call, job, push_config(call)))
        return;
    if (breaks(call->agent, "send.answered")) {
        refuse(call, REFUSE_INTERNAL, "something went wrong");
        return;
    }
    if (job && job_is_at_rest(job) && breaks(call->agent, "turn.same-task"))
        job = NULL;
    json_t *direct = job ? NULL : work_direct_reply(call->agent, message);
    if (direct)
        answer_directly(call, direct);
    else
        run(call, job ? job : job_new(call->agent, call->caller, context_for(call->agent, message)),
            message);
}

void serve_send(struct call *call)
{
    struct error error;
    json_t *message = quirk_new_stand_in(call);
    if (!message)
        message = call->agent->dialect->read_message(call->params, &error);
    if (!message)
        refuse(call, REFUSE_PARAMS, error.message);
    else if (check_parts(call, json_object_get(message, "parts")) && check_configuration(call) &&
             watch_has_room(call))
        take(call, message);
    json_decref(message);
}
