/* Subscribing to a task, and what only a long task shows: live progress, and several streams. */
#include "harness/check/rules/streams/follow.h"
#include "harness/check/tasks.h"
#include "src/base/crypto.h"

/* A stream was buffered if it is silent for the first time, and then whole within the second. */
#define SILENCE_MS 1000
#define BURST_MS 100

#define LONG_HINT "give a --long-prompt that keeps the agent working for some seconds"

static const struct check checks[] = {
    {"subscribe.opens",
     "A task that has not ended can be subscribed to",
     {{LEVEL_MUST, "3.1.6"}, {LEVEL_MUST, "7.9"}},
     "Serve the subscribe operation for every task that is not in a terminal state",
     LONG_HINT},
    {"subscribe.first",
     "A subscription starts with the task",
     {{LEVEL_MUST, "3.1.6"}},
     "Send the stored Task at once, before any update",
     LONG_HINT},
    {"subscribe.current",
     "The task that starts a subscription is in its current state",
     {{LEVEL_MUST, "3.1.6"}},
     "Send the Task as it is now, and do not replay its first event",
     LONG_HINT},
    {"subscribe.updates",
     "A subscription delivers the update that ends its task",
     {{LEVEL_MUST, "3.1.6"}, {LEVEL_SHOULD, "7.9"}},
     "Send each later event to the subscribers, a cancellation too",
     LONG_HINT},
    {"subscribe.closes",
     "A subscription closes once its task has ended",
     {{LEVEL_MUST, "3.1.6"}, {LEVEL_SHOULD, "7.2.2"}},
     "End the response after the terminal status",
     LONG_HINT},
    {"subscribe.ended-task",
     "Subscribing to a task that has ended gives UnsupportedOperation",
     {{LEVEL_MUST, "3.1.6"}},
     "Look at the task's state first, and answer with UnsupportedOperationError"},
    {"subscribe.unknown-task",
     "Subscribing to an unknown task is refused, in 1.0 with TaskNotFound",
     {{LEVEL_MUST, "3.1.6, 3.3.2"}, {LEVEL_MUST, "8.2, 11.1.5"}},
     "Look the task up before opening the stream, and answer with TaskNotFoundError",
     CHECK_STATUS_IN_0_3},
    {"stream.live",
     "Progress is sent as it happens",
     {{LEVEL_MUST, "3.1.2"}, {LEVEL_SHOULD, "7.2"}},
     "Flush after each event, and turn off buffering and compression in any proxy",
     LONG_HINT},
    {"stream.dropped",
     "A task goes on when the stream that began it is dropped",
     {{LEVEL_MUST, "3.5.2"}},
     "Run the task apart from the request, and do not cancel it when the client hangs up",
     LONG_HINT},
    {"streams.broadcast",
     "Every open stream of a task gets its events",
     {{LEVEL_MUST, "3.5.2"}},
     "Give each stream a queue of its own, and put each event in all of them",
     LONG_HINT},
    {"streams.same-events",
     "The streams of a task get the same events in the same order",
     {{LEVEL_MUST, "3.5.2"}},
     "Publish each event once, to all streams, before the next",
     LONG_HINT},
    {"streams.independent",
     "Closing one stream of a task leaves the others open",
     {{LEVEL_MUST, "3.5.2"}},
     "When a client hangs up, remove only its own queue",
     LONG_HINT},
    {0},
};

static enum state state_now(struct probe *probe, const char *id)
{
    return view_state(view_task(&tasks_get(probe, id)->reply));
}

/* Subscribing */

static bool is_accepted(const struct exchange *stream)
{
    return view_error(stream) == ERROR_NONE && (stream->is_stream || stream->ending == ENDING_OPEN);
}

/* `state` is the one that the task had both before and after subscribing, or STATE_NONE. */
static void judge_start(struct probe *probe, const struct exchange *stream, const char *id,
                        enum state state)
{
    const struct payload *first = stream->event_count ? &stream->events[0]->payload : NULL;
    const json_t *task = view_task(first);
    if (stream->sse_error || (first && first->kind == ITEM_NONE))
        return;
    if (!check_that(probe, "subscribe.first", jsonx_is(task, "id", id), stream,
                    first ? first->item : NULL, NULL, "%s",
                    first ? "the first event is not that task" : "no event came") ||
        state == STATE_NONE)
        return;
    check_that(probe, "subscribe.current", view_state(task) == state, stream, task, "status.state",
               "the task is shown as %s, but was %s before and after", state_name(view_state(task)),
               state_name(state));
}

