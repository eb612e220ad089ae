#include "src/gateway/driver.h"

#include <sys/queue.h>

#include "src/base/log.h"
#include "src/base/timestamp.h"
#include "src/gateway/effects.h"
#include "src/gateway/stream.h"
#include "src/plan/request.h"
#include "src/sources/catalog.h"

#define SEED_BYTES 32

struct run {
    LIST_ENTRY(run) link;
    struct driver *driver;
    struct plan_request *request;
    struct catalog *catalog;
    struct planner_settings settings; /* borrows from the catalog and the config */
    struct planner *planner;
    struct stream *stream; /* NULL once interrupted */
    struct effects *effects;
    struct idempotency_entry *entry;
    uint64_t started_ms;
};

struct driver {
    struct loop *loop;
    const struct config *config;
    struct outbound outbound;
    struct idempotency idempotency;
    LIST_HEAD(, run) runs;
};

struct driver *driver_new(struct loop *loop, const struct config *config)
{
    struct driver *driver = mem_alloc(sizeof *driver);
    driver->loop = loop;
    driver->config = config;
    driver->outbound = (struct outbound){.loop = loop, .client = http_client_new(loop)};
    return driver;
}

/* Logs the plan and settles its key. One that failed with no effect anywhere may be tried again. */
static void record_result(struct run *run)
{
    struct driver *driver = run->driver;
    struct planner_result result = planner_result(run->planner);
    uint64_t now_ms = loop_now_ms(driver->loop);
    if (result.succeeded || result.agent_contacted)
        idempotency_keep(&driver->idempotency, run->entry, now_ms);
    else
        idempotency_forget(&driver->idempotency, run->entry);
    log_event(result.succeeded ? LOG_LEVEL_INFO : LOG_LEVEL_WARNING, "plan",
              json_pack("{ss ss? sI}", "session_id", planner_session_id(run->planner), "outcome",
                        run->stream ? result.outcome : "interrupted", "duration_ms",
                        (json_int_t)(now_ms - run->started_ms)));
}

static void run_end(struct run *run)
{
    record_result(run);
    LIST_REMOVE(run, link);
    effects_free(run->effects);
    stream_end(run->stream);
    planner_free(run->planner);
    catalog_unref(run->catalog);
    plan_request_free(run->request);
    free(run);
}

/* False once the plan has finished. */
static bool perform(struct run *run, const struct plan_action *action)
{
    switch (action->kind) {
    case PLAN_ACTION_EMIT:
        if (run->stream)
            stream_write(run->stream, action->frames);
        break;
    case PLAN_ACTION_CALL:
        effects_call(run->effects, action->id, &action->call);
        break;
    case PLAN_ACTION_SET_TIMER:
        effects_set_timer(run->effects, action->id, action->delay_ms);
        break;
    case PLAN_ACTION_CANCEL_CALL:
    case PLAN_ACTION_CANCEL_TIMER:
        effects_cancel(run->effects, action->id);
        break;
    case PLAN_ACTION_FINISH:
        return false;
    }
    return true;
}

/*
 * The one way into a planner. Nothing that `perform` uses calls back before it returns, so this is
 * never re-entered. The run may be gone afterwards.
 */
static void feed(void *arg, struct plan_input input)
{
    struct run *run = arg;
    input.now_ms = timestamp_now_ms();
    planner_feed(run->planner, &input);
    for (struct plan_action action; planner_next_action(run->planner, &action);) {
        if (!perform(run, &action)) {
            run_end(run);
            return;
        }
    }
}

static void on_client_gone(void *arg)
{
    feed(arg, (struct plan_input){.kind = PLAN_INPUT_CLIENT_GONE});
}

static void run_start(struct driver *driver, struct http_exchange *exchange,
                      struct plan_request *request, const struct idempotency_key *key,
                      struct catalog *catalog)
{
    char seed[SEED_BYTES];
    crypto_random(seed, sizeof seed);

    struct run *run = mem_alloc(sizeof *run);
    run->driver = driver;
    run->request = request;
    run->catalog = catalog_ref(catalog);
    run->settings = config_planner_settings(driver->config, catalog);
    run->planner = planner_new(&run->settings, request, (struct span){seed, sizeof seed});
    run->stream = stream_begin(driver->loop, driver->config, exchange, on_client_gone, run);
    run->effects = effects_new(&driver->outbound, feed, run);
    run->entry = idempotency_begin(&driver->idempotency, key, planner_session_id(run->planner));
    run->started_ms = loop_now_ms(driver->loop);
    LIST_INSERT_HEAD(&driver->runs, run, link);
    feed(run, (struct plan_input){.kind = PLAN_INPUT_START});
}

static void answer_repeat(struct driver *driver, struct http_exchange *exchange,
                          const struct plan_request *request, const struct idempotency_entry *first)
{
    const char *id = first->session_id.text;
    json_t *external = request->session_id.data ? jsonx_string(request->session_id) : json_null();
    const char *message =
        first->in_flight
            ? "The same request is still running. Its frames go only to the first caller."
            : "The same request has already run. To run it again, send a new Idempotency-Key.";

    struct stream *stream = stream_begin(driver->loop, driver->config, exchange, NULL, NULL);
    stream_event(stream, "session",
                 json_pack("{ss so sb}", "session_id", id, "external_session_id", external,
                           "created", false));
    stream_event(stream, "duplicate",
                 json_pack("{ss sb ss}", "session_id", id, "in_flight", first->in_flight, "message",
                           message));
    stream_event(stream, "done", json_object());
    stream_end(stream);
}

void driver_serve(struct driver *driver, struct http_exchange *exchange,
                  struct plan_request *request, const struct idempotency_key *key,
                  struct catalog *catalog)
{
    const struct idempotency_entry *first =
        idempotency_find(&driver->idempotency, key, loop_now_ms(driver->loop));
    if (first) {
        answer_repeat(driver, exchange, request, first);
        plan_request_free(request);
    } else {
        run_start(driver, exchange, request, key, catalog);
    }
}

void driver_interrupt(struct driver *driver, const char *reason)
{
    for (struct run *run = LIST_FIRST(&driver->runs), *next; run; run = next) {
        next = LIST_NEXT(run, link);
        stream_event(run->stream, "error", json_pack("{ss}", "message", reason));
        stream_event(run->stream, "done", json_object());
        stream_end(run->stream);
        run->stream = NULL;
        on_client_gone(run);
    }
}

bool driver_await_cancels(struct driver *driver, loop_callback *settled, void *arg)
{
    driver->outbound.on_settled = settled;
    driver->outbound.arg = arg;
    return driver->outbound.detached_count > 0;
}

void driver_free(struct driver *driver)
{
    if (!driver)
        return;
    driver_interrupt(driver, "the gateway has stopped");
    http_client_free(driver->outbound.client);
    idempotency_release(&driver->idempotency);
    free(driver);
}
