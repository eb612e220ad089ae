#include "src/plan/io_testkit.h"

#include "src/proto/sse.h"

struct timer {
    uint64_t id;
    int64_t due_ms;
    bool set;
};

struct fake {
    void *subject;
    void (*feed)(void *, const struct plan_input *);
    bool (*next_action)(void *, struct plan_action *);
    struct io *io; /* the subject, if the fake owns it */

    int64_t now_ms;
    bool finished;
    struct timer *timers;
    size_t timer_count;
    struct fake_call **calls;
    size_t call_count;
    size_t calls_seen;

    struct buf stream;
    struct buf events;
    json_t *frames; /* an array of data under each event's name */
};

static void feed_io(void *io, const struct plan_input *input)
{
    io_feed(io, input);
}

static bool next_io_action(void *io, struct plan_action *action)
{
    return io_next_action(io, action);
}

struct fake *fake_new_around(void *subject, void (*feed)(void *, const struct plan_input *),
                             bool (*next_action)(void *, struct plan_action *))
{
    struct fake *fake = mem_alloc(sizeof *fake);
    *fake =
        (struct fake){subject, feed, next_action, .now_ms = FAKE_START_MS, .frames = json_object()};
    return fake;
}

struct fake *fake_new(void)
{
    struct io *io = io_new(span_of("seed"));
    struct fake *fake = fake_new_around(io, feed_io, next_io_action);
    fake->io = io;
    fake_feed(fake, (struct plan_input){.kind = PLAN_INPUT_START});
    return fake;
}

struct io *fake_io(struct fake *fake)
{
    return fake->io;
}

void fake_free(struct fake *fake)
{
    for (size_t i = 0; i < fake->call_count; i++) {
        struct fake_call *call = fake->calls[i];
        free((char *)call->sent.method);
        free((char *)call->sent.url);
        free((char *)call->sent.body.data);
        json_decref((json_t *)call->sent.headers);
        json_decref(call->json);
        free(call);
    }
    free(fake->calls);
    free(fake->timers);
    buf_release(&fake->stream);
    buf_release(&fake->events);
    json_decref(fake->frames);
    io_free(fake->io);
    free(fake);
}

static void record_frames(struct fake *fake, struct span frames)
{
    buf_add(&fake->stream, frames);
    struct sse_reader *reader = sse_reader_new(SIZE_MAX);
    struct sse_event event;
    struct error error;
    while (sse_reader_next(reader, &frames, &event) == SSE_EVENT) {
        char *name = span_copy(event.name);
        buf_printf(&fake->events, "%s%s", fake->events.size ? " " : "", name);
        if (!json_object_get(fake->frames, name))
            json_object_set_new(fake->frames, name, json_array());
        json_t *data = jsonx_parse(event.data, &error);
        assert_non_null(data);
        json_array_append_new(json_object_get(fake->frames, name), data);
        free(name);
    }
    sse_reader_free(reader);
}

static void record_call(struct fake *fake, const struct plan_action *action)
{
    struct error error;
    struct fake_call *call = mem_alloc(sizeof *call);
    call->id = action->id;
    call->sent = action->call;
    call->sent.method = mem_strdup(action->call.method);
    call->sent.url = mem_strdup(action->call.url);
    call->sent.headers = jsonx_share(action->call.headers);
    if (action->call.body.data) {
        call->sent.body.data = span_copy(action->call.body);
        call->json = jsonx_parse(action->call.body, &error);
    }
    fake->calls = mem_grow(fake->calls, fake->call_count, sizeof(struct fake_call *));
    fake->calls[fake->call_count++] = call;
}

static void cancel(struct fake *fake, uint64_t id)
{
    for (size_t i = 0; i < fake->call_count; i++)
        fake->calls[i]->cancelled |= fake->calls[i]->id == id;
    for (size_t i = 0; i < fake->timer_count; i++)
        fake->timers[i].set &= fake->timers[i].id != id;
}

