#include "src/gateway/driver.h"

#include <sys/queue.h>

#include "src/base/log.h"
#include "src/base/timestamp.h"
#include "src/gateway/comms_trace.h"
#include "src/gateway/effects.h"
#include "src/gateway/live.h"
#include "src/gateway/stream.h"
#include "src/plan/request/request.h"
#include "src/sources/library.h"

#define SEED_BYTES 32

/* So long after a plan has ended, what a burst has left unused goes back to the system. */
#define TRIM_DELAY_MS 1000

struct run {
    LIST_ENTRY(run) link;
    struct driver *driver;
    struct plan_request *request;
    struct library *library;
    struct planner_settings settings; /* borrows from the library and the config */
    struct planner *planner;
    struct stream *stream;
    struct effects *effects;
    struct comms_trace *trace; /* NULL if events are not forwarded */
    struct idempotency_entry *entry;
    uint64_t started_ms;
};

struct driver {
    struct loop *loop;
    const struct config *config;
    struct outbound *outbound;
    struct live *live;
    struct comms *comms; /* NULL if events are not forwarded */
    struct idempotency idempotency;
    LIST_HEAD(, run) runs;
    size_t run_count;
    struct timer *trim;
    bool trim_is_due;
};

static void trim(void *arg)
{
    struct driver *driver = arg;
    driver->trim_is_due = false;
    mem_trim();
}

static void trim_later(struct driver *driver)
{
    if (!driver->trim_is_due)
        timer_start(driver->trim, TRIM_DELAY_MS);
    driver->trim_is_due = true;
}

struct driver *driver_new(struct loop *loop, const struct config *config)
{
    struct driver *driver = mem_alloc(sizeof *driver);
    driver->loop = loop;
    driver->config = config;
    driver->trim = timer_new(loop, trim, driver);
    driver->outbound = outbound_new(loop, config);
    driver->live = live_new(loop, driver->outbound, config->catalogs);
    if (config->comms_url)
        driver->comms = comms_new(driver->outbound, config->comms_url);
    return driver;
}

static const char *outcome_of(const struct run *run)
{
    return stream_was_dropped(run->stream) ? "slow-reader" : planner_result(run->planner).outcome;
}

static void log_plan(const struct run *run)
{
    struct planner_result result = planner_result(run->planner);
    uint64_t duration_ms = loop_now_ms(run->driver->loop) - run->started_ms;
    log_event(result.succeeded ? LOG_LEVEL_INFO : LOG_LEVEL_WARNING, "plan",
              json_pack("{ss ss? sI sI sI sI}", "session_id", planner_session_id(run->planner),
                        "outcome", outcome_of(run), "duration_ms", (json_int_t)duration_ms, "steps",
                        (json_int_t)result.steps, "input_tokens", (json_int_t)result.input_tokens,
                        "output_tokens", (json_int_t)result.output_tokens));
}

/* A plan that failed with no effect anywhere may be tried again. */
static void settle_key(struct run *run)
{
    struct driver *driver = run->driver;
    struct planner_result result = planner_result(run->planner);
    if (result.succeeded || result.agent_contacted)
        idempotency_keep(&driver->idempotency, run->entry, loop_now_ms(driver->loop));
    else
        idempotency_forget(&driver->idempotency, run->entry);
}

static void run_end(struct run *run)
{
    LIST_REMOVE(run, link);
    run->driver->run_count--;
    trim_later(run->driver);
    effects_free(run->effects);
    settle_key(run);
    log_plan(run);
    comms_trace_end(run->trace, outcome_of(run));
    stream_end(run->stream);
    planner_free(run->planner);
    library_unref(run->library);
    plan_request_free(run->request);
    free(run);
}

/* False once the plan has finished. */
static bool perform(struct run *run, const struct plan_action *action)
{
    if (action->kind == PLAN_ACTION_EMIT) {
        stream_write(run->stream, action->frames);
        comms_trace_add(run->trace, action->events);
    } else {
        effects_perform(run->effects, action);
    }
    return action->kind != PLAN_ACTION_FINISH;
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

void driver_start(struct driver *driver, struct http_exchange *exchange,
                  struct plan_request *request, const struct idempotency_key *key,
                  struct library *library)
{
    char seed[SEED_BYTES];
    crypto_random(seed, sizeof seed);

    struct run *run = mem_alloc(sizeof *run);
    run->driver = driver;
    run->request = request;
    run->library = library_ref(library);
    run->settings = config_planner_settings(driver->config, library);
    run->planner = planner_new(&run->settings, request, (struct span){seed, sizeof seed});
    run->stream = stream_begin(driver->loop, driver->config, exchange, on_client_gone, run);
    const char *session_id = planner_session_id(run->planner);
    run->effects = effects_new(driver->loop, driver->outbound, driver->live, session_id, feed, run);
    run->trace = driver->comms ? comms_trace_new(driver->comms, session_id, request) : NULL;
    run->entry = idempotency_begin(&driver->idempotency, key, session_id);
    run->started_ms = loop_now_ms(driver->loop);
    LIST_INSERT_HEAD(&driver->runs, run, link);
    driver->run_count++;
    feed(run, (struct plan_input){.kind = PLAN_INPUT_START});
}

void driver_interrupt(struct driver *driver, const char *reason)
{
    for (struct run *run = LIST_FIRST(&driver->runs), *next; run; run = next) {
        next = LIST_NEXT(run, link);
        feed(run, (struct plan_input){.kind = PLAN_INPUT_INTERRUPT, .error = reason});
    }
}

struct live *driver_live(struct driver *driver)
{
    return driver->live;
}

struct idempotency *driver_keys(struct driver *driver)
{
    return &driver->idempotency;
}

size_t driver_plan_count(const struct driver *driver)
{
    return driver->run_count;
}

bool driver_is_calling(const struct driver *driver)
{
    return outbound_is_calling(driver->outbound);
}

void driver_free(struct driver *driver)
{
    if (!driver)
        return;
    driver_interrupt(driver, "the gateway has stopped");
    timer_free(driver->trim);
    live_free(driver->live);
    comms_free(driver->comms);
    outbound_free(driver->outbound);
    idempotency_release(&driver->idempotency);
    free(driver);
}
