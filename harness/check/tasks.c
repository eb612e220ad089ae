#include "harness/check/tasks.h"

#include "harness/check/engine.h"
#include <assert.h>

enum {
    FIRST_POLL_MS = 10,
    SLOWEST_POLL_MS = 1000,
    HELD_REPLY_MS = 2000, /* a settled task that took this long to come was waited for */
};

static const struct {
    const char *option;
    const char *goal;
} kinds[] = {
    [TASK_FINISHED] = {"--prompt", "that the agent finishes as a task"},
    [TASK_WAITING] = {"--input-prompt", "that makes the agent ask for input"},
    [TASK_AUTH] = {"--auth-prompt", "that makes the agent ask for authorization"},
    [TASK_LONG] = {"--long-prompt", "that keeps the agent working for some seconds"},
};

const char *tasks_prompt(const struct probe *probe, enum task_kind kind)
{
    const struct prompts *given = &probe->agent->prompts;
    const char *prompts[] = {given->plain, given->asks_for_input, given->asks_for_auth,
                             given->runs_long};
    return prompts[kind];
}

const struct exchange *tasks_get(struct probe *probe, const char *id)
{
    return wire_call(probe, &(struct a2a_request){OP_GET, .task_id = id});
}

const struct exchange *tasks_get_valid(struct probe *probe)
{
    const struct task *task = tasks_shared(probe, TASK_FINISHED);
    return task->id ? tasks_get(probe, task->id) : task->sent;
}

bool tasks_settle(struct probe *probe, struct task *task)
{
    uint64_t deadline_ms = loop_now_ms(probe->loop) + wire_timeout_ms(probe, OP_SEND);
    uint64_t pause_ms = FIRST_POLL_MS;
    while (task->id && !state_is_settled(task->state) && loop_now_ms(probe->loop) < deadline_ms) {
        wire_wait(probe, NULL, NULL, pause_ms);
        pause_ms = pause_ms * 2 < SLOWEST_POLL_MS ? pause_ms * 2 : SLOWEST_POLL_MS;
        const struct exchange *got = tasks_get(probe, task->id);
        if (!view_task(&got->reply))
            return false;
        task->latest = got;
        task->json = got->reply.item;
        task->state = view_state(task->json);
        if (task->state == STATE_NONE)
            return false;
    }
    return state_is_settled(task->state);
}

static bool wants_payment(const struct task *task)
{
    return view_error(task->sent) == ERROR_PAYMENT_REQUIRED ||
           task->state == STATE_PAYMENT_REQUIRED || view_payment_demand(task->json);
}

static bool is_as_asked(const struct task *task, enum task_kind kind)
{
    if (wants_payment(task))
        return false;
    switch (kind) {
    case TASK_FINISHED:
        return state_is_terminal(task->state);
    case TASK_WAITING:
        return task->state == STATE_INPUT_REQUIRED;
    case TASK_AUTH:
        return task->state == STATE_AUTH_REQUIRED;
    case TASK_LONG:
        return state_is_running(task->state);
    }
    return false;
}

/* A new string: what the task lacks. */
static json_t *explain(const struct task *task, enum task_kind kind)
{
    const char *option = kinds[kind].option, *goal = kinds[kind].goal;
    if (!task->sent)
        return jsonx_format("give %s", option);
    if (wants_payment(task))
        return json_string(SESSION_PAYWALL);
    if (task->held_ms)
        return json_string("the agent held its reply until the long task was over");
    if (!view_succeeded(task->sent))
        return jsonx_format("the message made no task: %s", view_outcome(task->sent).text);
    if (!task->id)
        return jsonx_format("the answer held no task; give %s with a text %s", option, goal);
    return jsonx_format("the task was %s; give %s with a text %s", state_name(task->state), option,
                        goal);
}

