#include "src/plan/io.h"

#include <assert.h>
#include <string.h>

#include "src/proto/sse.h"

/* A call or a timer whose callback is still to come. */
struct waiter {
    uint64_t id;
    void (*on_time)(void *arg); /* set for a timer, which uses only `arg` of the handler */
    struct io_handler handler;
    int status;
    json_t *headers;
    struct buf body;
};

/* An action, and the memory that it points into. */
struct queued {
    struct queued *next;
    struct plan_action action;
    struct buf bytes; /* the frames, or the call's body */
    char *method;
    char *url;
    char *purpose;
    json_t *events;
    json_t *headers;
};

struct io {
    struct buf seed;
    uint64_t uuid_count;
    uint64_t last_id;
    int64_t now_ms;
    bool client_gone;
    bool finished;

    struct waiter *waiters; /* in order of id */
    size_t waiter_count;

    struct queued *first;
    struct queued *last;
    struct queued *taken; /* what io_next_action last gave out */
};

static void queued_free(struct queued *queued)
{
    if (!queued)
        return;
    buf_release(&queued->bytes);
    free(queued->method);
    free(queued->url);
    free(queued->purpose);
    json_decref(queued->events);
    json_decref(queued->headers);
    free(queued);
}

static void waiter_release(struct waiter *waiter)
{
    json_decref(waiter->headers);
    buf_release(&waiter->body);
}

bool io_reply_is_success(const struct io_reply *reply)
{
    return reply->status >= 200 && reply->status <= 299;
}

struct io *io_new(struct span seed)
{
    struct io *io = mem_alloc(sizeof *io);
    buf_add(&io->seed, seed);
    return io;
}

void io_free(struct io *io)
{
    if (!io)
        return;
    while (io->first) {
        struct queued *next = io->first->next;
        queued_free(io->first);
        io->first = next;
    }
    queued_free(io->taken);
    for (size_t i = 0; i < io->waiter_count; i++)
        waiter_release(&io->waiters[i]);
    free(io->waiters);
    buf_release(&io->seed);
    free(io);
}

static struct queued *enqueue(struct io *io, enum plan_action_kind kind, uint64_t id)
{
    assert(!io->finished);
    struct queued *queued = mem_alloc(sizeof *queued);
    queued->action = (struct plan_action){.kind = kind, .id = id};
    if (io->last)
        io->last->next = queued;
    else
        io->first = queued;
    io->last = queued;
    return queued;
}

static uint64_t add_waiter(struct io *io, struct waiter waiter)
{
    waiter.id = ++io->last_id;
    io->waiters = mem_resize(io->waiters, io->waiter_count + 1, sizeof *io->waiters);
    io->waiters[io->waiter_count++] = waiter;
    return waiter.id;
}

static int compare_id(const void *key, const void *item)
{
    uint64_t wanted = *(const uint64_t *)key;
    uint64_t id = ((const struct waiter *)item)->id;
    return (wanted > id) - (wanted < id);
}

static struct waiter *find_waiter(const struct io *io, uint64_t id)
{
    if (io->waiter_count == 0)
        return NULL;
    return bsearch(&id, io->waiters, io->waiter_count, sizeof *io->waiters, compare_id);
}

/* Takes a waiter off the list, so that its callback is free to change the list. */
static struct waiter take_waiter(struct io *io, struct waiter *waiter)
{
    struct waiter taken = *waiter;
    io->waiter_count--;
    memmove(waiter, waiter + 1, (size_t)(io->waiters + io->waiter_count - waiter) * sizeof *waiter);
    return taken;
}

static void enqueue_call(struct io *io, uint64_t id, const struct plan_call *call, bool detached)
{
    struct queued *queued = enqueue(io, PLAN_ACTION_CALL, id);
    struct plan_call *copy = &queued->action.call;
    *copy = *call;
    copy->detached = detached;
    copy->method = queued->method = mem_strdup(call->method);
    copy->url = queued->url = mem_strdup(call->url);
    copy->purpose = queued->purpose = mem_strdup(call->purpose ? call->purpose : "call");
    copy->headers = queued->headers = jsonx_share(call->headers);
    if (call->body.data) {
        buf_add(&queued->bytes, call->body);
        copy->body = buf_span(&queued->bytes);
    }
}

