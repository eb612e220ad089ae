#include "mocks/agent_call.h"

json_t *agent_call_accept(struct agent_call *call)
{
    if (call->message)
        call->task = task_store_take_message(call->tasks, call->message,
                                             visit_request(call->visit)->body.size);
    return call->task;
}

json_t *agent_call_text(const json_t *message)
{
    const json_t *parts = json_object_get(message, "parts");
    struct buf text = {0};
    const char *separator = "";
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        if (!jsonx_is(part, "kind", "text"))
            continue;
        buf_add_text(&text, separator);
        buf_add(&text, jsonx_span(json_object_get(part, "text")));
        separator = "\n";
    }
    json_t *joined = jsonx_string(buf_span(&text));
    buf_release(&text);
    return joined;
}

json_t *agent_call_envelope(const struct agent_call *call, const char *member, json_t *value)
{
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, member, value);
}

void agent_call_send_task(struct agent_call *call)
{
    visit_note(call->visit, ", answered %s", task_state(call->task));
    visit_respond_json(call->visit, 200,
                       agent_call_envelope(call, "result", call->dialect->write(call->task)));
}

/* Answers with the dialect's error, and returns false. */
static bool refuse(struct agent_call *call, enum dialect_fault fault, const char *reason)
{
    const struct dialect_error *error = &call->dialect->errors[fault];
    if (error->without_id)
        call->id = NULL;
    visit_note_refusal(call->visit, reason);
    json_t *body = json_pack("{si ss}", "code", error->code, "message", reason);
    visit_respond_json(call->visit, error->status, agent_call_envelope(call, "error", body));
    return false;
}

static bool read_envelope(struct agent_call *call, const json_t *body)
{
    struct error error;
    if (!body)
        return refuse(call, FAULT_BAD_JSON, "the body is not JSON");
    if (!jsonx_is(body, "jsonrpc", "2.0") || !jsonx_text(body, "method"))
        return refuse(call, FAULT_BAD_REQUEST, "a request needs \"jsonrpc\": \"2.0\" and a method");
    call->id = json_object_get(body, "id");
    return call->dialect->check_id(call->id, &error) ||
           refuse(call, FAULT_BAD_REQUEST, error.message);
}

static bool read_message(struct agent_call *call, const json_t *params)
{
    struct error error;
    call->message = call->dialect->read_message(params, &error);
    if (!call->message)
        return refuse(call, FAULT_BAD_PARAMS, error.message);
    struct span task_id = jsonx_span(json_object_get(call->message, "taskId"));
    call->task = task_store_find(call->tasks, task_id);
    if (!call->task)
        return !task_id.data || call->dialect->client_names_tasks ||
               refuse(call, FAULT_TASK_NOT_FOUND, "params.message.taskId names no task");
    if (!task_is_finished(call->task))
        return true;
    error_set(&error, "the task is %s, and takes no more messages", task_state(call->task));
    return refuse(call, FAULT_TASK_FINISHED, error.message);
}

/* The store is asked first, since a script may have given a task an id that the dialect forbids. */
static bool read_task(struct agent_call *call, const json_t *params)
{
    struct error error;
    const json_t *id = json_object_get(params, call->dialect->task_id_param);
    call->task = task_store_find(call->tasks, jsonx_span(id));
    if (call->task)
        return true;
    id = call->dialect->read_task_id(params, &error);
    if (!id)
        return refuse(call, FAULT_BAD_PARAMS, error.message);
    call->task = task_store_find(call->tasks, jsonx_span(id));
    return call->task || refuse(call, FAULT_TASK_NOT_FOUND, "there is no such task");
}

static void cancel(struct agent_call *call, const struct agent_kind *kind)
{
    if (task_is_finished(call->task) && !kind->cancels_finished_tasks) {
        refuse(call, FAULT_NOT_CANCELABLE, "the task has ended, and cannot be canceled");
        return;
    }
    task_set_status(call->task, "canceled", NULL);
    agent_call_send_task(call);
}

void agent_call_dispatch(struct agent_call *call, const struct agent_kind *kind, void *state)
{
    const json_t *body = visit_json(call->visit);
    if (!read_envelope(call, body))
        return;
    const json_t *params = json_object_get(body, "params");
    switch (dialect_operation(jsonx_text(body, "method"))) {
    case JOURNAL_MESSAGE:
        if (read_message(call, params))
            kind->answer(state, call);
        json_decref(call->message);
        break;
    case JOURNAL_POLL:
        if (read_task(call, params))
            kind->answer(state, call);
        break;
    case JOURNAL_CANCEL:
        if (read_task(call, params))
            cancel(call, kind);
        break;
    case JOURNAL_OTHER:
    case JOURNAL_COMPLETION:
    case JOURNAL_CARD:
        refuse(call, FAULT_UNKNOWN_METHOD,
               "the method must be message/send, tasks/get or tasks/cancel");
        break;
    }
}