struct task tasks_make(struct probe *probe, enum task_kind kind, const struct a2a_request *request)
{
    struct task task = {0};
    struct a2a_request send = request ? *request : (struct a2a_request){0};
    send.operation = OP_SEND;
    if (!send.text)
        send.text = tasks_prompt(probe, kind);
    if (send.waiting == WAITING_UNSAID)
        send.waiting =
            kind == TASK_LONG || kind == TASK_AUTH ? WAITING_RETURN_AT_ONCE : WAITING_BLOCK;
    if (send.text) {
        uint64_t began_ms = loop_now_ms(probe->loop);
        task.sent = task.latest = wire_call(probe, &send);
        uint64_t took_ms = loop_now_ms(probe->loop) - began_ms;
        task.json = view_task(&task.sent->reply);
        task.id = view_task_id(task.json);
        task.context_id = view_context_id(task.json);
        task.state = view_state(task.json);
        if (kind == TASK_LONG && (task.sent->ending == ENDING_TIMED_OUT ||
                                  (state_is_settled(task.state) && took_ms >= HELD_REPLY_MS)))
            task.held_ms = took_ms;
    } else {
        json_decref(send.more);
    }
    if (kind != TASK_LONG)
        tasks_settle(probe, &task);
    if (!task.id || !is_as_asked(&task, kind)) {
        json_t *lacking = explain(&task, kind);
        json_array_append_new(probe->session->phrases, lacking);
        task.lacking = json_string_value(lacking);
    }
    return task;
}

const struct task *tasks_shared(struct probe *probe, enum task_kind kind)
{
    struct session *session = probe->session;
    struct line *line = session_line(probe);
    assert(session->running->shares & SHARES(kind));
    if (!(line->shared_made & SHARES(kind))) {
        unsigned allowance = session->allowance;
        session->allowance = 1;
        line->shared_made |= SHARES(kind);
        line->shared[kind] = tasks_make(probe, kind, NULL);
        session->allowance = allowance;
    }
    return &line->shared[kind];
}

const struct task *tasks_need(struct probe *probe, enum task_kind kind)
{
    const struct task *task = tasks_shared(probe, kind);
    if (task->lacking)
        probe_skip(probe, "%s", task->lacking);
    return task->lacking ? NULL : task;
}

/* Cleaning up */

/* `tasks` maps an id to the index of the exchange that made it, or to null once it is over. */
static void note(json_t *tasks, const struct exchange *exchange, size_t index,
                 const struct payload *payload)
{
    const char *id = payload->kind == ITEM_MESSAGE ? NULL : view_task_id(payload->item);
    bool made_it = operation_is_message(exchange->operation);
    if (id && state_is_terminal(view_state(payload->item)))
        json_object_set_new(tasks, id, json_null());
    else if (id && made_it && !json_object_get(tasks, id))
        json_object_set_new(tasks, id, json_integer((json_int_t)index));
}

json_t *tasks_seen(const struct probe *probe)
{
    json_t *tasks = mem_check(json_object());
    const struct exchange *exchange;
    for (size_t i = 0; (exchange = wire_exchange_at(probe, i)); i++) {
        note(tasks, exchange, i, &exchange->reply);
        for (size_t j = 0; j < exchange->event_count; j++)
            note(tasks, exchange, i, &exchange->events[j]->payload);
    }
    return tasks;
}

void tasks_cancel_leftovers(struct session *session)
{
    struct probe probe = session_probe(session, NULL);
    json_t *tasks = tasks_seen(&probe);
    const struct exchange *exchange;
    const char *id;
    json_t *index;
    bool hangs = false;
    json_object_foreach (tasks, id, index) {
        if (json_is_null(index))
            continue;
        const struct exchange *made = wire_exchange_at(&probe, (size_t)json_integer_value(index));
        const struct a2a_request cancel = {OP_CANCEL, .task_id = id,
                                           .caller = made->request.caller};
        probe.interface = made->interface;
        exchange = hangs || !probe.interface ? NULL : wire_call(&probe, &cancel);
        hangs = hangs || (exchange && exchange->ending == ENDING_TIMED_OUT);
        /* It may have finished by itself since it was last seen. */
        if (!view_succeeded(exchange) && !view_error_is(exchange, ERROR_TASK_NOT_CANCELABLE) &&
            !view_error_is(exchange, ERROR_TASK_NOT_FOUND))
            session->end.tasks_left++;
    }
    json_decref(tasks);
}
