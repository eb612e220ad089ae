/*
 * The scripted agent: each message or poll gets the next reply of a list. A caller that waits for
 * its task, as a stream does, gets all the replies up to one in which the task no longer runs.
 *
 * A call plays its replies as steps, each {reply, chunk?, wait_for?, is_last_content?, is_idle?}.
 * A task's note is {steps?, open?}: what a broken stream left unplayed, for the next poll or
 * subscriber; and the set of artifacts to which chunks are still being added.
 */
#include "mocks/agent/behaviour.h"

struct script {
    const json_t *replies;   /* borrowed from the agent's spec */
    size_t used;             /* once past the end, the last reply repeats */
    uint64_t lasts_until_ms; /* of the reply that is due; 0 until that has been given */
};

/* One call's share of the script. It is freed when the call closes. */
struct player {
    struct call *call;
    json_t *steps;    /* to come */
    bool leaves_rest; /* to the task, if the call closes first */
    struct wait_for_waiter *waiter;
};

static void *start(struct mock_agent *agent, const struct mock_agent_options *options,
                   struct error *error)
{
    (void)error;
    struct script *script = mem_alloc(sizeof *script);
    (void)options;
    script->replies = json_object_get(agent->spec, "replies");
    for (size_t i = 0; i < json_array_size(script->replies); i++) {
        if (json_object_get(json_array_get(script->replies, i), "chunks") &&
            !json_object_get(agent->spec, "streaming"))
            json_object_set_new(agent->spec, "streaming", json_true());
    }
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

static bool is_at_once(const json_t *reply)
{
    return json_is_true(json_object_get(reply, "at_once"));
}

/* A reply's or a chunk's `text` or `parts` as a new list of parts, or NULL. */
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

/* Answers with what a reply or chunk has in place of a task. False if it has nothing of the sort.
 */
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
    if (parts) {
        json_object_del(task->note, "open");
        task_add_chunk(task, parts, false, !is_running(reply));
    } else if (!json_object_get(reply, "chunks") &&
               !json_object_size(json_object_get(task->note, "open"))) {
        json_object_del(task->json, "artifacts");
    }
    if (history.data)
        task_say(task, history);
    set_metadata(task->json, reply);
    task_set_status(task, state_of(reply),
                    said.data ? task_new_message(task, task_text_parts(said)) : NULL);
}

static const char *artifact_of(const json_t *chunk)
{
    return jsonx_text(chunk, "artifact") ? jsonx_text(chunk, "artifact") : TASK_ARTIFACT_NAME;
}

/* Takes `parts`. */
static void add_parts(struct task *task, const json_t *chunk, json_t *parts, bool is_last)
{
    const char *name = artifact_of(chunk);
    if (!json_object_get(task->note, "open"))
        json_object_set_new(task->note, "open", json_object());
    json_t *open = json_object_get(task->note, "open");
    bool appends = json_object_get(open, name) && !json_is_true(json_object_get(chunk, "replaces"));
    task_add_named_chunk(task, name, parts, appends, is_last);
    if (is_last)
        json_object_del(open, name);
    else
        json_object_set_new(open, name, json_true());
}

static void add_chunk(struct call *call, const json_t *chunk, bool is_last)
{
    struct task *task = call->task;
    struct span said = jsonx_span(json_object_get(chunk, "message"));
    json_t *parts = new_parts(chunk);
    if (said.data || !task_is(task, "working"))
        task_set_status(task, "working",
                        said.data ? task_new_message(task, task_text_parts(said)) : NULL);
    if (parts)
        add_parts(task, chunk, parts, is_last);
    if (call->is_streaming)
        respond_raw(call, jsonx_span(json_object_get(chunk, "raw")));
}

/* Playing */

/* Where the dialect allows it, a message gets the reply that was written for it, even a running
 * one. */
static bool runs_on(const struct call *call, const json_t *reply)
{
    return is_running(reply) && !is_at_once(reply) &&
           (call_wants_stream(call) || (call->agent->dialect->must_block && call_blocks(call)));
}

/* Each of these returns false if the call has no more steps, and then the player may be gone. */

static bool play_chunk(struct call *call, const json_t *chunk, bool is_last)
{
    if (call->task->was_canceled)
        return true;
    if (call_wants_stream(call))
        watch_start(call);
    add_chunk(call, chunk, is_last);
    return !send_other(call, chunk);
}

static bool play_reply(struct call *call, const json_t *reply, bool is_idle, bool is_last)
{
    if (send_other(call, reply))
        return false;
    bool changes = !is_idle && !call->task->was_canceled;
    bool stays = runs_on(call, reply) && !call->task->was_canceled;
    if (changes && ((call_wants_stream(call) && !is_at_once(reply)) || (is_last && stays)))
        watch_start(call);
    bool status_answers = changes && call->watches && task_rests_in(state_of(reply));
    if (changes)
        update_task(call->task, reply);
    if (!stays && !status_answers)
        respond_task(call);
    return stays && !is_last;
}