/*
 * Returns the subscription, or NULL. An agent need not serve two streams of a task at once, so a
 * refusal counts only if this is the only one.
 */
static const struct exchange *subscribe(struct probe *probe, const char *id, bool is_alone)
{
    enum state before = state_now(probe, id);
    const struct exchange *stream = follow_subscribe(probe, id);
    enum state after = state_now(probe, id);
    if (is_accepted(stream)) {
        if (stream->is_stream)
            check_pass(probe, "subscribe.opens");
        judge_start(probe, stream, id, before == after ? after : STATE_NONE);
        return stream;
    }
    if (is_alone && after != STATE_NONE && !state_is_terminal(after) && !view_turned_away(stream) &&
        !view_succeeded(stream))
        check_fail(probe, "subscribe.opens", stream, stream->reply.error, NULL,
                   "the task is %s, and yet: %s", state_name(after), view_outcome(stream).text);
    return NULL;
}

static void probe_waiting(struct probe *probe)
{
    /* 0.3 speaks only of a task that is going on. */
    const struct task *task =
        probe_dialect(probe) == DIALECT_1_0 ? tasks_need(probe, TASK_WAITING) : NULL;
    if (task)
        subscribe(probe, task->id, true);
}

static void probe_ended_task(struct probe *probe)
{
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    if (task && !check_is_broken(probe, "subscribe.opens"))
        follow_expect_refusal(probe, "subscribe.ended-task", follow_subscribe(probe, task->id),
                              ERROR_UNSUPPORTED_OPERATION);
}

/* Without a prompt for an open task there is no twin, and then the error must name the cause. */
static void probe_unknown_task(struct probe *probe)
{
    const struct exchange *subscription = wire_find_twin(probe, OP_SUBSCRIBE);
    probe->twin = view_accepted(subscription) ? subscription : NULL;
    if (!check_is_broken(probe, "subscribe.opens"))
        follow_expect_refusal(probe, "subscribe.unknown-task",
                              follow_subscribe(probe, crypto_uuid().text), ERROR_TASK_NOT_FOUND);
}

/* Several streams */

static bool same_member(const json_t *a, const json_t *b, const char *path)
{
    const json_t *of_a = jsonx_get(a, path), *of_b = jsonx_get(b, path);
    return of_a == of_b || json_equal(of_a, of_b);
}

/* The update before event number *end, which becomes its index; or NULL. */
static const json_t *previous_update(const struct exchange *stream, size_t *end)
{
    while (*end) {
        const struct event *event = stream->events[--*end];
        if (follow_is_update(event))
            return event->payload.item;
    }
    return NULL;
}

/* They began at different times, so they are compared from the end, as far as both go. */
static void compare_streams(struct probe *probe, const struct exchange *one,
                            const struct exchange *other)
{
    size_t i = one->event_count, j = other->event_count;
    for (const json_t *a, *b; (a = previous_update(one, &i)) && (b = previous_update(other, &j));)
        check_that(probe, "streams.same-events",
                   same_member(a, b, "status.state") && same_member(a, b, "status.message.parts") &&
                       same_member(a, b, "artifact"),
                   other, b, NULL, "event %zu differs from event %zu of another subscription",
                   j + 1, i + 1);
}

/* Whether it shows that its task, which has ended, did. */
static bool hears_end(struct probe *probe, const struct exchange *stream)
{
    follow_to_rest(probe, stream, follow_grace_ms(probe));
    if (!state_is_terminal(follow_state(stream)))
        return false;
    check_pass(probe, "subscribe.updates");
    follow_expect_close(probe, "subscribe.closes", stream);
    return true;
}

/* Whether nothing but the agent can have kept an event from it. */
static bool is_sound(const struct exchange *stream)
{
    return !stream->sse_error &&
           (stream->ending == ENDING_OPEN || stream->ending == ENDING_COMPLETE);
}

/* Ends the task, by cancelling or else by waiting, and sees who hears. `other` may be NULL. */
static void end_task(struct probe *probe, const char *id, const struct exchange *one,
                     const struct exchange *other)
{
    wire_call(probe, &(struct a2a_request){OP_CANCEL, .task_id = id});
    struct task task = {.id = id, .state = state_now(probe, id)};
    if (!tasks_settle(probe, &task) || !state_is_terminal(task.state))
        return;
    bool one_heard = hears_end(probe, one), other_heard = other && hears_end(probe, other);
    const struct exchange *deaf = one_heard ? other : one;
    if (one_heard && other_heard) {
        check_pass(probe, "streams.broadcast");
        compare_streams(probe, one, other);
    } else if (deaf && is_sound(deaf)) {
        check_fail(probe, one_heard || other_heard ? "streams.broadcast" : "subscribe.updates",
                   deaf, NULL, NULL, "the task is %s, and this subscription did not say so",
                   state_name(task.state));
    }
}

