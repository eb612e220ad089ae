#include "mocks/agent/call.h"

#include "mocks/agent/binding.h"
#include "mocks/x402/x402.h"

static const struct {
    const char *tag;
    void (*serve)(struct call *call);
    enum journal_kind kind;
} operations[OPERATION_COUNT] = {
    [OPERATION_UNKNOWN] = {"unknown"},
    [OPERATION_SEND] = {"send", serve_send, JOURNAL_MESSAGE},
    [OPERATION_STREAM] = {"stream", serve_send, JOURNAL_MESSAGE},
    [OPERATION_GET] = {"get", serve_get, JOURNAL_POLL},
    [OPERATION_LIST] = {"list", serve_list},
    [OPERATION_CANCEL] = {"cancel", serve_cancel, JOURNAL_CANCEL},
    [OPERATION_SUBSCRIBE] = {"subscribe", serve_subscribe},
    [OPERATION_EXTENDED_CARD] = {"extended-card", serve_extended_card},
    [OPERATION_PUSH_CREATE] = {"push-create", serve_push_create},
    [OPERATION_PUSH_GET] = {"push-get", serve_push_get},
    [OPERATION_PUSH_LIST] = {"push-list", serve_push_list},
    [OPERATION_PUSH_DELETE] = {"push-delete", serve_push_delete},
};

/* Life cycle */

static void call_free(void *arg)
{
    struct call *call = arg;
    if (!call->is_closed)
        watch_hang_up(call);
    json_decref(call->params);
    json_decref(call->message);
    free(call);
}

struct call *call_new(struct mock_agent *agent, struct mock_exchange *exchange,
                      const struct binding *binding)
{
    struct call *call = mem_alloc(sizeof *call);
    *call = (struct call){agent, exchange, binding,
                          binding->speaks_proto ? agent->dialect->proto : agent->dialect->json};
    mock_exchange_hold(exchange, call_free, call);
    return call;
}

void call_close(struct call *call)
{
    if (call->task)
        LIST_REMOVE(call, link);
    call->agent->watcher_count -= call->watches;
    call->is_closed = true;
    if (call->on_close)
        call->on_close(call->on_close_arg);
}

/* A client that asks in vain for a stream sends its message again, so that attempt is not one. */
void call_classify(const struct mock_agent *agent, struct mock_exchange *exchange,
                   enum operation operation, json_t *params)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    if (!entry || (operation == OPERATION_STREAM && !agent_offers(agent, "streaming")))
        return;
    entry->kind = operations[operation].kind;
    if (entry->kind != JOURNAL_MESSAGE)
        return;
    const struct headers *headers = &mock_exchange_request(exchange)->headers;
    json_t *message = json_object_get(params, "message");
    json_decref(entry->message);
    entry->message = json_pack("{so sO? sO? so so*}", "text", task_message_text(message), "message",
                               message, "params", params, "headers", headers_to_json(headers),
                               "payment", x402_find_payment(message, headers));
}

void call_identify(struct call *call, enum operation operation, json_t *params)
{
    struct journal_entry *entry = mock_exchange_entry(call->exchange);
    if (entry && operation != OPERATION_UNKNOWN)
        entry->operation = operations[operation].tag;
    call->operation = operation;
    call->params = params;
    if (entry && entry->kind == JOURNAL_OTHER)
        call_classify(call->agent, call->exchange, operation, params);
}

void call_perform(struct call *call)
{
    if (admit_call(call))
        operations[call->operation].serve(call);
}

/* What it is */

char *call_tags(const struct call *call, const char *form)
{
    return buf_format("%s %s %s %s", operations[call->operation].tag, call->agent->dialect->name,
                      call->binding->name, form);
}

const char *call_header(const struct call *call, const char *name)
{
    return headers_get(&mock_exchange_request(call->exchange)->headers, name);
}

bool call_wants_stream(const struct call *call)
{
    return call->operation == OPERATION_STREAM || call->operation == OPERATION_SUBSCRIBE;
}

/* Its task */

void call_attach(struct call *call, struct task *task)
{
    if (call->task)
        LIST_REMOVE(call, link);
    call->task = task;
    if (task)
        LIST_INSERT_HEAD(&task->calls, call, link);
}

bool call_may_see(const struct call *call, const struct task *task)
{
    const char *fault = call->operation == OPERATION_GET    ? "auth.foreign-get"
                        : call->operation == OPERATION_LIST ? "auth.foreign-list"
                                                            : "auth.foreign-operations";
    return task->caller == call->caller || breaks(call->agent, fault);
}

static bool misnames_absence(const struct call *call)
{
    return (call->operation == OPERATION_GET && breaks(call->agent, "get.unknown")) ||
           (call->operation == OPERATION_CANCEL && breaks(call->agent, "cancel.unknown")) ||
           (call->operation == OPERATION_SEND && breaks(call->agent, "turn.unknown-task")) ||
           (call->operation == OPERATION_PUSH_GET &&
            quirk_sets_apart(call, "bindings.same-errors"));
}

/* The store is asked first, since a script may have given a task an id that the dialect forbids. */
struct task *call_find_task(struct call *call, const json_t *id)
{
    struct error error;
    struct task *task = task_find(call->agent, jsonx_span(id));
    if (task && call_may_see(call, task))
        call_attach(call, task);
    else if (!call->agent->dialect->check_task_id(id, &error))
        refuse(call, REFUSE_PARAMS, error.message);
    else if (task && breaks(call->agent, "auth.foreign-hidden"))
        refuse(call, REFUSE_PARAMS, "the task is another caller's");
    else
        refuse(call, misnames_absence(call) ? REFUSE_PARAMS : REFUSE_TASK_NOT_FOUND,
               "there is no such task");
    return call->task;
}
