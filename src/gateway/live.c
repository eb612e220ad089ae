#include "src/gateway/live.h"

#include "src/base/log.h"
#include "src/gateway/effects.h"

struct live {
    struct loop *loop;
    struct io *io;
    struct effects *effects;
    struct live_cache *cache;
};

static void perform_actions(struct live *live)
{
    for (struct plan_action action; io_next_action(live->io, &action);)
        effects_perform(live->effects, &action);
}

static void feed(void *arg, struct plan_input input)
{
    struct live *live = arg;
    input.now_ms = (int64_t)loop_now_ms(live->loop);
    io_feed(live->io, &input);
    perform_actions(live);
}

static void complain(size_t connection, const char *uri, const char *error)
{
    log_event(
        LOG_LEVEL_WARNING, "catalog",
        json_pack("{sI ss ss}", "connection", (json_int_t)connection, "uri", uri, "error", error));
}

struct live *live_new(struct loop *loop, struct outbound *outbound, const json_t *connections)
{
    struct live *live = mem_alloc(sizeof *live);
    live->loop = loop;
    live->io = io_new(span_of(""));
    live->effects = effects_new(loop, outbound, NULL, NULL, feed, live);
    live->cache = live_cache_new(live->io, connections, complain);
    return live;
}

void live_free(struct live *live)
{
    if (!live)
        return;
    live_cache_free(live->cache);
    effects_free(live->effects);
    io_free(live->io);
    free(live);
}

struct live_read *live_read(struct live *live, const struct plan_call *call,
                            live_fetch_done *on_done, void *arg)
{
    feed(live, (struct plan_input){.kind = PLAN_INPUT_START}); /* only to tell it the time */
    struct live_read *read = live_cache_read(live->cache, call, on_done, arg);
    perform_actions(live);
    return read;
}

void live_cancel(struct live *live, struct live_read *read)
{
    live_cache_cancel(read);
    perform_actions(live);
}
