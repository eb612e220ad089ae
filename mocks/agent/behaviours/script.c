/*
 * The scripted agent: each message or poll gets the next reply of a list. A caller that waits for
 * its task gets all the replies up to one in which the task no longer runs.
 */
#include "mocks/agent/behaviour.h"

struct script {
    const json_t *replies; /* borrowed from the agent's spec */
    size_t used;           /* once past the end, the last reply repeats */
};

/* One call's share of the script. It is freed when the call closes. */
struct player {
    struct call *call;
    json_t *steps;  /* the replies to come */
    bool is_repeat; /* the script had run out */
    struct wait_for_waiter *waiter;
};

static void *start(struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error)
{
    (void)agent;
    (void)error;
    struct script *script = mem_alloc(sizeof *script);
    script->replies = json_object_get(options->spec, "replies");
    return script;
}

/* Reading a reply */

static const char *state_of(const json_t *reply)
{
    return jsonx_text(reply, "state") ? jsonx_text(reply, "state") : "completed";
}

static bool is_running(const json_t *reply)
{
    return jsonx_is(reply, "state", "submitted") || jsonx_is(reply, "state", "working");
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

/* Replies that are no task */

/* A Message in place of a Task names no task, and leaves none open. */
static void send_message(struct call *call, const json_t *reply)
{
    struct task *task = call->task;
    json_t *message = task_new_message(task, new_parts(reply));
    json_object_del(message, "taskId");
    set_metadata(message, reply);
    respond_message(call, message);
    if (!task_is_finished(task))
        task_set_status(task, "completed", NULL);
}

static void send_body(struct call *call, const json_t *body)
{
    struct buf text = {0};
    jsonx_add_as_text(&text, body);
    mock_exchange_note(call->exchange, ", HTTP %d", call->bend.status ? call->bend.status : 200);
    respond_bytes(call, 200, buf_span(&text));
    buf_release(&text);
}

/* Answers with what the reply has in place of a task. False if it has nothing of the sort. */
static bool send_other(struct call *call, const json_t *reply)
{
    const json_t *error = json_object_get(reply, "error");
    if (jsonx_text(reply, "then")) {
        respond_cut(call, jsonx_text(reply, "then"));
    } else if (json_object_get(reply, "body")) {
        send_body(call, json_object_get(reply, "body"));
    } else if (json_object_get(reply, "as")) {
        send_message(call, reply);
    } else if (error) {
        int code = (int)jsonx_integer(error, "code", 0);
        mock_exchange_note(call->exchange, ", answered with error %d", code);
        respond_error(call, refusal_with_code(code), jsonx_share(error));
    } else {
        return false;
    }
    return true;
}

/* Replies that are a task */

/* A client will quote the ids that it was told, so the agent has to remember them. */
static void adopt_ids(struct task *task, const json_t *patch)
{
    static const char *const context_keys[] = {"contextId", "context_id"};
    if (jsonx_text(patch, "id"))
        task_rename(task, json_object_get(patch, "id"));
    for (size_t i = 0; i < COUNT_OF(context_keys); i++) {
        if (jsonx_text(patch, context_keys[i]))
            task_set_context(task, json_object_get(patch, context_keys[i]));
    }
}

static void update_task(struct task *task, const json_t *reply)
{
    struct span said = jsonx_span(json_object_get(reply, "message"));
    struct span history = jsonx_span(json_object_get(reply, "history"));
    json_t *parts = new_parts(reply);
    if (parts)
        task_add_chunk(task, parts, false, !is_running(reply));
    else
        json_object_del(task->json, "artifacts");
    if (history.data)
        task_say(task, history);
    set_metadata(task->json, reply);
    task_set_status(task, state_of(reply),
                    said.data ? task_new_message(task, task_text_parts(said)) : NULL);
}

/* A task stays as it is once a client has canceled it, and when a reply only comes round again. */
static bool stands(const struct player *player, const json_t *reply)
{
    const struct call *call = player->call;
    return call->task->was_canceled ||
           (player->is_repeat && !call->message &&
            (task_is_finished(call->task) || task_is(call->task, state_of(reply))));
}

/* Playing */

/* Where the dialect allows it, a message gets the reply that was written for it, even a running
 * one. */
static bool runs_on(const struct call *call)
{
    return call_wants_stream(call) || (call->agent->dialect->must_block && call_blocks(call));
}

/* Performs the next reply. False if that was the last, when the player may be gone. */
static bool perform(struct player *player)
{
    struct call *call = player->call;
    const json_t *reply = json_array_get(player->steps, 0); /* the spec keeps it */
    json_array_remove(player->steps, 0);
    bool is_last = !json_array_size(player->steps);
    call->bend = (struct bend){json_object_get(reply, "task"), json_object_get(reply, "headers"),
                               (int)jsonx_integer(reply, "status", 0),
                               (size_t)jsonx_integer(reply, "bytes_per_write", 0)};
    if (send_other(call, reply))
        return false;

    bool changes = !stands(player, reply);
    bool stays = is_running(reply) && runs_on(call) && !call->task->was_canceled;
    adopt_ids(call->task, call->bend.task);
    if (changes && (call_wants_stream(call) || (is_last && stays)))
        watch_start(call);
    bool status_answers = changes && call->watches && task_rests_in(state_of(reply));
    if (changes)
        update_task(call->task, reply);
    if (!stays && !status_answers)
        respond_task(call);
    return stays && !is_last;
}

static void resume(void *arg);

static void play(struct player *player)
{
    const struct mock_host *host = &player->call->agent->host;
    do {
        const json_t *condition = jsonx_get(player->steps, "0.wait_for");
        if (condition && host->wait_for)
            player->waiter =
                wait_for_condition(host->wait_for, host->party, condition, resume, player);
    } while (!player->waiter && perform(player));
}

static void resume(void *arg)
{
    struct player *player = arg;
    player->waiter = NULL;
    if (perform(player))
        play(player);
}

static void player_free(void *arg)
{
    struct player *player = arg;
    wait_for_cancel(player->waiter);
    json_decref(player->steps);
    free(player);
}

/* The replies are set aside at once, so that no call gets another's by coming while that waits. */
static json_t *take_replies(struct script *script, bool waits)
{
    json_t *steps = json_array(), *reply;
    size_t last = json_array_size(script->replies) - 1;
    do {
        reply = json_array_get(script->replies, script->used < last ? script->used : last);
        json_array_append(steps, reply);
    } while (script->used++ < last && waits && is_running(reply));
    return steps;
}

static void answer(void *state, struct call *call)
{
    struct script *script = state;
    if (call->message)
        call_accept(call);
    if (call->task->was_canceled) {
        respond_task(call);
        return;
    }
    struct player *player = mem_alloc(sizeof *player);
    player->call = call;
    player->is_repeat = script->used >= json_array_size(script->replies);
    player->steps = take_replies(script, runs_on(call));
    call->on_close = player_free;
    call->on_close_arg = player;
    play(player);
}

static const struct shape replies = {.items = &agent_reply_shape, .check = spec_check_not_empty};

const struct behaviour script_behaviour = {
    .shape = {.fields = FIELDS(
                  LIVE_AGENT_FIELDS,
                  {"replies", &replies, "Its answers to messages and polls", .required = true}),
              .check = agent_spec_check},
    .start = start,
    .stop = free,
    .take_message = answer,
    .take_poll = answer,
};