static void perform_actions(struct fake *fake)
{
    struct plan_action action;
    while (fake->next_action(fake->subject, &action)) {
        assert_false(fake->finished);
        switch (action.kind) {
        case PLAN_ACTION_EMIT:
            record_frames(fake, action.frames);
            break;
        case PLAN_ACTION_CALL:
            record_call(fake, &action);
            break;
        case PLAN_ACTION_SET_TIMER:
            fake->timers = mem_grow(fake->timers, fake->timer_count, sizeof *fake->timers);
            fake->timers[fake->timer_count++] =
                (struct timer){action.id, fake->now_ms + (int64_t)action.delay_ms, true};
            break;
        case PLAN_ACTION_CANCEL_CALL:
        case PLAN_ACTION_CANCEL_TIMER:
            cancel(fake, action.id);
            break;
        case PLAN_ACTION_FINISH:
            fake->finished = true;
            break;
        }
    }
}

void fake_feed(struct fake *fake, struct plan_input input)
{
    perform_actions(fake);
    input.now_ms = fake->now_ms;
    fake->feed(fake->subject, &input);
    perform_actions(fake);
}

static struct timer *earliest_timer(struct fake *fake, int64_t by_ms)
{
    struct timer *earliest = NULL;
    perform_actions(fake);
    for (size_t i = 0; i < fake->timer_count; i++) {
        struct timer *timer = &fake->timers[i];
        if (timer->set && timer->due_ms <= by_ms && (!earliest || timer->due_ms < earliest->due_ms))
            earliest = timer;
    }
    return earliest;
}

void fake_advance(struct fake *fake, uint64_t ms)
{
    int64_t until_ms = fake->now_ms + (int64_t)ms;
    for (struct timer *timer; (timer = earliest_timer(fake, until_ms));) {
        timer->set = false;
        fake->now_ms = timer->due_ms;
        fake_feed(fake, (struct plan_input){.kind = PLAN_INPUT_TIMER, .id = timer->id});
    }
    fake->now_ms = until_ms;
}

size_t fake_new_calls(struct fake *fake)
{
    perform_actions(fake);
    return fake->call_count - fake->calls_seen;
}

struct fake_call *fake_next_call(struct fake *fake)
{
    if (fake_new_calls(fake) == 0)
        fail_msg("no call was made; the client has seen:\n%s", buf_text(&fake->stream));
    return fake->calls[fake->calls_seen++];
}

size_t fake_timers(struct fake *fake)
{
    size_t count = 0;
    perform_actions(fake);
    for (size_t i = 0; i < fake->timer_count; i++)
        count += fake->timers[i].set;
    return count;
}

bool fake_finished(struct fake *fake)
{
    perform_actions(fake);
    return fake->finished;
}

void fake_head(struct fake *fake, struct fake_call *call, int status, const char *headers)
{
    json_t *fields = headers ? testkit_json(headers) : NULL;
    fake_feed(fake,
              (struct plan_input){
                  .kind = PLAN_INPUT_HEAD, .id = call->id, .status = status, .headers = fields});
    json_decref(fields);
}

void fake_bytes(struct fake *fake, struct fake_call *call, const char *bytes)
{
    fake_feed(fake, (struct plan_input){
                        .kind = PLAN_INPUT_BYTES, .id = call->id, .bytes = span_of(bytes)});
}

void fake_end(struct fake *fake, struct fake_call *call, enum plan_call_outcome outcome)
{
    const char *error = outcome == PLAN_CALL_COMPLETE ? NULL : "the network failed";
    call->ended = true;
    fake_feed(fake, (struct plan_input){.kind = PLAN_INPUT_CALL_ENDED,
                                        .id = call->id,
                                        .outcome = outcome,
                                        .error = error});
}

void fake_reply(struct fake *fake, struct fake_call *call, int status, const char *body)
{
    fake_head(fake, call, status, NULL);
    fake_bytes(fake, call, body);
    fake_end(fake, call, PLAN_CALL_COMPLETE);
}

void fake_reply_json(struct fake *fake, struct fake_call *call, int status, const char *body)
{
    json_t *value = testkit_json(body);
    char *text = jsonx_dump(value);
    fake_reply(fake, call, status, text);
    free(text);
    json_decref(value);
}

const char *fake_stream(struct fake *fake)
{
    perform_actions(fake);
    return buf_text(&fake->stream);
}

const char *fake_events(struct fake *fake)
{
    perform_actions(fake);
    return buf_text(&fake->events);
}

const json_t *fake_frame(struct fake *fake, const char *event, size_t index)
{
    perform_actions(fake);
    const json_t *data = json_array_get(json_object_get(fake->frames, event), index);
    if (!data)
        fail_msg("no %s frame %zu in:\n%s", event, index, buf_text(&fake->stream));
    return data;
}
