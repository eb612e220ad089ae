#include "mocks/agent/call.h"

#include "mocks/x402/x402.h"

json_t *agent_call_accept(struct agent_call *call)
{
    if (call->message)
        call->task = task_store_take_message(call->tasks, call->message);
    return call->task;
}

json_t *agent_call_text(const json_t *message)
{
    const json_t *parts = json_object_get(message, "parts");
    struct buf text = {0};
    const char *separator = "";
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        bool is_text = json_object_get(part, "kind") ? jsonx_is(part, "kind", "text")
                                                     : jsonx_text(part, "text") != NULL;
        if (!is_text)
            continue;
        buf_add_text(&text, separator);
        buf_add(&text, jsonx_span(json_object_get(part, "text")));
        separator = "\n";
    }
    json_t *joined = jsonx_string(buf_span(&text));
    buf_release(&text);
    return joined;
}

void agent_call_classify(struct mock_exchange *exchange, enum journal_kind kind, json_t *params)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    if (!entry)
        return;
    entry->kind = kind;
    if (kind != JOURNAL_MESSAGE)
        return;
    const struct headers *headers = &mock_exchange_request(exchange)->headers;
    json_t *message = json_object_get(params, "message");
    json_decref(entry->message);
    entry->message = json_pack("{so sO? sO? so so*}", "text", agent_call_text(message), "message",
                               message, "params", params, "headers", headers_to_json(headers),
                               "payment", x402_find_payment(message, headers));
}

void agent_call_refuse_path(struct mock_exchange *exchange, const struct dialect *dialect)
{
    char *text = buf_format("Not Found. This agent's dialect is %s, which has its card at %s",
                            dialect->name, dialect->card_path);
    mock_exchange_note(exchange, ", answered HTTP 404");
    mock_exchange_respond(exchange, 404, "text/plain", span_of(text));
    free(text);
}

bool agent_call_blocks(const struct agent_call *call)
{
    return call->message && call->dialect->blocks && call->dialect->blocks(call->params);
}

json_t *agent_call_result(const struct agent_call *call, const json_t *value, const json_t *patch)
{
    json_t *signed_copy =
        identity_signs(call->identity) ? json_deep_copy(value) : jsonx_share(value);
    identity_sign_task(call->identity, signed_copy);
    json_t *result = call->dialect->write(signed_copy);
    json_decref(signed_copy);
    jsonx_merge(result, patch);
    if (!call->dialect->finish_result)
        return result;
    return call->dialect->finish_result(result, jsonx_text(value, "kind"), call->params,
                                        call->message != NULL);
}

json_t *agent_call_envelope(const struct agent_call *call, const char *member, json_t *value)
{
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, member, value);
}

void agent_call_send_task(struct agent_call *call)
{
    mock_exchange_note(call->exchange, ", answered %s", task_state(call->task));
    mock_exchange_respond_json(
        call->exchange, 200,
        agent_call_envelope(call, "result", agent_call_result(call, call->task, NULL)));
}

/* Answers with the dialect's error, and returns false. */
static bool refuse(struct agent_call *call, enum dialect_fault fault, const char *reason)
{
    const struct dialect_error *error = &call->dialect->errors[fault];
    if (error->without_id)
        call->id = NULL;
    mock_exchange_note_refusal(call->exchange, reason);
    json_t *body = json_pack("{si ss}", "code", error->code, "message", reason);
    if (error->reason)
        json_object_set_new(body, "data",
                            json_pack("[{ss ss ss}]", "@type",
                                      "type.googleapis.com/google.rpc.ErrorInfo", "reason",
                                      error->reason, "domain", "a2a-protocol.org"));
    mock_exchange_respond_json(call->exchange, error->status,
                               agent_call_envelope(call, "error", body));
    return false;
}

static bool read_envelope(struct agent_call *call, const json_t *body)
{
    struct error error;
    if (!body)
        return refuse(call, FAULT_BAD_JSON, mock_exchange_json_fault(call->exchange));
    if (!jsonx_is(body, "jsonrpc", "2.0") || !jsonx_text(body, "method"))
        return refuse(call, FAULT_BAD_REQUEST, "a request needs \"jsonrpc\": \"2.0\" and a method");
    call->id = json_object_get(body, "id");
    call->params = json_object_get(body, "params");
    if (!call->dialect->check_id(call->id, &error))
        return refuse(call, FAULT_BAD_REQUEST, error.message);
    return !call->dialect->check_version ||
           call->dialect->check_version(mock_exchange_request(call->exchange), &error) ||
           refuse(call, FAULT_BAD_VERSION, error.message);
}

static bool check_params(struct agent_call *call)
{
    struct error error;
    return !call->dialect->check_params ||
           call->dialect->check_params(call->params, call->tenant, &error) ||
           refuse(call, FAULT_BAD_PARAMS, error.message);
}

static bool read_message(struct agent_call *call, const json_t *params)
{
    struct error error;
    call->message = call->dialect->read_message(params, &error);
    if (!call->message)
        return refuse(call, FAULT_BAD_PARAMS, error.message);
    const json_t *context = json_object_get(call->message, "contextId");
    if (call->own_contexts && context && !task_store_has_context(call->tasks, context))
        return refuse(call, FAULT_BAD_PARAMS, "params.message.contextId was not issued here");
    struct span task_id = jsonx_span(json_object_get(call->message, "taskId"));
    call->task = task_store_find(call->tasks, task_id);
    if (!call->task)
        return !task_id.data || call->dialect->client_names_tasks ||
               refuse(call, FAULT_TASK_NOT_FOUND, "params.message.taskId names no task");
    if (call->dialect->checks_context && context &&
        !json_equal(context, json_object_get(call->task, "contextId")))
        return refuse(call, FAULT_BAD_PARAMS, "params.message.contextId is not the task's");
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

static void refuse_method(struct agent_call *call, const json_t *body)
{
    const struct dialect *dialect = call->dialect;
    if (dialect->methods.stream && (jsonx_is(body, "method", dialect->methods.stream) ||
                                    jsonx_is(body, "method", dialect->methods.subscribe))) {
        refuse(call, FAULT_UNSUPPORTED, "this agent does not stream");
        return;
    }
    if (dialect->methods.extended_card &&
        jsonx_is(body, "method", dialect->methods.extended_card)) {
        refuse(call, FAULT_UNSUPPORTED, "this agent has no extended card");
        return;
    }
    struct error error;
    error_set(&error, "the method must be %s, %s or %s", call->dialect->methods.send,
              call->dialect->methods.get, call->dialect->methods.cancel);
    refuse(call, FAULT_UNKNOWN_METHOD, error.message);
}

void agent_call_dispatch(struct agent_call *call, const struct agent_kind *kind, void *state)
{
    const json_t *body = mock_exchange_json(call->exchange);
    if ((kind->admits && !kind->admits(state, call->exchange)) || !read_envelope(call, body))
        return;
    enum journal_kind operation = dialect_operation_in(call->dialect, jsonx_text(body, "method"));
    if (operation == JOURNAL_OTHER) {
        refuse_method(call, body);
        return;
    }
    if (check_params(call) && (operation == JOURNAL_MESSAGE ? read_message(call, call->params)
                                                            : read_task(call, call->params))) {
        if (operation == JOURNAL_CANCEL)
            cancel(call, kind);
        else
            kind->answer(state, call);
    }
    json_decref(call->message);
}
