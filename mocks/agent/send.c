/* Sending a message, streamed or not. A file's URL is kept as text and never fetched. */
#include "mocks/agent/behaviour.h"

static const json_t *push_config(const struct call *call)
{
    const char *key = call->agent->dialect->push.in_message;
    return key ? jsonx_given(json_object_get(call->params, "configuration"), key) : NULL;
}

static bool check_parts(struct call *call, const json_t *parts)
{
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        const char *type =
            jsonx_text(part, jsonx_is(part, "kind", "file") ? "file.mimeType" : "mediaType");
        if (type && *type && !card_takes_media_type(call->agent, span_of(type)) &&
            !breaks(call->agent, "send.input-mode"))
            return refuse(call, REFUSE_CONTENT_TYPE,
                          "a part's media type is not among the card's input modes");
    }
    return true;
}

static bool check_continuation(struct call *call, const struct task *task, const json_t *context)
{
    const struct mock_agent *agent = call->agent;
    bool is_plain = call->operation == OPERATION_SEND;
    if (!context && task_is(task, "input-required") && breaks(agent, "turn.accepted"))
        return refuse(call, REFUSE_PARAMS, "params.message.contextId is missing");
    if (context && !span_equal(jsonx_span(context), task->context) &&
        !agent->dialect->client_names_tasks && !breaks(agent, "turn.wrong-context"))
        return refuse_by_rule(call, "context-id", REFUSE_PARAMS,
                              "params.message.contextId is not the task's");
    if (task_is(task, "auth-required") && breaks(agent, "auth.task-continues"))
        return refuse(call, REFUSE_UNSUPPORTED, "the task is waiting for authorization");
    if (!task_is_finished(task) || (is_plain && breaks(agent, "send.terminal-refused")))
        return true;
    struct error error;
    error_set(&error, "the task is %s, and takes no more messages", task->state);
    bool is_wrong = is_plain && breaks(agent, "send.terminal-error");
    return refuse_by_rule(call, "ended-task",
                          is_wrong ? REFUSE_PARAMS : agent->dialect->task_has_ended, error.message);
}

/* Finds the task that the message continues, if it does. */
static bool check_ids(struct call *call)
{
    const struct mock_agent *agent = call->agent;
    const json_t *id = json_object_get(call->message, "taskId");
    const json_t *context = json_object_get(call->message, "contextId");
    if (context && json_is_true(json_object_get(agent->spec, "own_contexts")) &&
        !task_context_is_known(agent, context))
        return refuse_by_rule(call, "own-context", REFUSE_PARAMS,
                              "params.message.contextId was not issued here");
    if (jsonx_get(call->params, "message.referenceTaskIds") && breaks(agent, "context.references"))
        return refuse(call, REFUSE_PARAMS, "params.message.referenceTaskIds is not known");
    if (!id || (agent->dialect->client_names_tasks && !task_find(agent, jsonx_span(id))))
        return true;
    return call_find_task(call, id) && check_continuation(call, call->task, context);
}

static bool check_push_config(struct call *call)
{
    if (push_config(call) && !agent_offers(call->agent, "push"))
        return refuse(call, REFUSE_NO_PUSH, "this agent sends no push notifications");
    return !push_config(call) || push_check_config(call, push_config(call));
}

static bool read_message(struct call *call)
{
    struct error error;
    call->message = quirk_new_stand_in(call);
    if (!call->message)
        call->message = call->agent->dialect->read_message(call->params, &error);
    return call->message ? check_parts(call, json_object_get(call->message, "parts"))
                         : refuse(call, REFUSE_PARAMS, error.message);
}

void serve_send(struct call *call)
{
    struct mock_agent *agent = call->agent;
    if (!read_message(call) || !watch_has_room(call) || !check_ids(call) ||
        !check_push_config(call))
        return;
    if (call->task && task_rests_in(call->task->state) && breaks(agent, "turn.same-task"))
        call_attach(call, NULL);
    if (breaks(agent, "send.answered"))
        refuse(call, REFUSE_INTERNAL, "something went wrong");
    else
        agent->behaviour->take_message(agent->state, call);
}

static struct task *new_task(const struct call *call)
{
    struct mock_agent *agent = call->agent;
    const json_t *id = json_object_get(call->message, "taskId");
    const json_t *context = json_object_get(call->message, "contextId");
    if ((breaks(agent, "context.kept") && !task_context_is_known(agent, context)) ||
        (breaks(agent, "context.continues") && task_context_is_known(agent, context)))
        context = NULL;
    return task_new(agent, call->caller, agent->dialect->client_names_tasks ? id : NULL, context);
}

struct task *call_accept(struct call *call)
{
    if (!call->task)
        call_attach(call, new_task(call));
    struct task *task = call->task;
    task_add_message(task, call->message);
    if (push_config(call) && !breaks(call->agent, "webhook.in-message"))
        push_add_config(task, push_config(call));
    task_charge(task);
    if (task_rests_in(task->state))
        task_set_status(task, "submitted", NULL);
    return task;
}

bool call_blocks(const struct call *call)
{
    const struct dialect *dialect = call->agent->dialect;
    return call_wants_stream(call) ||
           (call->message && dialect->blocks &&
            (dialect->blocks(call->params) || breaks(call->agent, "send.returns-at-once")));
}