uint64_t io_call(struct io *io, const struct plan_call *call, struct io_handler handler)
{
    uint64_t id = add_waiter(io, (struct waiter){.handler = handler});
    enqueue_call(io, id, call, false);
    return id;
}

void io_call_detached(struct io *io, const struct plan_call *call)
{
    enqueue_call(io, ++io->last_id, call, true);
}

uint64_t io_set_timer(struct io *io, uint64_t delay_ms, void (*on_time)(void *arg), void *arg)
{
    uint64_t id = add_waiter(io, (struct waiter){.on_time = on_time, .handler.arg = arg});
    enqueue(io, PLAN_ACTION_SET_TIMER, id)->action.delay_ms = delay_ms;
    return id;
}

void io_cancel(struct io *io, uint64_t id)
{
    struct waiter *found = find_waiter(io, id);
    if (!found)
        return;
    struct waiter waiter = take_waiter(io, found);
    enqueue(io, waiter.on_time ? PLAN_ACTION_CANCEL_TIMER : PLAN_ACTION_CANCEL_CALL, id);
    waiter_release(&waiter);
}

void io_emit(struct io *io, const char *event, json_t *data)
{
    if (io->client_gone) {
        json_decref(data);
        return;
    }
    /* Frames that follow one another leave in one write. */
    struct queued *queued = io->last;
    if (!queued || queued->action.kind != PLAN_ACTION_EMIT) {
        queued = enqueue(io, PLAN_ACTION_EMIT, 0);
        queued->action.events = queued->events = json_array();
    }
    sse_write(&queued->bytes, event, data);
    queued->action.frames = buf_span(&queued->bytes);
    json_array_append_new(queued->events, json_pack("{ss so}", "event", event, "data", data));
}

struct uuid io_new_uuid(struct io *io)
{
    return crypto_uuid_from(buf_span(&io->seed), io->uuid_count++);
}

int64_t io_now_ms(const struct io *io)
{
    return io->now_ms;
}

void io_finish(struct io *io)
{
    while (io->waiter_count > 0)
        io_cancel(io, io->waiters[io->waiter_count - 1].id);
    enqueue(io, PLAN_ACTION_FINISH, 0);
    io->finished = true;
}

static void feed_bytes(struct waiter *waiter, struct span bytes)
{
    if (!waiter->handler.on_data) {
        buf_add(&waiter->body, bytes);
        return;
    }
    /* The callback may cancel the call, and the waiter's reference with it. */
    json_t *headers = json_incref(waiter->headers);
    struct io_reply reply = {waiter->status, headers, bytes, PLAN_CALL_COMPLETE, ""};
    waiter->handler.on_data(waiter->handler.arg, &reply);
    json_decref(headers);
}

static void feed_end(struct waiter waiter, const struct plan_input *input)
{
    if (waiter.on_time) {
        waiter.on_time(waiter.handler.arg);
    } else {
        struct io_reply reply = {waiter.status, waiter.headers, buf_span(&waiter.body),
                                 input->outcome, input->error ? input->error : ""};
        waiter.handler.on_end(waiter.handler.arg, &reply);
    }
    waiter_release(&waiter);
}

void io_feed(struct io *io, const struct plan_input *input)
{
    io->now_ms = input->now_ms;
    if (input->kind == PLAN_INPUT_CLIENT_GONE)
        io->client_gone = true;
    struct waiter *waiter = find_waiter(io, input->id);
    if (!waiter)
        return;
    assert((input->kind == PLAN_INPUT_TIMER) == (waiter->on_time != NULL));
    switch (input->kind) {
    case PLAN_INPUT_HEAD:
        waiter->status = input->status;
        json_decref(waiter->headers);
        waiter->headers = jsonx_share(input->headers);
        break;
    case PLAN_INPUT_BYTES:
        feed_bytes(waiter, input->bytes);
        break;
    case PLAN_INPUT_CALL_ENDED:
    case PLAN_INPUT_TIMER:
        feed_end(take_waiter(io, waiter), input);
        break;
    case PLAN_INPUT_START:
    case PLAN_INPUT_CLIENT_GONE:
    case PLAN_INPUT_INTERRUPT:
        break;
    }
}

bool io_next_action(struct io *io, struct plan_action *action)
{
    queued_free(io->taken);
    io->taken = io->first;
    if (!io->taken)
        return false;
    io->first = io->taken->next;
    if (!io->first)
        io->last = NULL;
    *action = io->taken->action;
    return true;
}
