/* The scripted agent: each message or poll gets the next reply of a list. */
#include "mocks/agent/call.h"

struct script {
    const json_t *replies; /* borrowed from the agent's spec */
    size_t next;
};

static void *start(const struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error)
{
    (void)agent;
    (void)error;
    struct script *script = mem_alloc(sizeof *script);
    script->replies = json_object_get(options->spec, "replies");
    return script;
}

static const json_t *take_reply(struct script *script)
{
    const json_t *reply = json_array_get(script->replies, script->next);
    if (script->next + 1 < json_array_size(script->replies))
        script->next++;
    return reply;
}

/* The reply's `text` or `parts` as a new list of parts, or NULL. */
static json_t *new_parts(const json_t *reply)
{
    const json_t *text = json_is_string(reply) ? reply : json_object_get(reply, "text");
    if (!text)
        return json_deep_copy(jsonx_get(reply, "parts"));
    struct buf whole = {0};
    buf_add_repeated(&whole, jsonx_span(text), (size_t)jsonx_integer(reply, "repeat", 1));
    json_t *parts = task_text_parts(buf_span(&whole));
    buf_release(&whole);
    return parts;
}

static void set_metadata(json_t *object, const json_t *reply)
{
    const json_t *metadata = json_object_get(reply, "metadata");
    if (metadata)
        json_object_set_new(object, "metadata", jsonx_share(metadata));
    else
        json_object_del(object, "metadata");
}

/* A Message in place of a Task names no task, and leaves none open. */
static json_t *new_message_result(struct agent_call *call, const json_t *reply)
{
    json_t *message = task_new_message(call->tasks, call->task, new_parts(reply));
    json_object_del(message, "taskId");
    set_metadata(message, reply);
    task_set_status(call->task, "completed", NULL);
    json_t *result = agent_call_result(call, message, NULL);
    json_decref(message);
    mock_exchange_note(call->exchange, ", answered with a message");
    return result;
}

/* A client will quote the ids that it was told, so the agent has to remember them. */
static void adopt_ids(struct agent_call *call, const json_t *patch)
{
    static const char *const context_keys[] = {"contextId", "context_id"};
    if (jsonx_text(patch, "id"))
        task_store_rename(call->tasks, call->task, json_object_get(patch, "id"));
    for (size_t i = 0; i < COUNT_OF(context_keys); i++) {
        if (jsonx_text(patch, context_keys[i]))
            task_set_context(call->task, json_object_get(patch, context_keys[i]));
    }
}

static void update_task(struct agent_call *call, const json_t *reply)
{
    json_t *task = call->task;
    adopt_ids(call, json_object_get(reply, "task"));

    const char *state = jsonx_text(reply, "state");
    struct span said = jsonx_span(json_object_get(reply, "message"));
    struct span history = jsonx_span(json_object_get(reply, "history"));
    task_set_status(task, state ? state : "completed",
                    said.data ? task_new_message(call->tasks, task, task_text_parts(said)) : NULL);
    task_set_artifact(call->tasks, task, new_parts(reply));
    if (history.data)
        task_say(call->tasks, task, history);
    set_metadata(task, reply);
}

static json_t *new_task_result(struct agent_call *call, const json_t *reply)
{
    update_task(call, reply);
    mock_exchange_note(call->exchange, ", answered %s", task_state(call->task));
    return agent_call_result(call, call->task, json_object_get(reply, "task"));
}

static json_t *new_response(struct agent_call *call, const json_t *reply)
{
    const json_t *error = json_object_get(reply, "error");
    if (error) {
        mock_exchange_note(call->exchange, ", answered with error %d",
                           (int)jsonx_integer(error, "code", 0));
        return agent_call_envelope(call, "error", jsonx_share(error));
    }
    bool as_message = json_object_get(reply, "as");
    return agent_call_envelope(call, "result",
                               as_message ? new_message_result(call, reply)
                                          : new_task_result(call, reply));
}

/* Adds the reply's headers, but for a content type, which it returns for the caller to free. */
static char *add_headers(struct mock_exchange *exchange, const json_t *reply)
{
    char *content_type = NULL;
    const char *name;
    json_t *value;
    json_object_foreach (json_object_get(reply, "headers"), name, value) {
        char *text = jsonx_as_text(value);
        if (!content_type && span_is_ignoring_case(span_of(name), "Content-Type")) {
            content_type = text;
        } else {
            mock_exchange_add_header(exchange, name, text);
            free(text);
        }
    }
    return content_type;
}

static void send_body(struct mock_exchange *exchange, int status, const char *content_type,
                      struct span body, size_t bytes_per_write)
{
    if (bytes_per_write == 0) {
        mock_exchange_respond(exchange, status, content_type, body);
        return;
    }
    mock_exchange_begin(exchange, status, content_type);
    for (; body.size > 0; body = span_from(body, bytes_per_write))
        mock_exchange_write(exchange, span_slice(body, 0, bytes_per_write));
    mock_exchange_end(exchange, MOCK_END);
}

static void send_reply(struct agent_call *call, const json_t *reply)
{
    int status = (int)jsonx_integer(reply, "status", 200);
    const json_t *given = json_object_get(reply, "body");
    struct buf body = {0};
    if (json_is_string(given)) {
        buf_add(&body, jsonx_span(given));
    } else {
        json_t *json = given ? jsonx_share(given) : new_response(call, reply);
        jsonx_write(&body, json);
        json_decref(json);
    }
    if (given || status != 200)
        mock_exchange_note(call->exchange, ", HTTP %d", status);
    char *content_type = add_headers(call->exchange, reply);
    send_body(call->exchange, status, content_type ? content_type : "application/json",
              buf_span(&body), (size_t)jsonx_integer(reply, "bytes_per_write", 0));
    free(content_type);
    buf_release(&body);
}

static bool is_running(const json_t *reply)
{
    return jsonx_is(reply, "state", "submitted") || jsonx_is(reply, "state", "working");
}

/* The reply that a caller who blocks gets to see, or NULL if the task runs for ever. */
static const json_t *run_on(struct script *script, struct agent_call *call)
{
    for (;;) {
        bool is_last = script->next + 1 == json_array_size(script->replies);
        const json_t *reply = take_reply(script);
        if (!is_running(reply))
            return reply;
        mock_exchange_wait_for(call->exchange, json_object_get(reply, "wait_for"));
        update_task(call, reply);
        if (is_last)
            return NULL;
    }
}

static void answer(void *state, struct agent_call *call)
{
    agent_call_accept(call);
    const json_t *reply = agent_call_blocks(call) ? run_on(state, call) : take_reply(state);
    mock_exchange_wait_for(call->exchange, json_object_get(reply, "wait_for"));
    const char *then = reply ? jsonx_text(reply, "then") : "hang";
    if (mock_exchange_ending_named(then) == MOCK_END) {
        send_reply(call, reply);
        return;
    }
    mock_exchange_note(call->exchange, ", not answered: %s", then);
    mock_exchange_end(call->exchange, mock_exchange_ending_named(then));
}

const struct agent_kind script_kind = {
    .name = "script",
    .start = start,
    .stop = free,
    .answer = answer,
    .cancels_finished_tasks = true,
};