static bool perform(struct player *player)
{
    struct call *call = player->call;
    json_t *step = json_incref(json_array_get(player->steps, 0));
    const json_t *reply = json_object_get(step, "reply"), *chunk = json_object_get(step, "chunk");
    json_array_remove(player->steps, 0);
    call->bend = (struct bend){json_object_get(reply, "task"), json_object_get(reply, "headers"),
                               (int)jsonx_integer(reply, "status", 0),
                               (size_t)jsonx_integer(reply, "bytes_per_write", 0),
                               jsonx_text(reply, "style")};
    if (!chunk)
        mock_exchange_pause(call->exchange, (uint64_t)jsonx_integer(reply, "delay_ms", 0));
    adopt_ids(call->task, call->bend.task);
    bool goes_on = chunk ? play_chunk(call, chunk, json_object_get(step, "is_last_content"))
                         : play_reply(call, reply, json_object_get(step, "is_idle"),
                                      !json_array_size(player->steps));
    json_decref(step);
    return goes_on;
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

/* Dealing replies out */

/* An empty chunk comes first, to start the task's work. The reply's status comes last. */
static void add_steps(json_t *steps, json_t *reply, bool is_idle)
{
    const json_t *chunks = is_idle ? NULL : json_object_get(reply, "chunks");
    json_t *condition = json_object_get(reply, "wait_for");
    json_t *last_content = json_object(); /* an artifact's name to its last step */
    if (chunks)
        json_array_append_new(
            steps, json_pack("{sO s{} sO*}", "reply", reply, "chunk", "wait_for", condition));
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        json_t *chunk = json_array_get(chunks, i);
        json_t *step = json_pack("{sO sO sO*}", "reply", reply, "chunk", chunk, "wait_for",
                                 json_object_get(chunk, "wait_for"));
        if (json_is_string(chunk) || json_object_get(chunk, "text") ||
            json_object_get(chunk, "parts"))
            json_object_set(last_content, artifact_of(chunk), step);
        json_array_append_new(steps, step);
    }
    for (void *at = is_running(reply) ? NULL : json_object_iter(last_content); at;
         at = json_object_iter_next(last_content, at))
        json_object_set_new(json_object_iter_value(at), "is_last_content", json_true());
    json_decref(last_content);
    json_array_append_new(steps, json_pack("{sO sO* so*}", "reply", reply, "wait_for",
                                           chunks ? NULL : condition, "is_idle",
                                           is_idle ? json_true() : NULL));
}

/* Whether the reply is to answer the next poll too. Its time starts when it is first given. */
static bool lasts(struct script *script, const struct call *call, const json_t *reply)
{
    int64_t lasts_ms = jsonx_integer(reply, "lasts_ms", 0);
    if (!lasts_ms || runs_on(call, reply))
        return false;
    if (!script->lasts_until_ms)
        script->lasts_until_ms = loop_now_ms(call->agent->host.loop) + (uint64_t)lasts_ms;
    return true;
}

/*
 * The replies are set aside at once, so that no call gets another's by coming while that waits. One
 * that only comes round again has no news for a task that has ended, or is in its state already.
 */
static void take_replies(struct script *script, struct player *player)
{
    const struct call *call = player->call;
    size_t last = json_array_size(script->replies) - 1;
    json_t *reply;
    if (script->lasts_until_ms &&
        (call->message || loop_now_ms(call->agent->host.loop) >= script->lasts_until_ms)) {
        script->lasts_until_ms = 0;
        script->used++;
    }
    do {
        reply = json_array_get(script->replies, script->used < last ? script->used : last);
        add_steps(player->steps, reply,
                  script->used > last && !call->message &&
                      (task_is_finished(call->task) || task_is(call->task, state_of(reply))));
        player->leaves_rest = player->leaves_rest || json_object_get(reply, "chunks");
    } while (!lasts(script, call, reply) && script->used++ < last && runs_on(call, reply));
}

static void answer(void *state, struct call *call);

/* A task outlives its stream, so a subscriber goes on with it. */
static void hand_over(void *arg)
{
    const struct task *task = arg;
    struct call *call = LIST_FIRST(&task->calls);
    while (call && (call->operation != OPERATION_SUBSCRIBE || call->on_close))
        call = LIST_NEXT(call, link);
    if (call)
        answer(task->agent->state, call);
}

static void player_free(void *arg)
{
    struct player *player = arg;
    struct task *task = player->call->task;
    if (player->leaves_rest && json_array_size(player->steps))
        json_object_set(task->note, "steps", player->steps);
    if (!LIST_EMPTY(&task->calls)) {
        if (!task->timer)
            task->timer = timer_new(task->agent->host.loop, hand_over, task);
        timer_start(task->timer, 0);
    }
    wait_for_cancel(player->waiter);
    json_decref(player->steps);
    free(player);
}

/* Whether the call is to see its task as it stands, and use up no reply. */
static bool only_looks(const struct call *call)
{
    const struct call *other = LIST_FIRST(&call->task->calls);
    while (other && !(other->is_streaming && other->on_close))
        other = LIST_NEXT(other, link);
    return call->task->was_canceled || (other && !call->message) ||
           (call->operation == OPERATION_SUBSCRIBE && task_rests_in(call->task->state));
}

static void answer(void *state, struct call *call)
{
    struct task *task = call->message ? call_accept(call) : call->task;
    if (only_looks(call)) {
        if (!call->watches)
            respond_task(call);
        return;
    }
    if (!task->note)
        task->note = json_object();
    json_t *left = call->message ? NULL : json_incref(json_object_get(task->note, "steps"));
    json_object_del(task->note, "steps");

    struct player *player = mem_alloc(sizeof *player);
    *player = (struct player){call, left ? left : json_array(), left || call_wants_stream(call)};
    const json_t *last = json_object_get(json_array_get(left, json_array_size(left) - 1), "reply");
    if (!left || runs_on(call, last))
        take_replies(state, player);
    call->on_close = player_free;
    call->on_close_arg = player;
    play(player);
}

static const struct shape replies = {.items = &agent_reply_shape, .check = spec_check_not_empty};

const struct behaviour script_behaviour = {
    .shape = {.fields = FIELDS(
                  LIVE_AGENT_FIELDS,
                  {"replies", &replies,
                   "The agent's replies: one for each message or poll, and the last one repeats",
                   .required = true}),
              .check = agent_spec_check},
    .start = start,
    .stop = free,
    .take_message = answer,
    .take_poll = answer,
    .take_subscriber = answer,
};
