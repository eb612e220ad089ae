#include "harness/run/run.h"

#include <signal.h>
#include <unistd.h>

#include "harness/profile/profile.h"
#include "harness/run/worker.h"
#include "src/base/crypto.h"

#define LIGHT_JOBS_PER_CORE 4
#define MAX_DEFAULT_JOBS 16

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

struct listener {
    struct crew *crew;
    struct signal_watch *watch;
    int number;
    bool *is_impatient;
};

size_t run_default_jobs(bool light)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    long jobs = (cores < 1 ? 1 : cores) * (light ? LIGHT_JOBS_PER_CORE : 1);
    return (size_t)(jobs < MAX_DEFAULT_JOBS ? jobs : MAX_DEFAULT_JOBS);
}

/* The first signal lets the gateways end in their own way. A second does not wait for them. */
static void on_interrupt(void *arg)
{
    const struct listener *listener = arg;
    struct crew *crew = listener->crew;
    if (crew->end.outcome == RUN_FINISHED)
        crew->end = (struct run_end){.outcome = RUN_INTERRUPTED, .signal = listener->number};
    else
        *listener->is_impatient = true;
    loop_stop(crew->launch.loop);
}

/* Schedules what the gateway claims to be able to do, and skips the rest. Returns how many. */
static size_t schedule_or_skip(struct crew *crew, struct scenario *const *scenarios, size_t count)
{
    const struct run_options *options = crew->options;
    size_t scheduled = 0;
    for (size_t i = 0; i < count; i++) {
        const struct scenario *scenario = scenarios[i];
        const char *missing =
            profile_missing_feature(options->profile, yamlx_get(scenario->root, "requires"));
        if (!missing) {
            schedule_add(&crew->schedule, scenario);
            scheduled++;
            continue;
        }
        struct result *result = result_new(scenario->id, scenario_name(scenario), scenario->path);
        result_skip(result, "requires %s, which the profile does not claim", missing);
        options->on_result(options->arg, result);
    }
    return scheduled;
}

static void work(struct crew *crew, size_t jobs)
{
    struct loop *loop = crew->launch.loop;
    bool is_impatient = false;
    struct listener listeners[COUNT_OF(interrupts)];
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        listeners[i] = (struct listener){crew, NULL, interrupts[i], &is_impatient};
        listeners[i].watch = signal_watch_new(loop, interrupts[i], on_interrupt, &listeners[i]);
    }
    struct worker *workers[RUN_MAX_JOBS];
    for (size_t i = 0; i < jobs; i++)
        workers[i] = worker_start(crew);

    /* The loop stops early when the run is cut short, which every worker must then learn. */
    while (crew->working > 0 && !is_impatient) {
        loop_run(loop);
        for (size_t i = 0; i < jobs; i++)
            worker_wake(workers[i]);
    }

    for (size_t i = 0; i < jobs; i++)
        worker_free(workers[i]);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        signal_watch_free(listeners[i].watch);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

struct run_end run_scenarios(struct scenario *const *scenarios, size_t count,
                             const struct run_options *options)
{
    char *api_key = buf_format("assay-api-key-%.8s", crypto_uuid().text);
    char *llm_key = buf_format("assay-llm-key-%.8s", crypto_uuid().text);
    struct crew crew = {
        .options = options,
        .launch = {loop_new(), options->gateway_command, api_key, llm_key,
                   options->timeout_scale > 0 ? options->timeout_scale : 1},
    };
    size_t scheduled = schedule_or_skip(&crew, scenarios, count);
    work(&crew, smaller(scheduled, smaller(options->jobs ? options->jobs : 1, RUN_MAX_JOBS)));

    schedule_release(&crew.schedule);
    loop_free(crew.launch.loop);
    free(api_key);
    free(llm_key);
    return crew.end;
}