/* A long task */

/* Streams the long prompt. Returns NULL unless a task is then running. */
static const struct exchange *start_long(struct probe *probe)
{
    uint64_t start_ms = loop_now_ms(probe->loop);
    const struct exchange *stream =
        wire_open(probe, &(struct a2a_request){OP_STREAM, .text = tasks_prompt(probe, TASK_LONG)});
    const struct event *first = wire_next(probe, stream);
    uint64_t silence_ms = loop_now_ms(probe->loop) - start_ms;
    if (!first && stream->ending == ENDING_TIMED_OUT && !stream->sse_error)
        check_fail(probe, "stream.live", stream, NULL, NULL, "no event came within --timeout");
    if (!first || !follow_task_id(stream))
        return NULL;
    if (silence_ms >= SILENCE_MS)
        follow_to_rest(probe, stream, BURST_MS);
    if (state_is_running(follow_state(stream)))
        return stream;
    if (silence_ms >= SILENCE_MS && state_is_running(view_state(first->payload.item)) &&
        follow_state(stream) == STATE_COMPLETED)
        check_fail(probe, "stream.live", stream, first->payload.item, NULL,
                   "nothing came for %.1f s, and then every event at once",
                   (double)silence_ms / 1000);
    return NULL;
}

/* Hangs up on the stream that began the task. Returns whether the task still runs. */
static bool drop(struct probe *probe, const struct exchange *stream, const char *id)
{
    bool was_open = stream->ending == ENDING_OPEN;
    wire_close(probe, stream);
    state_now(probe, id); /* a round trip, in which the agent learns of it */
    const struct exchange *got = tasks_get(probe, id);
    enum state state = view_state(view_task(&got->reply));
    /* A task may fail for reasons of its own. */
    if (was_open && state != STATE_NONE && state != STATE_FAILED)
        check_that(probe, "stream.dropped", state != STATE_CANCELED, got, got->reply.item,
                   "status.state", "the task was canceled when its stream was dropped");
    return state_is_running(state);
}

static void probe_long(struct probe *probe)
{
    if (check_is_broken(probe, "stream.opens") || check_is_broken(probe, "event.content-type") ||
        check_is_broken(probe, "stream.live"))
        return;
    const struct exchange *stream = start_long(probe);
    const char *id = stream ? follow_task_id(stream) : NULL;
    if (!id || !state_is_running(state_now(probe, id)))
        return;
    check_pass(probe, "stream.live");

    const struct exchange *one = subscribe(probe, id, false);
    const struct exchange *other =
        one && probe_dialect(probe) == DIALECT_1_0 ? subscribe(probe, id, false) : NULL;
    bool was_open = one && one->ending == ENDING_OPEN;
    if (!drop(probe, stream, id)) {
        probe_skip(probe, "the long task was over once its stream had been dropped");
        return;
    }
    if (was_open && is_sound(one) && !state_is_terminal(follow_state(one)) &&
        !check_that(probe, "streams.independent", one->ending == ENDING_OPEN, one, NULL, NULL,
                    "this subscription was closed when another stream was dropped"))
        return;
    if (!one) {
        static const char *const several[] = {"streams.broadcast", "streams.same-events",
                                              "streams.independent"};
        for (size_t i = 0; i < COUNT_OF(several); i++)
            check_skip(probe, several[i], "the agent serves one stream of a task at a time");
        one = subscribe(probe, id, true);
    }
    if (one)
        end_task(probe, id, one, other);
}

static const struct probe_spec probes[] = {
    {probe_long,
     "stream.live stream.dropped streams.* subscribe.opens subscribe.first subscribe.current "
     "subscribe.updates subscribe.closes",
     .messages = 1, .needs = NEED_STREAMING | NEED_LONG_PROMPT},
    {probe_waiting, "subscribe.opens subscribe.first subscribe.current",
     .shares = SHARES(TASK_WAITING), .needs = NEED_STREAMING | NEED_INPUT_PROMPT},
    {probe_ended_task, "subscribe.ended-task", .shares = SHARES(TASK_FINISHED),
     .needs = NEED_STREAMING},
    {probe_unknown_task, "subscribe.unknown-task", .needs = NEED_STREAMING},
    {0},
};

const struct topic subscribing_topic = {checks, probes};
